import * as z from 'zod';
import { batchesOf } from '../../../platform/batches.ts';
import { codeOf, UserError } from '../../../platform/errors.ts';

/** A way to call the SQL functions in `migrations/`: over a connection, or through Supabase's REST API. */
export interface Connection {
  readonly kind: 'postgres' | 'supabase';
  /** Names the database, without any secret. */
  readonly address: string;
  call(name: string, json: string, timeoutMs: number): Promise<unknown>;
  /** Brings the schema up to date, or throws an error that says how to. */
  migrate(): Promise<void>;
  close(): Promise<void>;
}

const description = z.object({
  format: z.number(),
  role: z.string(),
  writable: z.boolean(),
  pgvector: z.boolean(),
  pgvectorSchema: z.string().nullish(),
});
type Description = z.output<typeof description>;

const TIMEOUT_MS = { background: 60_000, interactive: 4000 };
const SQL_STATE = { readOnlyTransaction: '25006', statementTimeout: '57014' };

/** The size at which Supabase makes a free project read-only. */
export const FREE_SUPABASE_MB = 500;

/** A team's database, in today's format. */
export class TeamDatabase {
  readonly connection: Connection;
  /** Reached through its REST API or at one of its Postgres hosts. */
  readonly isSupabase: boolean;
  /** The role may never write, and may read only entries and pages. */
  readonly isReader: boolean;
  readonly #found: Description;
  /** The database takes no writes from anyone, which can begin and end at any time. */
  #isFrozen = false;
  /** By kind of call, the batch size to which timeouts have brought it down. */
  readonly #batchLimits = new Map<string, number>();

  private constructor(connection: Connection, found: Description) {
    this.connection = connection;
    this.isSupabase = connection.kind === 'supabase' || /\.supabase\.com?:/.test(connection.address);
    this.isReader = !found.writable;
    this.#found = found;
  }

  static async open(connection: Connection, format: number): Promise<TeamDatabase> {
    try {
      await connection.migrate();
      const found = description.parse(await connection.call('mxpert_describe', '{}', TIMEOUT_MS.background));
      if (found.format > format)
        throw new UserError(
          `The store ${connection.address} has format ${found.format}, and this mxpert reads up to format ${format}. Upgrade mxpert.`,
          { kind: 'unavailable' },
        );
      const database = new TeamDatabase(connection, found);
      await database.refresh();
      return database;
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  /** Why nothing can be written, if that is so. */
  get readOnly(): string | undefined {
    if (!this.isReader && !this.#isFrozen) return undefined;
    return `The store is read-only: ${this.isReader ? this.#whyReader() : this.#whyFrozen()}`;
  }

  /** Brings `readOnly` up to date. */
  async refresh(): Promise<void> {
    if (!this.isReader) this.#isFrozen = await this.read('is_frozen', {}, z.boolean(), 'interactive');
  }

  /** Why pgvector cannot be used, with the fix, if it cannot. */
  async pgvectorFault(): Promise<string | undefined> {
    const { pgvector, pgvectorSchema, role } = this.#found;
    if (pgvector) return undefined;
    if (pgvectorSchema)
      return `pgvector is in a schema that ${role} may not use. Run GRANT USAGE ON SCHEMA ${pgvectorSchema} TO ${role}`;
    return (await this.read('offers_pgvector', {}, z.boolean()))
      ? 'pgvector is not enabled in the database. Run CREATE EXTENSION vector as its administrator'
      : 'pgvector is not installed on the Postgres server. Install it there and run CREATE EXTENSION vector';
  }

  /** `priority` is `interactive` for a small call that an answer waits for. */
  async read<Reply>(
    name: string,
    args: object,
    reply: z.ZodType<Reply>,
    priority: keyof typeof TIMEOUT_MS = 'background',
  ): Promise<Reply> {
    return reply.parse(
      await this.connection.call(`mxpert_${name}`, JSON.stringify(args, storable), TIMEOUT_MS[priority]),
    );
  }

  async write(name: string, args: object): Promise<unknown> {
    if (this.readOnly) throw new UserError(this.readOnly, { kind: 'forbidden' });
    try {
      return await this.read(name, args, z.unknown());
    } catch (error) {
      if (codeOf(error) !== SQL_STATE.readOnlyTransaction) throw error;
      this.#isFrozen = true;
      return this.write(name, args);
    }
  }

  /** Sends batches in turn. A statement that the database stops for its time has changed nothing, and is sent in halves. */
  async inBatches<Item>(kind: string, batches: Item[][], send: (batch: Item[]) => Promise<unknown>): Promise<void> {
    for (const batch of batches) {
      const limit = this.#batchLimits.get(kind) ?? batch.length;
      if (batch.length > limit) {
        await this.inBatches(kind, batchesOf(batch, limit), send);
        continue;
      }
      await send(batch).catch((error) => {
        if (codeOf(error) !== SQL_STATE.statementTimeout || batch.length <= 1) throw error;
        this.#batchLimits.set(kind, Math.ceil(batch.length / 2));
        return this.inBatches(kind, [batch], send);
      });
    }
  }

  #whyReader(): string {
    const { role } = this.#found;
    return this.connection.kind === 'supabase'
      ? `the Supabase key is that of the anonymous role (${role}), which may only read entries and pages. Set SUPABASE_SECRET_KEY or SUPABASE_SERVICE_KEY to write.`
      : `the role ${role} cannot write to this database. Give DATABASE_URL its owner, on the primary server.`;
  }

  #whyFrozen(): string {
    return this.isSupabase
      ? `Supabase has stopped all writes, as it does when a free project passes ${FREE_SUPABASE_MB} MB or a disk is full. Free some space or upgrade the plan; docs/team-storage.md says how.`
      : 'the database has default_transaction_read_only on, as some hosts set it when the disk is full. Free some space, and turn it off.';
  }
}

/** Postgres takes no NUL and no half of a surrogate pair. An entry is refused for those, but a page or a question may hold them. */
function storable(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed().replaceAll('\0', '\uFFFD') : value;
}
