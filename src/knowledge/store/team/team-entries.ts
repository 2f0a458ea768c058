import * as z from 'zod';
import { batchesOf } from '../../../platform/batches.ts';
import { contentHashOf, type EarlierVersion, type Entry } from '../../model/entry.ts';
import type { EntryChanges, EntryQuery, EntryStore, FileLink, SavedEntry } from '../store.ts';
import type { TeamDatabase } from './database.ts';

const ENTRIES_PER_READ = 200;

const text = {
  title: z.string(),
  content: z.string(),
  category: z.string(),
  source: z.string().nullable(),
  source_url: z.string().nullable(),
  mendix_version: z.string().nullable(),
  tags: z.array(z.string()),
  verified: z.boolean(),
};
/** Postgres knows years that JavaScript cannot read. */
const moment = z.iso.datetime().catch(new Date(0).toISOString());
/** Anyone with SQL can write a row, and one odd row must not stop the rest. */
const entryRow = z.object({
  id: z.string(),
  ...text,
  quality_score: z.number().catch(0),
  created_at: moment,
  updated_at: moment,
  usage_count: z.number().min(0).catch(0),
  history: z.array(z.object({ ...text, updated_at: moment, id: z.string().optional() })).catch([]),
});
const saved = z.object({ entry: entryRow, duplicate: z.boolean() });
const ids = z.array(z.string());
const listed = z.object({ total: z.number(), ids });
const changed = z.object({ cursor: z.string(), whole: z.boolean(), ids });
const unhashed = z.array(
  z.object({
    id: z.string(),
    changed_in: z.string(),
    title: text.title,
    content: text.content,
    mendix_version: text.mendix_version,
  }),
);
const noteLink = z.object({ place: z.string(), id: z.string(), textHash: z.string(), updatedAt: z.string() });

const isId = (id: string): boolean => z.guid().safeParse(id).success;

/** Learned entries in a team's database. */
export class TeamEntries implements EntryStore {
  readonly #database: TeamDatabase;

  constructor(database: TeamDatabase) {
    this.#database = database;
  }

  async add(entry: Entry): Promise<SavedEntry> {
    return saved.parse(await this.#save(entry, { replacing: false }));
  }

  async replace(entry: Entry): Promise<SavedEntry | undefined> {
    if (!isId(entry.id)) return undefined;
    return saved.nullable().parse(await this.#save(entry, { replacing: true })) ?? undefined;
  }

  async setHistory(entry: Entry, history: EarlierVersion[], retiring?: Entry): Promise<boolean> {
    const read = [entry, retiring ?? []].flat().map(({ id, title, content }) => ({ id, title, content }));
    return (
      (await this.#database.write('set_history', { id: entry.id, history, retiring: retiring?.id, read })) === true
    );
  }

  async remove(id: string): Promise<Entry | undefined> {
    if (!isId(id)) return undefined;
    return entryRow.nullable().parse(await this.#database.write('remove_entry', { id })) ?? undefined;
  }

  async get(id: string): Promise<Entry | undefined> {
    return isId(id) ? (await this.#getAll([id]))[0] : undefined;
  }

  /** This and the next two serve a write, so a read-only store refuses them as one. */
  async successorOf(id: string): Promise<Entry | undefined> {
    return (await this.#getAll(ids.parse(await this.#database.write('successor_of', { id }))))[0];
  }

  async fileLinkAt(place: string): Promise<FileLink | undefined> {
    return noteLink.nullable().parse(await this.#database.write('note_at', { place })) ?? undefined;
  }

  async linkFile(link: FileLink): Promise<void> {
    await this.#database.write('link_note', link);
  }

  async list(query: EntryQuery = {}): Promise<{ total: number; entries: Entry[] }> {
    const { total, ids } = await this.#database.read('list_entries', query, listed);
    return { total, entries: await this.#getAll(ids) };
  }

  /** The entries are read after the cursor, so they are at least as new; a later change comes again next time. */
  async changesSince(since: string | undefined): Promise<EntryChanges> {
    const priority = since === undefined ? 'background' : 'interactive';
    const { cursor, whole, ids } = await this.#database.read(
      'entry_changes_since',
      { cursor: since },
      changed,
      priority,
    );
    const entries = await this.#getAll(ids);
    const present = new Set(entries.map(({ id }) => id));
    return { cursor, whole, entries, removed: ids.filter((id) => !present.has(id)) };
  }

  async #getAll(wanted: string[]): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const ids of batchesOf(wanted, ENTRIES_PER_READ))
      entries.push(...(await this.#database.read('get_entries', { ids }, z.array(entryRow))));
    return entries;
  }

  async #save(entry: Entry, { replacing }: { replacing: boolean }): Promise<unknown> {
    await this.#hashRowsWrittenBySql();
    return this.#database.write('save_entry', { entry, replacing, hash: contentHashOf(entry) });
  }

  /** What makes two entries the same is decided here and not in SQL, so that it is one rule for every store. */
  async #hashRowsWrittenBySql(): Promise<void> {
    let rows: z.output<typeof unhashed> = [];
    do {
      const hashes = rows.map(({ id, changed_in, ...row }) => ({ id, changed_in, hash: contentHashOf(row) }));
      rows = unhashed.parse(await this.#database.write('hash_entries', { hashes, after: rows.at(-1)?.id }));
    } while (rows.length > 0);
  }
}
