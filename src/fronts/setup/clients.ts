import { posix, win32 } from 'node:path';

export const CLIENTS = ['claude-code', 'claude-desktop', 'vscode', 'cursor'] as const;
export type ClientName = (typeof CLIENTS)[number];

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
  /** The Node executable and mxpert's own file. */
  node: string;
  script: string;
}

export interface ClientSetup {
  /** The user's own file, not a project's: the entry holds paths of this machine. */
  file: string;
  /** The key that the servers stand under. */
  section: string;
  entry: { type?: 'stdio'; command: string; args: string[]; env?: Record<string, string> };
  /** Settings of the shell that hold a secret, which no file gets unasked. */
  leftOut: string[];
}

/** A client that starts from the desktop does not inherit these from a shell. */
const PASSED_ON = [
  'HTTPS_PROXY',
  'HTTP_PROXY',
  'NO_PROXY',
  'NODE_EXTRA_CA_CERTS',
  'HF_ENDPOINT',
  'MXPERT_HOME',
  'MXPERT_MODELS',
  'MXPERT_DOCS',
  'MXPERT_OFFLINE',
  'MXPERT_SERVER',
];
const IS_PATH = /^(MXPERT_(HOME|MODELS|DOCS)|NODE_EXTRA_CA_CERTS)=(?!.*:\/\/)/;
// biome-ignore lint/suspicious/noTemplateCurlyInString: the editor fills it in
const OPEN_FOLDER = '${workspaceFolder}';

export function setupFor(client: ClientName, machine: Machine, workspaces: string[]): ClientSetup {
  const { home, env, node, script } = machine;
  const { join, resolve } = machine.platform === 'win32' ? win32 : posix;
  const isEditor = client === 'vscode' || client === 'cursor';
  const folders = workspaces.length === 0 && isEditor ? [OPEN_FOLDER] : workspaces;
  const given = PASSED_ON.map((name) => [name, env[name] ?? env[name.toLowerCase()]] as const).filter(
    ([, value]) => value,
  );
  const passed = given.filter(([name, value = '']) => IS_PATH.test(`${name}=${value}`) || !value.includes('@'));
  const tokens = env.MXPERT_SERVER ? ['MXPERT_TOKEN', 'MXPERT_READ_TOKEN'].filter((name) => env[name]) : [];
  const leftOut = [...given.filter((setting) => !passed.includes(setting)).map(([name]) => name), ...tokens];
  // Node by its path: a client starts no shell, and `mxpert` on Windows is a .cmd shim that needs one.
  const entry = {
    ...(client !== 'claude-desktop' && { type: 'stdio' as const }),
    command: node,
    args: [script, 'serve', ...folders.flatMap((folder) => ['--workspace', folder])],
    ...(passed.length > 0 && {
      env: Object.fromEntries(
        passed.map(([name, value = '']) => [name, IS_PATH.test(`${name}=${value}`) ? resolve(value) : value]),
      ),
    }),
  };
  const files = {
    'claude-code': join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
    'claude-desktop': join(settingsFolder(machine), 'Claude', 'claude_desktop_config.json'),
    vscode: join(settingsFolder(machine), 'Code', 'User', 'mcp.json'),
    cursor: join(home, '.cursor', 'mcp.json'),
  };
  return { file: files[client], section: client === 'vscode' ? 'servers' : 'mcpServers', entry, leftOut };
}

function settingsFolder({ platform, home, env }: Machine): string {
  if (platform === 'win32') return env.APPDATA || win32.join(home, 'AppData', 'Roaming');
  return platform === 'darwin'
    ? posix.join(home, 'Library', 'Application Support')
    : env.XDG_CONFIG_HOME || posix.join(home, '.config');
}
