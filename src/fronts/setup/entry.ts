import { findSecrets } from '../../platform/secrets/index.ts';

/** How a client starts the server. */
export interface ServerEntry {
  type?: 'stdio';
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** A client that starts from the desktop does not inherit these from a shell. */
const ADDRESSES = ['HTTPS_PROXY', 'HTTP_PROXY', 'HF_ENDPOINT', 'MXPERT_SERVER'];
const PATHS = ['NODE_EXTRA_CA_CERTS', 'MXPERT_HOME', 'MXPERT_MODELS', 'MXPERT_DOCS'];
const OTHERS = ['NO_PROXY', 'NODE_USE_SYSTEM_CA', 'NODE_OPTIONS', 'MXPERT_OFFLINE'];
/** Each token, and the address that it is for. */
const TOKENS = { MXPERT_TOKEN: 'MXPERT_SERVER', MXPERT_READ_TOKEN: 'MXPERT_SERVER', HF_TOKEN: 'HF_ENDPOINT' };

/** The shell's settings that an entry needs, and the names of those that hold a secret. */
export function passedOnSettings(
  shell: NodeJS.ProcessEnv,
  resolve: (path: string) => string,
): { env: Record<string, string>; leftOut: string[] } {
  const env: Record<string, string> = {};
  const leftOut: string[] = [];
  for (const name of [...ADDRESSES, ...PATHS, ...OTHERS]) {
    const value = shell[name] ?? shell[name.toLowerCase()];
    if (!value) continue;
    const isAddress = ADDRESSES.includes(name) || value.includes('://');
    const isGitRemote = /^[\w.-]+@[^/\\:]+:/.test(value);
    if (PATHS.includes(name) && !isAddress && !isGitRemote) env[name] = resolve(value);
    else if ((isAddress && value.includes('@')) || findSecrets(value, 'text').length > 0) leftOut.push(name);
    else env[name] = value;
  }
  for (const [token, address] of Object.entries(TOKENS)) if (shell[token] && shell[address]) leftOut.push(token);
  return { env, leftOut };
}
