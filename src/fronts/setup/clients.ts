// Where each client keeps its servers and its skills. The add-mcp package knows most of these files, but not Claude
// Desktop's packaged copy, and it drops the comments among the servers.
import { existsSync, readdirSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { passedOnSettings, type ServerEntry } from './entry.ts';

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
  /** The Node executable and mxpert's own file. */
  node: string;
  script: string;
}

interface Client {
  /** The user's own file, not a project's: the entry holds paths of this machine. */
  file: string;
  /** The folder that it reads the user's skills from. */
  skills?: string;
  section?: string;
  format?: 'toml';
  /** Its entries name their transport. */
  type?: 'stdio';
  /** It fills in this variable with its open folder. */
  openFolder?: string;
  /** It cannot be counted on to list its roots, or to start a server in the project. */
  needsWorkspace?: boolean;
}

export interface ClientSetup extends Pick<Client, 'file' | 'skills' | 'needsWorkspace'> {
  format: 'json' | 'toml';
  /** The key that the servers stand under. */
  section: string;
  entry: ServerEntry;
  /** The command named the entry's workspaces, which then replace those of an old entry. */
  namesWorkspace: boolean;
  /** Settings of the shell that hold a secret, which no file gets unasked. */
  leftOut: string[];
}

/** The clients that start a server from an entry in a file. */
export const CLIENTS = [
  'claude-code',
  'claude-desktop',
  'vscode',
  'cursor',
  'codex',
  'gemini',
  'kiro',
  'windsurf',
] as const;
export type ClientName = (typeof CLIENTS)[number];

function clientOn(name: ClientName, machine: Machine): Client {
  const { home, env } = machine;
  const { join } = pathsOf(machine);
  const inFolder = (folder: string, file: string): Client => ({
    file: join(folder, file),
    skills: join(folder, 'skills'),
  });
  switch (name) {
    case 'claude-code':
      return {
        file: join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
        skills: join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'skills'),
        type: 'stdio',
      };
    case 'claude-desktop':
      return { file: claudeDesktopFile(machine), needsWorkspace: true };
    case 'vscode':
      // It lists its roots. Its variable for the open folder stops the start in an empty or multi-root window.
      return {
        file: join(settingsFolder(machine), 'Code', 'User', 'mcp.json'),
        skills: join(home, '.copilot', 'skills'),
        section: 'servers',
        type: 'stdio',
      };
    case 'cursor':
      // biome-ignore lint/suspicious/noTemplateCurlyInString: the editor fills it in
      return { ...inFolder(join(home, '.cursor'), 'mcp.json'), type: 'stdio', openFolder: '${workspaceFolder}' };
    case 'codex':
      return {
        ...inFolder(env.CODEX_HOME || join(home, '.codex'), 'config.toml'),
        section: 'mcp_servers',
        format: 'toml',
      };
    case 'gemini':
      return inFolder(join(env.GEMINI_CLI_HOME || home, '.gemini'), 'settings.json');
    case 'kiro':
      return { ...inFolder(join(home, '.kiro'), 'settings/mcp.json'), needsWorkspace: true };
    case 'windsurf':
      return { ...inFolder(join(home, '.codeium', 'windsurf'), 'mcp_config.json'), needsWorkspace: true };
  }
}

export function setupFor(name: ClientName, machine: Machine, workspaces: string[]): ClientSetup {
  const { type, openFolder, section = 'mcpServers', format = 'json', ...client } = clientOn(name, machine);
  const folders = workspaces.length === 0 && openFolder ? [openFolder] : workspaces;
  const { env, leftOut } = passedOnSettings(machine.env, pathsOf(machine).resolve);
  // Node by its path: a client starts no shell, and `mxpert` on Windows is a .cmd shim that needs one.
  const entry = {
    ...(type && { type }),
    command: machine.node,
    args: [machine.script, 'serve', ...folders.flatMap((folder) => ['--workspace', folder])],
    ...(Object.keys(env).length > 0 && { env }),
  };
  return { ...client, section, format, entry, namesWorkspace: workspaces.length > 0, leftOut };
}

const pathsOf = ({ platform }: Machine): typeof posix => (platform === 'win32' ? win32 : posix);

function settingsFolder({ platform, home, env }: Machine): string {
  if (platform === 'win32') return env.APPDATA || win32.join(home, 'AppData', 'Roaming');
  return platform === 'darwin'
    ? posix.join(home, 'Library', 'Application Support')
    : env.XDG_CONFIG_HOME || posix.join(home, '.config');
}

/** Windows gives an app that was installed as MSIX its own copy of %APPDATA%, and the real file only where that lacks one. */
function claudeDesktopFile(machine: Machine): string {
  const { join } = pathsOf(machine);
  const name = 'claude_desktop_config.json';
  const plain = join(settingsFolder(machine), 'Claude', name);
  const packages = join(machine.env.LOCALAPPDATA || join(machine.home, 'AppData', 'Local'), 'Packages');
  const copies = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((folder) => folder.startsWith('Claude_'))
    .map((folder) => join(packages, folder, 'LocalCache', 'Roaming', 'Claude'))
    .filter((folder) => existsSync(folder))
    .map((folder) => join(folder, name));
  return [...copies, plain].find((file) => existsSync(file)) ?? copies[0] ?? plain;
}
