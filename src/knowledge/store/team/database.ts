import * as z from 'zod';
import { UserError } from '../../../platform/errors.ts';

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

const description = z.object({ format: z.number(), role: z.string(), writable: z.boolean(), pgvector: z.boolean() });

const TIMEOUT_MS = { background: 60_000, interactive: 4000 };

/** A team's database, in today's format. */
export class TeamDatabase {
  readonly connection: Connection;
  readonly hasPgvector: boolean;
  /** Why nothing can be written, if that is so. */
  readonly readOnly: string | undefined;

  private constructor(connection: Connection, { role, writable, pgvector }: z.output<typeof description>) {
    this.connection = connection;
    this.hasPgvector = pgvector;
    const fix =
      connection.kind === 'supabase'
        ? `the Supabase key is that of the anonymous role (${role}), which may only read entries and pages. Set SUPABASE_SERVICE_KEY to write.`
        : `the role ${role} cannot write to this database. Give DATABASE_URL its owner, on the primary server.`;
    this.readOnly = writable ? undefined : `The store is read-only: ${fix}`;
  }

  static async open(connection: Connection, format: number): Promise<TeamDatabase> {
    try {
      await connection.migrate();
      const found = description.parse(await connection.call('mxpert_describe', '{}', TIMEOUT_MS.background));
      if (found.format <= format) return new TeamDatabase(connection, found);
      throw new UserError(
        `The store ${connection.address} has format ${found.format}, and this mxpert reads up to format ${format}. Upgrade mxpert.`,
        { kind: 'unavailable' },
      );
    } catch (error) {
      await connection.close();
      throw error;
    }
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
    return this.read(name, args, z.unknown());
  }
}

/** Postgres takes no NUL and no half of a surrogate pair. An entry is refused for those, but a page or a question may hold them. */
function storable(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed().replaceAll('\0', '\uFFFD') : value;
}
