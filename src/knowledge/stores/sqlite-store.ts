import { messageOf, UserError } from '../../platform/errors.ts';
import { LEASES_TABLE, Lease } from '../../platform/lease.ts';
import { openShared } from '../../platform/shared-database.ts';
import { type Database, isDamaged } from '../../platform/sqlite.ts';
import type { HarvestRecord, KnowledgeStore, PageHead, StoredPage } from './store.ts';

/** Format N is what the first N steps make. Add a step to change it; never edit one that was released. */
const MIGRATIONS = [
  `CREATE TABLE pages (
     url TEXT PRIMARY KEY, origin TEXT NOT NULL, hash TEXT NOT NULL, title TEXT NOT NULL, description TEXT NOT NULL,
     tags TEXT NOT NULL, version INTEGER, links TEXT NOT NULL, crawl TEXT NOT NULL, markdown TEXT NOT NULL
   );
   CREATE TABLE harvests (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
   CREATE TABLE state (id INTEGER PRIMARY KEY CHECK (id = 1), revision TEXT NOT NULL);
   INSERT INTO state VALUES (1, 'empty');
   ${LEASES_TABLE}`,
];

const HEAD_COLUMNS = 'url, origin, hash, title, description, tags, version, links, crawl';
const KEPT_HARVESTS = 100;

type Row<Page> = Omit<Page, 'tags' | 'links' | 'crawl'> & Record<'tags' | 'links' | 'crawl', string>;

export class SqliteStore implements KnowledgeStore {
  readonly harvestLease: Lease;
  readonly #path: string;
  readonly #database: Database;

  constructor(path: string) {
    this.#path = path;
    this.#database = this.#guarded(() => openShared(path, 'FULL'));
    try {
      this.#guarded(() => this.#migrate());
    } catch (error) {
      this.close();
      throw error;
    }
    this.harvestLease = new Lease(this.#database, 'harvest');
  }

  async revision(): Promise<string> {
    return this.#guarded(() => this.#database.get<{ revision: string }>('SELECT revision FROM state')?.revision ?? '');
  }

  async pageHeads(): Promise<PageHead[]> {
    return this.#guarded(() =>
      this.#database.all<Row<PageHead>>(`SELECT ${HEAD_COLUMNS} FROM pages ORDER BY url`).map(fromRow),
    );
  }

  async pages(urls: string[]): Promise<StoredPage[]> {
    const sql = `SELECT ${HEAD_COLUMNS}, markdown FROM pages WHERE url IN (SELECT value FROM json_each(?))`;
    return this.#guarded(() => this.#database.all<Row<StoredPage>>(sql, JSON.stringify(urls)).map(fromRow));
  }

  async savePages(pages: StoredPage[]): Promise<void> {
    const sql = `INSERT OR REPLACE INTO pages (${HEAD_COLUMNS}, markdown) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
    this.#changeContent(() => {
      for (const { url, origin, hash, title, description, tags, version, links, crawl, markdown } of pages) {
        const asJson = JSON.stringify;
        this.#database.run(
          sql,
          url,
          origin,
          hash,
          title,
          description,
          asJson(tags),
          version,
          asJson(links),
          asJson(crawl),
          markdown,
        );
      }
    });
  }

  async updateOrigins(pages: Pick<PageHead, 'url' | 'origin' | 'crawl'>[]): Promise<void> {
    this.#write(() => {
      for (const { url, origin, crawl } of pages) {
        this.#database.run('UPDATE pages SET origin = ?, crawl = ? WHERE url = ?', origin, JSON.stringify(crawl), url);
      }
    });
  }

  async removePages(urls: string[]): Promise<void> {
    this.#changeContent(() => {
      for (const url of urls) this.#database.run('DELETE FROM pages WHERE url = ?', url);
    });
  }

  async recordHarvest(record: HarvestRecord): Promise<void> {
    this.#write(() => {
      this.#database.run('INSERT INTO harvests (record) VALUES (?)', JSON.stringify(record));
      this.#database.run('DELETE FROM harvests WHERE id <= last_insert_rowid() - ?', KEPT_HARVESTS);
    });
  }

  async lastHarvest(): Promise<HarvestRecord | undefined> {
    const row = this.#guarded(() =>
      this.#database.get<{ record: string }>('SELECT record FROM harvests ORDER BY id DESC'),
    );
    return row && JSON.parse(row.record);
  }

  close(): void {
    this.#database.close();
  }

  #migrate(): void {
    const format = (): number => this.#database.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    if (format() > MIGRATIONS.length) {
      throw new UserError(
        `The store ${this.#path} has format ${format()}, and this mxpert reads up to format ${MIGRATIONS.length}. ` +
          'Upgrade mxpert, or set MXPERT_HOME to another folder.',
      );
    }
    if (format() === MIGRATIONS.length) return;
    this.#database.write(() => {
      for (let step = format(); step < MIGRATIONS.length; step++) {
        this.#database.exec(`${MIGRATIONS[step]}; PRAGMA user_version = ${step + 1}`);
      }
    });
  }

  #changeContent(work: () => void): void {
    this.#write(() => {
      work();
      this.#database.run('UPDATE state SET revision = hex(randomblob(12))');
    });
  }

  #write(work: () => void): void {
    this.#guarded(() => this.#database.write(work));
  }

  #guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof UserError) throw error;
      const fix = isDamaged(error)
        ? 'It is left as it is. Restore it from a backup, or move it away and harvest again.'
        : 'Check that its folder can be written and that the disk has room, or set MXPERT_HOME to another folder.';
      throw new UserError(`The store ${this.#path} cannot be used: ${messageOf(error)}. ${fix}`, { cause: error });
    }
  }
}

function fromRow<Stored extends Row<PageHead>>(
  row: Stored,
): Omit<Stored, 'tags' | 'links' | 'crawl'> & Pick<PageHead, 'tags' | 'links' | 'crawl'> {
  return { ...row, tags: JSON.parse(row.tags), links: JSON.parse(row.links), crawl: JSON.parse(row.crawl) };
}
