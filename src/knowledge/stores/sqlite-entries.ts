import { randomUUID } from 'node:crypto';
import { contentHashOf, type Entry, textOf } from '../learning/entry.ts';
import type { StoreFile } from './sqlite-file.ts';
import type { EntryChanges, EntryQuery, EntryStore, SavedEntry } from './store.ts';

const COLUMNS =
  'id, title, content, category, source, source_url, mendix_version, tags, verified, quality_score, created_at, updated_at, usage_count, history';

type Row = Omit<Entry, 'tags' | 'history' | 'verified'> & { tags: string; history: string; verified: number };

const fromRow = (row: Row): Entry => ({
  ...row,
  tags: JSON.parse(row.tags),
  history: JSON.parse(row.history),
  verified: row.verified === 1,
});

export class SqliteEntries implements EntryStore {
  readonly #file: StoreFile;

  constructor(file: StoreFile) {
    this.#file = file;
  }

  async add(entry: Entry): Promise<SavedEntry> {
    return this.#file.write(() => {
      const same = this.#where('content_hash', contentHashOf(entry));
      if (same) return { entry: same, duplicate: true };
      return this.#put(this.#where('id', entry.id) ? { ...entry, id: randomUUID() } : entry);
    });
  }

  async replace(entry: Entry): Promise<SavedEntry | undefined> {
    return this.#file.write(() => {
      const old = this.#where('id', entry.id);
      if (!old) return undefined;
      const same = this.#where('content_hash', contentHashOf(entry));
      const isUnchanged = JSON.stringify(textOf(old)) === JSON.stringify(textOf(entry));
      if (same && (same.id !== old.id || isUnchanged)) return { entry: same, duplicate: true };
      const history = [...old.history, { ...textOf(old), updated_at: old.updated_at }];
      return this.#put({ ...entry, created_at: old.created_at, usage_count: old.usage_count, history });
    });
  }

  async remove(id: string): Promise<Entry | undefined> {
    return this.#file.write((database) => {
      const entry = this.#where('id', id);
      if (database.run('DELETE FROM knowledge_entries WHERE id = ?', id) > 0) this.#noteChange(id);
      return entry;
    });
  }

  async get(id: string): Promise<Entry | undefined> {
    return this.#file.read(() => this.#where('id', id));
  }

  async list({
    offset = 0,
    limit = -1,
    containing = '',
    changedBefore = '9',
  }: EntryQuery = {}): Promise<{ total: number; entries: Entry[] }> {
    const matching = `FROM knowledge_entries WHERE updated_at < ?1 AND (?2 = '' OR instr(lower(title), lower(?2)) OR instr(lower(content), lower(?2)))`;
    return this.#file.read((database) => ({
      total:
        database.get<{ total: number }>(`SELECT count(*) AS total ${matching}`, changedBefore, containing)?.total ?? 0,
      entries: database
        .all<Row>(
          `SELECT ${COLUMNS} ${matching} ORDER BY updated_at DESC, id LIMIT ?3 OFFSET ?4`,
          changedBefore,
          containing,
          limit,
          offset,
        )
        .map(fromRow),
    }));
  }

  /** A cursor names a change by its number and its random mark, which a restored or another store will not have. */
  async changesSince(cursor: string | undefined): Promise<EntryChanges> {
    return this.#file.read((database) => {
      const now =
        database.get<{ cursor: string }>(
          "SELECT number || ' ' || mark AS cursor FROM entry_changes ORDER BY number DESC",
        )?.cursor ?? '0';
      if (cursor === now) return { cursor, whole: false, entries: [], removed: [] };
      const [number = '', mark = ''] = cursor?.split(' ') ?? [];
      const whole =
        cursor !== '0' && !database.get('SELECT 1 FROM entry_changes WHERE number = ? AND mark = ?', number, mark);
      if (whole)
        return {
          cursor: now,
          whole,
          entries: database.all<Row>(`SELECT ${COLUMNS} FROM knowledge_entries`).map(fromRow),
          removed: [],
        };
      const ids = database
        .all<{ id: string }>('SELECT DISTINCT id FROM entry_changes WHERE number > ?', Number(number))
        .map(({ id }) => id);
      const found = ids.map((id) => this.#where('id', id));
      return {
        cursor: now,
        whole,
        entries: found.flatMap((entry) => entry ?? []),
        removed: ids.filter((_, at) => !found[at]),
      };
    });
  }

  #where(column: 'id' | 'content_hash', value: string): Entry | undefined {
    const row = this.#file.database.get<Row>(`SELECT ${COLUMNS} FROM knowledge_entries WHERE ${column} = ?`, value);
    return row && fromRow(row);
  }

  #put(entry: Entry): SavedEntry {
    const row = {
      ...entry,
      tags: JSON.stringify(entry.tags),
      history: JSON.stringify(entry.history),
      verified: Number(entry.verified),
    };
    const values = (COLUMNS.split(', ') as (keyof Row)[]).map((column) => row[column]);
    const sql = `INSERT OR REPLACE INTO knowledge_entries (${COLUMNS}, content_hash) VALUES (${'?, '.repeat(values.length)}?)`;
    this.#file.database.run(sql, ...values, contentHashOf(entry));
    this.#noteChange(entry.id);
    return { entry, duplicate: false };
  }

  #noteChange(id: string): void {
    this.#file.database.run('INSERT INTO entry_changes (id, mark) VALUES (?, hex(randomblob(6)))', id);
  }
}
