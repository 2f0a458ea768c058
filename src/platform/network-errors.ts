// Words a failed request by its true cause: the host, the proxy on the way to it, or a certificate.
import { canTrustSystem } from './certificates.ts';
import { codeOf, messageOf } from './errors.ts';
import { isLoopback } from './network.ts';
import { type ProxyChoice, proxySettings, WINDOWS_SETTINGS } from './proxy.ts';

/** One request of a chain of redirects. */
export interface Hop {
  url: URL;
  proxy?: ProxyChoice;
}

const CAUSES: Record<string, string> = {
  ENOTFOUND: 'its name is not known',
  EAI_AGAIN: 'its name could not be looked up',
  ECONNREFUSED: 'it refused the connection',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was closed',
  UND_ERR_CONNECT_TIMEOUT: 'connecting took too long',
  ETIMEDOUT: 'connecting took too long',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
};

export function explainNetworkError(error: unknown, { url, proxy }: Hop): string {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const code = codeOf(root) ?? codeOf(error) ?? '';
  const cause = CAUSES[code] ? `${CAUSES[code]} (${code})` : messageOf(root) || code;
  if (/CERT|SELF_SIGNED|UNABLE_TO_/.test(code)) return certificateFault(code, cause);
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER' || code === 'ERR_SSL_PACKET_LENGTH_TOO_LONG')
    return `it${proxy ? ', or the proxy,' : ''} does not speak HTTPS. Try http:// in that address.`;
  if (!proxy) return `${cause}. ${directAdvice(url)}`;

  const { host, username } = new URL(proxy.address);
  const named = `the proxy ${host}, from ${proxy.source},`;
  const status = cause.match(/^Proxy response \((\d+)\)/)?.[1];
  if (status === '407') return `${named} ${signInAdvice(proxy, username !== '')}`;
  if (status) {
    const advice = status.startsWith('4') ? `Have ${url.hostname} allowed` : 'Check the address';
    return `${named} answered ${status}. ${advice}, or add it to NO_PROXY if it is inside your network.`;
  }
  // Either end can cut a tunnel.
  if (code === 'ECONNRESET' || code === 'UND_ERR_SOCKET' || !CAUSES[code])
    return `${cause}, on the way through ${named.slice(0, -1)}.`;
  return `${named} is out of reach: ${cause}. Check its address, and whether you are on its network.`;
}

function certificateFault(code: string, cause: string): string {
  if (/EXPIRED|NOT_YET_VALID/.test(code))
    return `${cause}. Check this machine's clock; else the server's owner must renew it.`;
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return 'its certificate is for another name. Check the address.';
  const system = canTrustSystem
    ? "add its root certificate to the system's store"
    : "use Node 22.19 or later, which can trust the system's certificates";
  return `${cause}. If a proxy inspects HTTPS, ${system}, or set NODE_EXTRA_CA_CERTS to a PEM file with the root.`;
}

function directAdvice({ hostname }: URL): string {
  if (isLoopback(hostname)) return 'Check the port, and that its server is running.';
  const { https, hasScript } = proxySettings();
  if (https) return 'It was tried without the proxy, as the proxy settings say for this host.';
  return hasScript
    ? `${WINDOWS_SETTINGS} name a PAC script, which mxpert cannot run. Set HTTPS_PROXY to the proxy that it picks.`
    : 'Check the connection; behind a proxy, set HTTPS_PROXY.';
}

function signInAdvice({ source }: ProxyChoice, hasUser: boolean): string {
  const variable = source === WINDOWS_SETTINGS ? 'HTTPS_PROXY' : source;
  const fault = hasUser
    ? `refused the user and password (407). Check them in ${variable}, with special characters percent-encoded.`
    : `asks you to sign in (407). Put your user and password into ${variable}, before its host and an @.`;
  return `${fault} A proxy that takes only NTLM or Kerberos needs a local relay, such as Px.`;
}
