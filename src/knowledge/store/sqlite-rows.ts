import { DamagedRowError, Database, isDamaged } from '../../platform/sqlite.ts';
import type { Entry } from '../model/entry.ts';

export const ENTRY_COLUMNS =
  'id, title, content, category, source, source_url, mendix_version, tags, verified, quality_score, created_at, updated_at, usage_count, history';

/** How far to look for rows when the damage hides where they end. */
const BLIND_SEARCH_ROWS = 50_000;

export type EntryRow = Omit<Entry, 'tags' | 'history' | 'verified'> & {
  tags: string;
  history: string;
  verified: number;
};

export interface Salvage {
  entries: Entry[];
  /** How many there were, if that can still be told. */
  total: number | undefined;
}

export function toRow(entry: Entry): EntryRow {
  const { tags, history, verified } = entry;
  return { ...entry, tags: JSON.stringify(tags), history: JSON.stringify(history), verified: Number(verified) };
}

/** SQLite does not notice zeros in the last page of a long row. The history stands last, and is then no JSON. */
export function fromRow(row: EntryRow): Entry {
  try {
    return { ...row, tags: JSON.parse(row.tags), history: JSON.parse(row.history), verified: row.verified === 1 };
  } catch {
    throw new DamagedRowError(`the entry ${row.id} is damaged`);
  }
}

/** What can be read of a damaged store, even of one that does not open. Nothing is written to it. */
export function salvageStore(path: string): Salvage {
  const database = new Database(path);
  try {
    // SQLite then reads a file that is shorter than its header says.
    database.exec('PRAGMA writable_schema = ON');
    return salvageEntries(database);
  } finally {
    database.close();
  }
}

/** Reads each entry by itself and through no index, so that a damaged page costs only the entries that it holds. */
function salvageEntries(database: Database): Salvage {
  const attempt = <Result>(read: () => Result): Result | undefined => {
    try {
      return read();
    } catch (error) {
      if (isDamaged(error)) return undefined;
      throw error;
    }
  };
  const count = (sql: string): number | undefined => attempt(() => database.get<{ n: number }>(sql)?.n);
  // Each write adds a change, so no entry's rowid is above the last change's number.
  const lastRow =
    count('SELECT max(rowid) AS n FROM knowledge_entries') ??
    count('SELECT max(number) AS n FROM entry_changes') ??
    BLIND_SEARCH_ROWS;
  const entries: Entry[] = [];
  for (let rowid = 1; rowid <= lastRow; rowid++) {
    attempt(() => {
      const row = database.get<EntryRow>(`SELECT ${ENTRY_COLUMNS} FROM knowledge_entries WHERE rowid = ?`, rowid);
      if (row) entries.push(fromRow(row));
    });
  }
  const total =
    count('SELECT count(*) AS n FROM knowledge_entries INDEXED BY entries_by_age') ??
    count('SELECT count(*) AS n FROM knowledge_entries NOT INDEXED');
  return { entries, total };
}
