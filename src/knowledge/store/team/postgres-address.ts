import pg from 'pg';
import { UserError } from '../../../platform/errors.ts';
import { isLoopback } from '../../../platform/network.ts';

export interface PostgresAddress {
  host: string;
  /** Names the database, without any secret. */
  name: string;
  /** For the driver, which reads `sslmode` in its own way. */
  url: string;
  /** The same without TLS. Present where TLS is used only if the server offers it. */
  plainUrl?: string;
}

/** Reads `DATABASE_URL` as psql would, except that `require` checks the certificate and that loopback needs no TLS. */
export function readAddress(given: string, env: NodeJS.ProcessEnv): PostgresAddress {
  const [base = '', ...rest] = given.split('?');
  const query = rest.join('?').split('&').filter(Boolean);
  const parameter = (name: string): string | undefined =>
    query.findLast((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
  const trustsSystem = parameter('sslrootcert') === 'system';
  const others = query.filter((each) => !each.startsWith('sslmode=') && each !== 'sslrootcert=system');
  const withMode = (mode: string, kept: string[] = others): string => [`${base}?sslmode=${mode}`, ...kept].join('&');
  const { host, port, database } = targetOf(withMode('verify-full'));
  const target = { host, name: `${host}:${port}/${database}` };

  const namesTls = others.some((each) => each.startsWith('ssl'));
  const mode = trustsSystem ? 'verify-full' : (parameter('sslmode') ?? (namesTls ? undefined : env.PGSSLMODE));
  if (!mode && (namesTls || host.startsWith('/') || isLoopback(host))) return { ...target, url: given };
  if (!mode || (/^(prefer|allow)$/.test(mode) && !namesTls)) {
    // Under `uselibpqcompat` the driver does not know `no-verify`.
    const kept = others.filter((each) => !each.startsWith('uselibpqcompat='));
    return { ...target, url: withMode('no-verify', kept), plainUrl: withMode('disable') };
  }
  // The driver takes these for verify-full too, but prints a warning of many lines.
  const isStrict = /^(prefer|require|verify-ca)$/.test(mode) && parameter('uselibpqcompat') !== 'true';
  return { ...target, url: withMode(isStrict ? 'verify-full' : mode) };
}

function targetOf(url: string): pg.Client {
  try {
    // An unescaped one of these would turn part of the password into the host or the database, which errors name.
    // Bounded: the address is a setting of one line, read once.
    if (/^[^/]*\/\/[^/?#]*(#|\/[^?]*|\?[^=]*)[^=]*@/.test(url)) throw new Error();
    return new pg.Client({ connectionString: url });
  } catch {
    throw new UserError(
      'DATABASE_URL cannot be read. Write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any of / ? # % in the password percent-encoded, and check that the certificate files it names exist.',
      { kind: 'unavailable' },
    );
  }
}
