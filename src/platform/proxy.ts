// Which proxy a request goes through: the one that the environment names, or else the one in Windows's settings.
import { execFileSync } from 'node:child_process';
import { BlockList, isIPv4 } from 'node:net';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { isLoopback } from './network.ts';

export interface ProxyChoice {
  /** It may hold a password, and may be no URL at all. */
  address: string;
  /** Where it is set, in words for a message. */
  source: string;
}

interface ProxySettings {
  http?: ProxyChoice;
  https?: ProxyChoice;
  /** The hosts that are reached directly. */
  bypass: string[];
  /** Windows names a PAC script, which mxpert cannot run. */
  hasScript?: boolean;
}

export const WINDOWS_SETTINGS = "Windows's proxy settings";
const REGISTRY_KEY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings';

/** A company's proxy cannot reach this machine's loopback, whatever NO_PROXY says. */
export function proxyFor(url: URL, readSettings: () => ProxySettings = proxySettings): ProxyChoice | undefined {
  if (isLoopback(url.hostname)) return undefined;
  const { http, https, bypass } = readSettings();
  if (bypass.some((pattern) => matches(url, pattern))) return undefined;
  return url.protocol === 'https:' ? https : http;
}

export function proxySettings(env: NodeJS.ProcessEnv = process.env): ProxySettings {
  const named = (name: string): ProxyChoice | undefined => {
    const value = env[name.toLowerCase()] || env[name];
    return value ? { address: proxyUrl(value.trim()), source: name } : undefined;
  };
  const [http, https] = [named('HTTP_PROXY'), named('HTTPS_PROXY')];
  // In NO_PROXY a name stands for its subdomains too.
  const bypass = (env.no_proxy || env.NO_PROXY || '')
    .split(/[\s,;]+/)
    .map((entry) => entry.replace(/^\*?\./, ''))
    .filter(Boolean)
    .flatMap((entry) => [entry, `*.${entry}`]);
  if (http || https || process.platform !== 'win32') return { http, https: https ?? http, bypass };
  windowsSettings ??= parseWindowsSettings(readRegistry());
  return { ...windowsSettings, bypass: [...bypass, ...windowsSettings.bypass] };
}

let windowsSettings: ProxySettings | undefined;

/** The packages that read the registry need a compiler. */
function readRegistry(): string {
  const reg = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'reg.exe');
  try {
    return execFileSync(reg, ['query', REGISTRY_KEY], {
      encoding: 'utf8',
      stdio: 'pipe',
      windowsHide: true,
      timeout: 10_000,
    });
  } catch {
    // A policy can forbid reg.exe.
    return '';
  }
}

/** `ProxyServer` is `host:port`, or one for each protocol: `http=host:port;https=host:port`. */
export function parseWindowsSettings(listing: string): ProxySettings {
  const rows = listing.split('\n').map((line) => line.trim().split(/\s+/));
  const listOf = (name: string): string[] =>
    (rows.find(([first]) => first === name)?.slice(2) ?? []).flatMap((word) => word.split(';')).filter(Boolean);
  const servers = Number(listOf('ProxyEnable')[0]) ? listOf('ProxyServer') : [];
  const serverFor = (protocol: string): ProxyChoice | undefined => {
    const own = servers.find((server) => server.startsWith(`${protocol}=`))?.slice(protocol.length + 1);
    const server = own ?? servers.find((each) => !each.includes('='));
    return server ? { address: proxyUrl(server), source: WINDOWS_SETTINGS } : undefined;
  };
  return {
    http: serverFor('http'),
    https: serverFor('https'),
    bypass: listOf('ProxyOverride').map((entry) => entry.replace(/^\w+:\/\//, '').replace(/^\./, '*.')),
    hasScript: listOf('AutoConfigURL').length > 0,
  };
}

/** A pattern is a host with `*` and perhaps a port, an IPv4 range, or Windows's `<local>`, which means a name without a dot. */
function matches({ hostname, port, protocol }: URL, pattern: string): boolean {
  if (pattern === '') return false;
  if (pattern === '<local>') return !/[.:]/.test(hostname);
  const [network = '', bits] = pattern.split('/');
  if (isIPv4(network) && Number(bits) <= 32) {
    const range = new BlockList();
    range.addSubnet(network, Number.parseInt(bits ?? '', 10) || 0);
    return range.check(hostname);
  }
  const spellings = [
    hostname,
    hostname.replace(/^\[|\]$/g, ''),
    `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`,
  ];
  return spellings.some((host) => picomatch.isMatch(host, pattern, { nocase: true }));
}

/** People write `proxy:8080`, as curl and git allow. */
function proxyUrl(proxy: string): string {
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** What is wrong with a proxy's address, if anything. */
export function addressFault({ address, source }: ProxyChoice): string | undefined {
  const isUsable = /^https?:\/\//i.test(address) && URL.canParse(address);
  return isUsable ? undefined : `${source} is not the address of an HTTP proxy. Write it as http://HOST:PORT.`;
}
