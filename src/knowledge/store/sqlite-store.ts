import { Lease } from '../../platform/lease.ts';
import type { Database } from '../../platform/sqlite.ts';
import type { HarvestRecord } from '../model/harvest-report.ts';
import type { PageHead, StoredPage } from '../model/page.ts';
import { SqliteEntries } from './sqlite-entries.ts';
import { StoreFile } from './sqlite-file.ts';
import { SqliteUsage } from './sqlite-usage.ts';
import type { EntryStore, KnowledgeStore, UsageStore } from './store.ts';

const HEAD_COLUMNS = 'url, origin, hash, title, description, tags, version, links, crawl';
const KEPT_HARVESTS = 100;

type JsonColumn = 'tags' | 'links' | 'crawl';
type Row<Page> = Omit<Page, JsonColumn> & Record<JsonColumn, string>;

function fromRow<Stored extends Row<PageHead>>(row: Stored): Omit<Stored, JsonColumn> & Pick<PageHead, JsonColumn> {
  return { ...row, tags: JSON.parse(row.tags), links: JSON.parse(row.links), crawl: JSON.parse(row.crawl) };
}

/** The default store: pages, entries and use in `knowledge.db`. */
export class SqliteStore implements KnowledgeStore {
  readonly kind = 'sqlite';
  readonly entries: EntryStore;
  readonly usage: UsageStore;
  readonly harvestLease: Lease;
  readonly file: StoreFile;

  constructor(path: string) {
    this.file = new StoreFile(path);
    this.entries = new SqliteEntries(this.file);
    this.usage = new SqliteUsage(this.file);
    this.harvestLease = new Lease(this.file.database, 'harvest');
  }

  async revision(): Promise<string> {
    return this.file.read(
      (database) => database.get<{ revision: string }>('SELECT revision FROM state')?.revision ?? '',
    );
  }

  async pageHeads(): Promise<PageHead[]> {
    return this.file.read((database) =>
      database.all<Row<PageHead>>(`SELECT ${HEAD_COLUMNS} FROM pages ORDER BY url`).map(fromRow),
    );
  }

  async pages(urls: string[]): Promise<StoredPage[]> {
    const sql = `SELECT ${HEAD_COLUMNS}, markdown FROM pages WHERE url IN (SELECT value FROM json_each(?))`;
    return this.file.read((database) => database.all<Row<StoredPage>>(sql, JSON.stringify(urls)).map(fromRow));
  }

  async savePages(pages: StoredPage[]): Promise<void> {
    const sql = `INSERT OR REPLACE INTO pages (${HEAD_COLUMNS}, markdown) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
    const json = JSON.stringify;
    this.#changeContent((database) => {
      for (const { url, origin, hash, title, description, tags, version, links, crawl, markdown } of pages) {
        database.run(
          sql,
          url,
          origin,
          hash,
          title,
          description,
          json(tags),
          version,
          json(links),
          json(crawl),
          markdown,
        );
      }
    });
  }

  async updateOrigins(pages: Pick<PageHead, 'url' | 'origin' | 'crawl'>[]): Promise<void> {
    this.file.write((database) => {
      for (const { url, origin, crawl } of pages)
        database.run('UPDATE pages SET origin = ?, crawl = ? WHERE url = ?', origin, JSON.stringify(crawl), url);
    });
  }

  async removePages(urls: string[]): Promise<void> {
    this.#changeContent((database) => {
      for (const url of urls) database.run('DELETE FROM pages WHERE url = ?', url);
    });
  }

  async recordHarvest(record: HarvestRecord): Promise<void> {
    this.file.write((database) => {
      database.run('INSERT INTO harvests (record) VALUES (?)', JSON.stringify(record));
      database.run('DELETE FROM harvests WHERE id <= last_insert_rowid() - ?', KEPT_HARVESTS);
    });
  }

  async harvests(): Promise<HarvestRecord[]> {
    const rows = this.file.read((database) =>
      database.all<{ id: number; record: string }>('SELECT id, record FROM harvests ORDER BY id DESC'),
    );
    return rows.map(({ record }) => JSON.parse(record));
  }

  async close(): Promise<void> {
    this.file.database.close();
  }

  #changeContent(work: (database: Database) => void): void {
    this.file.write((database) => {
      work(database);
      database.run('UPDATE state SET revision = hex(randomblob(12))');
    });
  }
}
