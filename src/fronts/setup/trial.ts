// Starts the server as a client would, and asks for its tools. The SDK's client is not used, since every start would pay
// for its size in the bundle.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { createInterface } from 'node:readline';
import { messageOf } from '../../platform/errors.ts';
import { withoutCredentials } from '../../platform/network.ts';
import { brief } from '../../platform/text.ts';
import { VERSION } from '../../platform/version.ts';
import type { ServerEntry } from './entry.ts';

export type Trial = { answered: true; tools: number } | { answered: false; error: string };

/** Codex, the least patient, waits 10 s. A busy machine or a virus scanner's first look must not fail the trial. */
const TIMEOUT_MS = 60_000;
/** All that a strict client hands down of its own environment. */
const INHERITED = /^(PATH|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|TEMP|TMPDIR)$/i;
const NO_DOWNLOADS = { MXPERT_OFFLINE: '1', HARVEST_AUTO_RUN: 'false' };

const message = (fields: object): string => JSON.stringify({ jsonrpc: '2.0', ...fields });
const INITIALIZE = message({
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'mxpert setup', version: VERSION } },
});
const LIST_TOOLS = message({ id: 2, method: 'tools/list' });

export function tryOverStdio(entry: ServerEntry): Promise<Trial> {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return trial(entry, { ...Object.fromEntries(inherited), ...entry.env }, async ({ stdin, stdout }) => {
    stdin.write(`${INITIALIZE}\n`);
    for await (const line of createInterface(stdout)) {
      if (!line.startsWith('{')) throw new Error(`It printed "${brief(line)}" where a client expects a message.`);
      if (JSON.parse(line).id === 2) return line;
      stdin.write(`${message({ method: 'notifications/initialized' })}\n${LIST_TOOLS}\n`);
    }
    return undefined;
  });
}

/** The user starts this server in a shell, so it gets the whole environment. A free port leaves a running one alone. */
export function tryOverHttp({ command, args }: ServerEntry, token: string | undefined): Promise<Trial> {
  const env = { ...process.env, LOG_LEVEL: 'info' };
  return trial({ command, args: [...args, '--port', '0'] }, env, async ({ stderr }) => {
    const { HttpClient } = await import('../../platform/http.ts');
    for await (const line of createInterface(stderr)) {
      const origin = line.match(/Listening on (http:[^;]+)/)?.[1];
      if (!origin) continue;
      const headers = {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...(token && { authorization: `Bearer ${token}` }),
      };
      const http = new HttpClient({ offline: true });
      const reply = await (
        await http.request(new URL('/mcp', origin), { method: 'POST', headers, body: LIST_TOOLS })
      ).text();
      return reply.slice(reply.indexOf('{'));
    }
    return undefined;
  });
}

/** `listTools` gives the server's reply, or undefined if the server ended first. */
async function trial(
  { command, args }: ServerEntry,
  env: NodeJS.ProcessEnv,
  listTools: (server: ChildProcessWithoutNullStreams) => Promise<string | undefined>,
): Promise<Trial> {
  const server = spawn(command, args, {
    cwd: homedir(),
    env: { ...env, ...NO_DOWNLOADS },
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  let said = '';
  server.stderr.setEncoding('utf8').on('data', (text: string) => (said += text));
  server.on('error', (error) => (said += error.message)).stdin.on('error', () => {});
  const closed = new Promise((resolve) => server.once('close', resolve));
  try {
    const reply = await listTools(server);
    if (reply !== undefined) return { answered: true, tools: JSON.parse(reply).result.tools.length };
    await closed;
    throw new Error(server.killed ? `It was silent for ${TIMEOUT_MS / 1000} s.` : said || 'It ended without a word.');
  } catch (error) {
    return { answered: false, error: brief(withoutCredentials(messageOf(error)), 600) };
  } finally {
    server.kill();
    await closed;
  }
}
