import { hash, timingSafeEqual } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler, Next } from 'hono';
import { LRUCache } from 'lru-cache';
import type { Access } from '../../operations/context.ts';
import { UserError } from '../../platform/errors.ts';
import { isLoopback } from '../../platform/network.ts';
import type { Settings } from '../../platform/settings.ts';
import { brief } from '../../platform/text.ts';

export type HttpEnv = { Bindings: HttpBindings; Variables: { access: Access } };
export type HttpContext = Context<HttpEnv>;
type Guard = MiddlewareHandler<HttpEnv>;

const DEFAULT_RATE_LIMIT = 300;
const WINDOW_MS = 60_000;

const hostnameOf = (host: string): string => (URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : '');

/** What the outermost trusted proxy added to a forwarding header. Earlier values come from the caller, and may be forged. */
function forwarded(c: HttpContext, header: string, { trustedProxies }: Settings): string | undefined {
  const values = trustedProxies > 0 ? c.req.header(header)?.split(',') : undefined;
  return values?.[Math.max(0, values.length - trustedProxies)]?.trim();
}

/** The address under which the caller reached the server. */
export function publicOrigin(c: HttpContext, settings: Settings): string {
  const protocol = forwarded(c, 'x-forwarded-proto', settings) === 'https' ? 'https' : 'http';
  return `${protocol}://${forwarded(c, 'x-forwarded-host', settings) ?? c.req.header('host')}`;
}

/** Stops a web page whose name has been pointed at this machine. A token does that too, so then the list is optional. */
export function hostGuard({ allowedHosts }: Settings, onLoopback: boolean): Guard {
  const allowed = allowedHosts.map((host) => hostnameOf(host.replace(/^\w+:\/\//, '')));
  return (c: HttpContext, next: Next): Promise<void> => {
    const host = hostnameOf(c.req.header('host') ?? '');
    // A platform's health check comes under a name of its own.
    const isOpen = !onLoopback && (allowed.length === 0 || c.req.path === '/health');
    if (isOpen || isLoopback(host) || allowed.includes(host)) return next();
    throw new UserError(`The host "${brief(host)}" is not allowed. Add it to MXPERT_ALLOWED_HOSTS.`, {
      kind: 'forbidden',
    });
  };
}

/** A browser may call from the server's own page, and from the configured origins, which alone get CORS headers. */
export function originGuard(settings: Settings): Guard {
  const allowed = settings.allowedOrigins.map((origin) => origin.toLowerCase().replace(/\/$/, ''));
  return async (c: HttpContext, next: Next): Promise<Response | undefined> => {
    const origin = c.req.header('origin')?.toLowerCase();
    const withoutScheme = (address: string): string => address.toLowerCase().replace(/^https?:\/\//, '');
    if (origin === undefined || withoutScheme(origin) === withoutScheme(publicOrigin(c, settings)))
      return void (await next());
    if (!allowed.includes(origin) && !allowed.includes('*')) {
      throw new UserError(`The origin "${brief(origin)}" is not allowed. Add it to MXPERT_ALLOWED_ORIGINS.`, {
        kind: 'forbidden',
      });
    }
    if (c.req.method === 'OPTIONS') {
      c.res = c.body(null, 204, {
        'access-control-allow-methods': 'GET, POST, DELETE',
        'access-control-allow-headers': c.req.header('access-control-request-headers') ?? '',
        'access-control-max-age': '600',
      });
    } else await next();
    c.header('access-control-allow-origin', origin);
    c.header('vary', 'Origin');
    return c.res;
  };
}

/** Counts refused requests too, which is what slows the guessing of a token. */
export function rateGuard(settings: Settings, onLoopback: boolean): Guard {
  const limit = settings.rateLimit ?? (onLoopback ? 0 : DEFAULT_RATE_LIMIT);
  const windows = new LRUCache<string, { endsAt: number; count: number }>({ max: 10_000 });
  return async (c: HttpContext, next: Next): Promise<Response | undefined> => {
    if (limit === 0 || c.req.path === '/health') return void (await next());
    const address = forwarded(c, 'x-forwarded-for', settings) ?? c.env.incoming.socket.remoteAddress ?? '';
    const known = windows.get(address);
    const window = known && known.endsAt > Date.now() ? known : { endsAt: Date.now() + WINDOW_MS, count: 0 };
    windows.set(address, window);
    const retryAfter = Math.ceil((window.endsAt - Date.now()) / 1000);
    const remaining = limit - ++window.count;
    if (remaining >= 0) await next();
    else {
      const error = `More than ${limit} requests in a minute. Try again in ${retryAfter} seconds.`;
      c.res = c.json({ error, retryAfter }, 429, { 'retry-after': String(retryAfter) });
    }
    c.header('ratelimit-limit', String(limit));
    c.header('ratelimit-remaining', String(Math.max(0, remaining)));
    c.header('ratelimit-reset', String(retryAfter));
    return c.res;
  };
}

export function tokenGuard({ token, readToken }: Settings): Guard {
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
  return async (c: HttpContext, next: Next): Promise<Response | undefined> => {
    const given = digest(c.req.header('authorization')?.match(/^Bearer +(\S+)$/i)?.[1] ?? '');
    const matches = (expected: string | undefined): boolean =>
      expected !== undefined && timingSafeEqual(given, digest(expected));
    const isOpen = token === undefined && readToken === undefined;
    const access = isOpen || matches(token) ? 'write' : matches(readToken) ? 'read' : undefined;
    if (!access)
      return c.json({ error: 'This server needs a token. Send the header "Authorization: Bearer TOKEN".' }, 401, {
        'www-authenticate': 'Bearer',
      });
    c.set('access', access);
    return void (await next());
  };
}
