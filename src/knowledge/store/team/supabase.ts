import * as z from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { JsonService, ServiceError } from '../../../platform/json-service.ts';
import { log } from '../../../platform/log.ts';
import { packageFile } from '../../../platform/paths.ts';
import type { SupabaseChoice } from '../../../platform/services.ts';
import type { Connection } from './database.ts';
import { FORMAT, migrationsFrom, TAKE_LOCK } from './migrations.ts';

const NO_SUCH_FUNCTION = ['PGRST202', '42883'];
const CHECK_TIMEOUT_MS = 10_000;
/** A project that is over its size is read-only, and a migration may be what makes it fit. */
const ALLOW_WRITES = 'SET TRANSACTION READ WRITE;';

/** A server tries again every few seconds, and the SQL is long. */
const printedFor = new Set<string>();

/** Calls the store's SQL functions through Supabase's REST API. */
export class SupabaseConnection implements Connection {
  readonly kind = 'supabase';
  readonly address: string;
  readonly #service: JsonService;

  constructor({ url, key, keyVariable }: SupabaseChoice, { offline }: { offline: boolean }) {
    this.address = url;
    // The newer keys are no JWTs: the gateway takes them from `apikey` alone.
    const headers = { apikey: key, ...(!key.startsWith('sb_') && { authorization: `Bearer ${key}` }) };
    this.#service = new JsonService({ name: 'Supabase', key, keyVariable, headers, offline });
  }

  /** Never repeated, since a write whose reply was lost may have been made. */
  call(name: string, json: string, timeoutMs: number): Promise<unknown> {
    const url = `${this.address}/rest/v1/rpc/${name}`;
    return this.#service.call(url, `{"args":${json}}`, z.unknown(), { timeoutMs, pausesMs: 0 });
  }

  /** The REST API runs no DDL, so the SQL is printed for the user to run. */
  async migrate(): Promise<void> {
    const format = await this.#format();
    if (format >= FORMAT) return;
    if (!printedFor.has(this.address))
      log(
        'error',
        `Run this in the Supabase project's SQL editor:\nBEGIN;\n${ALLOW_WRITES}\n${TAKE_LOCK}\n${migrationsFrom(format)}\nCOMMIT;`,
      );
    printedFor.add(this.address);
    throw new UserError(
      `The Supabase project ${this.address} ${format === 0 ? "lacks mxpert's schema" : 'has an older schema'}. ` +
        `In its SQL editor, run the set-up SQL that was printed to stderr: it is the files in ${packageFile('migrations')}, in order.`,
      { kind: 'unavailable' },
    );
  }

  async close(): Promise<void> {}

  async #format(): Promise<number> {
    try {
      return z.object({ format: z.number() }).parse(await this.call('mxpert_describe', '{}', CHECK_TIMEOUT_MS)).format;
    } catch (error) {
      if (error instanceof ServiceError && NO_SUCH_FUNCTION.includes(error.code ?? '')) return 0;
      throw error;
    }
  }
}
