// Maia, in Studio Pro, starts no server and has no file to write: the user starts one over HTTP and fills in a form.
import { readSettings } from '../../platform/settings.ts';
import type { Machine } from './clients.ts';
import type { SetupFlags, SetupReport } from './report.ts';
import { tryOverHttp } from './trial.ts';

export async function setUpMaia(
  { write = false }: SetupFlags,
  { env, node, script }: Machine,
  workspaces: string[],
): Promise<SetupReport> {
  const settings = readSettings(env);
  const token = settings.token ?? settings.readToken;
  const args = ['serve', '--http', ...workspaces.flatMap((folder) => ['--workspace', folder])];
  const command = ['mxpert', ...args.map((word) => (/^[\w/.:-]+$/.test(word) ? word : `"${word}"`))];
  const form = {
    'Server Name': 'mxpert',
    URL: `http://127.0.0.1:${settings.port}/mcp`,
    'Connection type': 'HTTP (Streamable)',
    Authentication: token
      ? `Bearer Token, with the value of ${settings.token ? 'MXPERT_TOKEN' : 'MXPERT_READ_TOKEN'}`
      : 'No Auth',
  };
  const text = [
    '1. Start this, and leave it running:',
    `     ${command.join(' ')}${workspaces.length === 0 ? ' --workspace YOUR_APP_FOLDER' : ''}`,
    '2. In Studio Pro 11.8 or later, open View > MCP Settings, click Add MCP Server, and fill in:',
    ...Object.entries(form).map(([field, value]) => `     ${field}: ${value}`),
    "3. Expand the server's card and select its tools, which are off at first.",
  ].join('\n');
  return {
    result: {
      client: 'maia',
      configuration: { command: command.join(' '), form },
      written: false,
      leftOut: [],
      trial: write ? await tryOverHttp({ command: node, args: [script, ...args] }, token) : undefined,
    },
    text,
    hints: write ? ['No file was written: Studio Pro keeps its servers itself, for each app.'] : [],
  };
}
