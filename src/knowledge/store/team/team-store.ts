import * as z from 'zod';
import { batchesOf } from '../../../platform/batches.ts';
import type { WorkLease } from '../../../platform/lease.ts';
import type { StoreChoice } from '../../../platform/services.ts';
import type { HarvestRecord } from '../../model/harvest-report.ts';
import type { PageHead, StoredPage } from '../../model/page.ts';
import type { EntryStore, KnowledgeStore, UsageStore } from '../store.ts';
import { TeamDatabase } from './database.ts';
import { FORMAT } from './migrations.ts';
import { TeamEntries } from './team-entries.ts';
import { TeamLease } from './team-lease.ts';
import { TeamUsage } from './team-usage.ts';

/** Small enough for a gateway's limit on a body, and for Supabase's on a statement's time. */
const PAGES_PER_CALL = 200;
const PAGE_TEXT_PER_CALL = { weight: 1_000_000, of: ({ markdown }: StoredPage): number => markdown.length };

/** The store in Postgres, reached directly or through Supabase. */
export class TeamStore implements KnowledgeStore {
  readonly kind: string;
  readonly database: TeamDatabase;
  readonly entries: EntryStore;
  readonly usage: UsageStore;
  readonly harvestLease: WorkLease;
  readonly team: NonNullable<KnowledgeStore['team']>;

  private constructor(database: TeamDatabase) {
    const { connection } = database;
    this.kind = connection.kind;
    this.database = database;
    this.entries = new TeamEntries(database);
    this.usage = new TeamUsage(database);
    this.harvestLease = new TeamLease(database, 'harvest');
    this.team = {
      address: connection.address,
      get readOnly(): string | undefined {
        return database.readOnly;
      },
      refresh: (): Promise<void> => database.refresh(),
      lease: (name: string): WorkLease | undefined => (database.readOnly ? undefined : new TeamLease(database, name)),
    };
  }

  static async open(
    choice: Exclude<StoreChoice, { kind: 'sqlite' }>,
    options: { offline: boolean },
  ): Promise<TeamStore> {
    const connection =
      choice.kind === 'postgres'
        ? new (await import('./postgres.ts')).PostgresConnection(choice.url, options)
        : new (await import('./supabase.ts')).SupabaseConnection(choice, options);
    return new TeamStore(await TeamDatabase.open(connection, FORMAT));
  }

  revision(): Promise<string> {
    return this.database.read('revision', {}, z.string(), 'interactive');
  }

  async pageHeads(): Promise<PageHead[]> {
    const heads: PageHead[] = [];
    for (;;) {
      const after = heads.at(-1)?.url ?? '';
      const next = await this.database.read('page_heads', { after }, z.array(z.custom<PageHead>()));
      if (next.length === 0) return heads;
      heads.push(...next);
    }
  }

  async pages(wanted: string[]): Promise<StoredPage[]> {
    const pages: StoredPage[] = [];
    await this.database.inBatches('get_pages', batchesOf(wanted, PAGES_PER_CALL), async (urls) =>
      pages.push(...(await this.database.read('get_pages', { urls }, z.array(z.custom<StoredPage>())))),
    );
    return pages;
  }

  async savePages(all: StoredPage[]): Promise<void> {
    await this.#writeAll('save_pages', 'pages', batchesOf(all, PAGES_PER_CALL, PAGE_TEXT_PER_CALL));
  }

  async updateOrigins(all: Pick<PageHead, 'url' | 'origin' | 'crawl'>[]): Promise<void> {
    await this.#writeAll('update_origins', 'pages', batchesOf(all, PAGES_PER_CALL));
  }

  async removePages(urls: string[]): Promise<void> {
    await this.#writeAll('remove_pages', 'urls', [urls]);
  }

  async recordHarvest(record: HarvestRecord): Promise<void> {
    await this.database.write('record_harvest', record);
  }

  async harvests(): Promise<HarvestRecord[]> {
    return this.database.isReader ? [] : this.database.read('list_harvests', {}, z.array(z.custom<HarvestRecord>()));
  }

  close(): Promise<void> {
    return this.database.connection.close();
  }

  #writeAll<Item>(name: string, argument: string, batches: Item[][]): Promise<void> {
    return this.database.inBatches(name, batches, (batch) => this.database.write(name, { [argument]: batch }));
  }
}
