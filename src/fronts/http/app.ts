import { createMcpHandler, type McpHttpHandler } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import type { Access, Parts } from '../../operations/context.ts';
import { log } from '../../platform/log.ts';
import { suggest } from '../../platform/nearest.ts';
import { brief } from '../../platform/text.ts';
import { describeFailure, statusOf } from '../failure.ts';
import { createMcpServer } from '../mcp/server.ts';
import { pageResponse } from '../site/response.ts';
import { addExplorerData } from './explorer.ts';
import {
  type HttpContext,
  type HttpEnv,
  hostGuard,
  originGuard,
  publicOrigin,
  rateGuard,
  tokenGuard,
} from './guards.ts';
import { checkHealth } from './health.ts';
import { openApiDocument, toolList } from './openapi.ts';
import { answerRoute, bodyLimitOf, readJson } from './rest.ts';
import { ROUTES } from './routes.ts';

export function createHttpApp(parts: Parts, { onLoopback }: { onLoopback: boolean }): Hono<HttpEnv> {
  const { settings } = parts;
  const needsToken = settings.token !== undefined || settings.readToken !== undefined;
  const mcpFor = (access: Access): McpHttpHandler =>
    createMcpHandler(() => createMcpServer(parts, access), {
      maxRequestBodySize: bodyLimitOf('/mcp'),
      onerror: (error: Error): void => log('debug', error.message),
    });
  const mcp = { read: mcpFor('read'), write: mcpFor('write') };

  const app = guardedApp(parts, onLoopback);
  // These hold nothing that a team has stored.
  app.get('/', (c) => c.redirect('dashboard'));
  app.get('/dashboard', () => pageResponse('dashboard'));
  app.get('/explorer', () => pageResponse('explorer'));
  app.get('/openapi.json', (c) => c.json(openApiDocument(publicOrigin(c, settings), needsToken)));
  app.get('/health', async (c) => {
    const health = await checkHealth(parts);
    return c.json(health, health.status === 'healthy' ? 200 : 503);
  });

  app.use(tokenGuard(settings));
  app.get('/tools', (c) => c.json({ tools: toolList(), access: c.get('access') }));
  app.all('/mcp', async (c) =>
    mcp[c.get('access') === 'write' ? 'write' : 'read'].fetch(
      c.req.raw,
      c.req.method === 'POST' ? { parsedBody: await readJson(c) } : {},
    ),
  );
  addExplorerData(app, parts, { hasDashboard: true });
  for (const route of ROUTES) app.on(route.method, route.path, (c) => answerRoute(route, c, parts));
  return app;
}

/** The explorer alone: it reads the app, and neither reads nor changes the knowledge. */
export function createExplorerApp(parts: Parts): Hono<HttpEnv> {
  const app = guardedApp(parts, true);
  app.get('/', (c) => c.redirect('explorer'));
  app.get('/explorer', () => pageResponse('explorer'));
  app.use(tokenGuard(parts.settings));
  addExplorerData(app, parts, { hasDashboard: false });
  return app;
}

/** With the log, the answers to failures, and every guard but the token's. */
function guardedApp({ settings }: Parts, onLoopback: boolean): Hono<HttpEnv> {
  const app = new Hono<HttpEnv>();
  app.use(async (c, next) => {
    const start = performance.now();
    await next();
    // Neither the query string nor the body, which hold what people ask.
    const fields = {
      method: c.req.method,
      path: brief(c.req.path),
      status: c.res.status,
      ms: Math.round(performance.now() - start),
    };
    log(
      settings.logFormat === 'json' && !c.req.path.startsWith('/health') ? 'info' : 'debug',
      Object.values(fields).join(' '),
      fields,
    );
  });
  app.use(hostGuard(settings, onLoopback), originGuard(settings), rateGuard(settings, onLoopback));
  app.notFound((c) => noSuchRoute(c, app));
  app.onError((error, c) => {
    const status = statusOf(error);
    const message = describeFailure(error);
    return c.json({ error: status === 500 ? "mxpert failed. The cause is in the server's log." : message }, status);
  });
  return app;
}

function noSuchRoute(c: HttpContext, { routes }: Hono<HttpEnv>): Response {
  const known = routes.filter(({ path }) => path !== '/*');
  const allow = known.find(({ path }) => path === c.req.path)?.method;
  if (allow) return c.json({ error: `${c.req.path} takes ${allow}, not ${c.req.method}.` }, 405, { allow });
  return c.json(
    {
      error: `There is no route ${brief(c.req.path)}. ${suggest(
        c.req.path,
        known.map(({ path }) => path),
      )}`,
    },
    404,
  );
}
