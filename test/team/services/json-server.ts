import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { buffer } from 'node:stream/consumers';

export interface Received {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  bytes: number;
  body: ReturnType<typeof JSON.parse>;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** A JSON server on loopback. Set `outage` to have it answer in the service's place; `hang` never answers. */
export async function serveJson(answer: (request: Received) => Reply | Promise<Reply>) {
  const server = createServer(async (request, response) => {
    const raw = await buffer(request).catch(() => Buffer.alloc(0));
    const { pathname: path, searchParams: query } = new URL(request.url, 'http://localhost');
    const { method, headers } = request;
    const received = { method, path, query, headers, bytes: raw.length, body: JSON.parse(raw.toString() || 'null') };
    const reply = service.outage?.(received) ?? (await answer(received));
    if (reply === 'hang') return;
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const service = {
    url: `http://127.0.0.1:${server.address().port}`,
    outage: undefined as ((request: Received) => Reply | 'hang' | undefined) | undefined,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return service;
}

export const unavailable = (): Reply => ({ status: 503, body: { error: { message: 'Service unavailable' } } });
