import { randomUUID } from 'node:crypto';
import { contentHashOf, type EarlierVersion, type Entry, isSameText, versionOf } from '../model/entry.ts';
import type { StoreFile } from './sqlite-file.ts';
import { ENTRY_COLUMNS, type EntryRow, fromRow, toRow } from './sqlite-rows.ts';
import type { EntryChanges, EntryQuery, EntryStore, FileLink, SavedEntry } from './store.ts';

/** Learned entries and their history in the local store. */
export class SqliteEntries implements EntryStore {
  readonly #file: StoreFile;

  constructor(file: StoreFile) {
    this.#file = file;
  }

  async add(entry: Entry): Promise<SavedEntry> {
    return this.#file.write(() => {
      const same = this.#sameAs(entry);
      if (same) return { entry: same, duplicate: true };
      return this.#put(this.#where('id', entry.id) ? { ...entry, id: randomUUID() } : entry);
    });
  }

  async replace(entry: Entry): Promise<SavedEntry | undefined> {
    return this.#file.write(() => {
      const old = this.#where('id', entry.id);
      if (!old) return undefined;
      const same = this.#sameAs(entry);
      if (same && (same.id !== old.id || isSameText(old, entry))) return { entry: same, duplicate: true };
      const history = [...old.history, versionOf(old)];
      return this.#put({ ...entry, created_at: old.created_at, usage_count: old.usage_count, history });
    });
  }

  async setHistory(entry: Entry, history: EarlierVersion[], retiring?: Entry): Promise<boolean> {
    return this.#file.write((database) => {
      const isUnchanged = (read: Entry): boolean => {
        const held = this.#where('id', read.id);
        return held !== undefined && isSameText(held, read);
      };
      if (!isUnchanged(entry) || (retiring && !isUnchanged(retiring))) return false;
      database.run('UPDATE knowledge_entries SET history = ? WHERE id = ?', JSON.stringify(history), entry.id);
      this.#recordWrite({ ...entry, history });
      if (retiring) this.#delete(retiring.id);
      return true;
    });
  }

  async remove(id: string): Promise<Entry | undefined> {
    return this.#file.write(() => {
      const entry = this.#where('id', id);
      if (entry) this.#delete(id);
      return entry;
    });
  }

  async successorOf(id: string): Promise<Entry | undefined> {
    return this.#file.read((database) => {
      const row = database.get<{ successor: string }>('SELECT successor FROM retired_entries WHERE id = ?', id);
      return row && this.#where('id', row.successor);
    });
  }

  async fileLinkAt(place: string): Promise<FileLink | undefined> {
    const sql = 'SELECT place, id, text_hash AS textHash, updated_at AS updatedAt FROM notes WHERE place = ?';
    return this.#file.read((database) => database.get<FileLink>(sql, place));
  }

  async linkFile({ place, id, textHash, updatedAt }: FileLink): Promise<void> {
    this.#file.write((database) =>
      database.run('INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?)', place, id, textHash, updatedAt),
    );
  }

  async get(id: string): Promise<Entry | undefined> {
    return this.#file.read(() => this.#where('id', id));
  }

  async list({
    offset = 0,
    limit = -1,
    containing = '',
    changedBefore = '',
  }: EntryQuery = {}): Promise<{ total: number; entries: Entry[] }> {
    const matching = `FROM knowledge_entries WHERE (?1 = '' OR updated_at < ?1) AND (?2 = '' OR instr(lower(title), lower(?2)) OR instr(lower(content), lower(?2)))`;
    return this.#file.read((database) => ({
      total:
        database.get<{ total: number }>(`SELECT count(*) AS total ${matching}`, changedBefore, containing)?.total ?? 0,
      entries: database
        .all<EntryRow>(
          `SELECT ${ENTRY_COLUMNS} ${matching} ORDER BY updated_at DESC, id LIMIT ?3 OFFSET ?4`,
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
          entries: database.all<EntryRow>(`SELECT ${ENTRY_COLUMNS} FROM knowledge_entries`).map(fromRow),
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

  /** Only inside a write. */
  #sameAs(entry: Entry): Entry | undefined {
    const { database } = this.#file;
    if (database.run("DELETE FROM pending WHERE task = 'hash entries'") > 0) {
      for (const held of database.all<EntryRow>(`SELECT ${ENTRY_COLUMNS} FROM knowledge_entries`))
        database.run(
          'UPDATE OR IGNORE knowledge_entries SET content_hash = ? WHERE id = ?',
          contentHashOf(held),
          held.id,
        );
    }
    return this.#where('content_hash', contentHashOf(entry));
  }

  #where(column: 'id' | 'content_hash', value: string): Entry | undefined {
    const row = this.#file.database.get<EntryRow>(
      `SELECT ${ENTRY_COLUMNS} FROM knowledge_entries WHERE ${column} = ?`,
      value,
    );
    return row && fromRow(row);
  }

  #put(entry: Entry): SavedEntry {
    const row = toRow(entry);
    const values = (ENTRY_COLUMNS.split(', ') as (keyof EntryRow)[]).map((column) => row[column]);
    const sql = `INSERT OR REPLACE INTO knowledge_entries (${ENTRY_COLUMNS}, content_hash) VALUES (${'?, '.repeat(values.length)}?)`;
    this.#file.database.run(sql, ...values, contentHashOf(entry));
    this.#recordWrite(entry);
    return { entry, duplicate: false };
  }

  #delete(id: string): void {
    this.#file.database.run('DELETE FROM knowledge_entries WHERE id = ?', id);
    this.#recordChange(id);
  }

  #recordWrite({ id, history }: Entry): void {
    for (const retired of history.flatMap((version) => version.id ?? []))
      this.#file.database.run('INSERT OR REPLACE INTO retired_entries VALUES (?, ?)', retired, id);
    this.#recordChange(id);
  }

  #recordChange(id: string): void {
    this.#file.database.run('INSERT INTO entry_changes (id, mark) VALUES (?, hex(randomblob(6)))', id);
  }
}
