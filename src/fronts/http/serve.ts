import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { locateApp } from '../../app/mpr/locate.ts';
import type { Parts } from '../../operations/context.ts';
import { codeOf, messageOf, UserError } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { isLoopback } from '../../platform/network.ts';
import { createExplorerApp, createHttpApp } from './app.ts';

/** Platforms kill a process some 30 seconds after they have asked it to stop. */
const DRAIN_MS = 28_000;
const SHORT_TOKEN = 16;
const LOOPBACK = '127.0.0.1';
const EXPLORER_PORT = 5051;

/** Serves until `stopped`, and then finishes the requests in hand. */
export async function serveOverHttp(
  parts: Parts,
  { host, port }: { host: string; port: number },
  stopped: Promise<unknown>,
): Promise<void> {
  const onLoopback = isLoopback(host);
  checkTokens(parts, host, onLoopback);
  // A server that other machines reach is the team's own, whatever a shared .env says.
  const teamServer = onLoopback ? parts.teamServer : undefined;
  const server = createServer(getRequestListener(createHttpApp({ ...parts, teamServer }, { onLoopback }).fetch));
  log(
    'info',
    `Listening on ${await listen(server, host, port)}; the dashboard is at /dashboard, the explorer at /explorer.`,
  );
  parts.startMaintenance();
  await stopped;
  await drain(server);
}

/** Serves nothing but the explorer, on loopback, until `stopped`. */
export async function serveExplorer(
  parts: Parts,
  port: number | undefined,
  announce: (url: string) => Promise<void>,
  stopped: Promise<unknown>,
): Promise<void> {
  // A folder without an app is better refused here than on the page.
  for (const workspace of parts.workspaces) locateApp(workspace, '.');
  const server = createServer(getRequestListener(createExplorerApp(parts).fetch));
  // The same port each time keeps bookmarks alive, and a second app gets another.
  const url = await listen(server, LOOPBACK, port ?? EXPLORER_PORT).catch((error: unknown) => {
    if (port !== undefined) throw error;
    return listen(server, LOOPBACK, 0);
  });
  await announce(`${url}/explorer`);
  await stopped;
  server.close().closeAllConnections();
}

/** The server's address. */
async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host.replace(/^\[|\]$/g, '')), 'listening');
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'another program has that port' : messageOf(error);
    throw new UserError(`Cannot listen on ${host}:${port}: ${cause}. Pick another with --port or --host.`);
  }
  const address = server.address();
  const shownHost = host.includes(':') && !host.startsWith('[') ? `[${host}]` : host;
  return `http://${shownHost}:${typeof address === 'object' ? address?.port : port}`;
}

function checkTokens({ settings: { token, readToken } }: Parts, host: string, onLoopback: boolean): void {
  if (token !== undefined && token === readToken)
    throw new UserError(
      'MXPERT_TOKEN and MXPERT_READ_TOKEN are the same, so readers could write. Give each its own value.',
    );
  if (onLoopback) return;
  if (token === undefined && readToken === undefined) {
    throw new UserError(
      `${host} can be reached from other machines, so the server needs a token. Set MXPERT_TOKEN to a long random text.`,
    );
  }
  if ([token, readToken].some((value) => value !== undefined && value.length < SHORT_TOKEN))
    log('warn', `A token of under ${SHORT_TOKEN} characters is easy to guess.`);
}

async function drain(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  // A connection that is kept alive becomes idle only once its request is answered.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}
