import { batchesOf } from '../platform/batches.ts';
import { messageOf } from '../platform/errors.ts';
import { log } from '../platform/log.ts';
import { DamagedCacheError, openCache } from '../platform/shared-database.ts';
import type { Database } from '../platform/sqlite.ts';
import { analyze, type PassageTexts } from './analyzer.ts';
import { emptyTables, recoverCache } from './cache-recovery.ts';
import { Corpus, type Document } from './corpus.ts';
import { MOST_PASSAGES } from './postings.ts';
import { type DocumentRecord, decodeSegment, encodeSegment, mergeSegments, type Segment } from './segment.ts';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS segments (id INTEGER PRIMARY KEY AUTOINCREMENT, data BLOB NOT NULL);
  CREATE TABLE IF NOT EXISTS passages (row INTEGER PRIMARY KEY, data TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS checkpoints (source TEXT PRIMARY KEY, position TEXT NOT NULL);`;

/** Passages in one write. More would hold up a server's replies and take memory for little gain. */
export const SEGMENT_PASSAGES = 6000;
const MOST_SMALL_SEGMENTS = 16;

/** The checkpoint of a source of which only a part is indexed. */
export const UNFINISHED = '';

/** For each source that a write concerns, how far the index has followed it, in the source's own terms. */
export type Checkpoints = Record<string, string>;

export interface NewDocument<Meta, Passage> {
  key: string;
  /** Changes whenever the document has to be indexed again. */
  fingerprint: string;
  meta: Meta;
  passages: (PassageTexts & { passage: Passage })[];
}

/**
 * Documents and their passages in one SQLite file that several processes share. It is a log of segments: a write
 * appends one, and a reader replays those it has not seen, so a change costs the same however large the index is.
 */
export class PassageIndex<Meta, Passage> {
  readonly #path: string;
  #database: Database;
  #segments = new Map<number, Segment<Meta>>();
  #corpus = new Corpus<Meta>();

  constructor(path: string) {
    this.#path = path;
    this.#database = openCache(path, SCHEMA);
  }

  /** Runs `work` on the newest state of the index, which no write disturbs meanwhile. */
  read<Result>(work: (corpus: Corpus<Meta>) => Result): Result {
    return this.#discardingDamage(() => this.#database.read(() => work(this.#replayNewSegments())));
  }

  /** Only inside `read`. */
  passage(document: Document<Meta>, ordinal: number): Passage {
    const row = this.#database.get<{ data: string }>(
      'SELECT data FROM passages WHERE row = ?',
      document.firstRow + ordinal,
    );
    try {
      return JSON.parse(row?.data ?? '');
    } catch {
      throw new DamagedCacheError('A passage is missing or unreadable');
    }
  }

  /** How far the index has followed a source; undefined if nothing of it was ever written. */
  checkpoint(source: string): string | undefined {
    const sql = 'SELECT position FROM checkpoints WHERE source = ?';
    return this.#discardingDamage(() => this.#database.get<{ position: string }>(sql, source)?.position);
  }

  /**
   * Adds or replaces documents, removes others and moves the checkpoints, in one transaction: whichever process writes
   * last leaves checkpoints that are true of its write.
   */
  write(documents: NewDocument<Meta, Passage>[], removed: string[] = [], checkpoints: Checkpoints = {}): void {
    const batches = documents.length + removed.length > 0 ? inSegments(documents) : [];
    const analyzed = batches.map((batch) => ({ batch, analysis: analyze(batch.flatMap(({ passages }) => passages)) }));
    this.#change((corpus) => {
      for (const key of [...removed, ...documents.map(({ key }) => key)]) this.#deletePassages(corpus.byKey.get(key));
      for (const [index, { batch, analysis }] of analyzed.entries())
        this.#insert({ ...analysis, documents: this.#insertPassages(batch), removed: index === 0 ? removed : [] });
      for (const [source, position] of Object.entries(checkpoints))
        this.#database.run('INSERT OR REPLACE INTO checkpoints VALUES (?, ?)', source, position);
    });
    this.#compact();
  }

  /** Leaves nothing of removed documents in the file or its log. A plain removal only hides a document until a merge. */
  purge(keys: string[]): void {
    const removed = new Set(keys);
    this.#change((corpus) => {
      const from = [...this.#segments.values()].findIndex(({ documents }) =>
        documents.some(({ key }) => removed.has(key)),
      );
      if (from >= 0) this.#mergeFrom(from, corpus);
    });
    if (!this.#discardingDamage(() => this.#database.scrub()))
      log('warn', `Removed text may remain in ${this.#path} or its log: another process is using it.`);
  }

  /** Empties the index in place, as other processes may have it open, and gives the room back. */
  clear(): void {
    this.#discardingDamage(() => emptyTables(this.#database, ['segments', 'passages', 'checkpoints']));
  }

  close(): void {
    this.#database.close();
  }

  #change(work: (corpus: Corpus<Meta>) => void): void {
    this.#discardingDamage(() => this.#database.write(() => work(this.#replayNewSegments())));
  }

  /** Damage, or a file that takes no more writes, empties the index and is thrown on, so that the owner can fill it and try again. */
  #discardingDamage<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      const emptied = recoverCache(this.#database, this.#path, SCHEMA, error);
      if (!emptied) throw error;
      this.#database = emptied;
      this.#segments = new Map();
      this.#corpus = new Corpus();
      throw new DamagedCacheError(messageOf(error), { cause: error });
    }
  }

  #replayNewSegments(): Corpus<Meta> {
    const ids = this.#database.all<{ id: number }>('SELECT id FROM segments ORDER BY id').map(({ id }) => id);
    const known = this.#segments;
    if (![...known.keys()].every((id, place) => ids[place] === id)) {
      this.#segments = new Map();
      this.#corpus = new Corpus();
    }
    for (const id of ids.slice(this.#segments.size)) {
      const segment = known.get(id) ?? this.#load(id);
      this.#segments.set(id, segment);
      this.#corpus.append(segment);
    }
    return this.#corpus;
  }

  #load(id: number): Segment<Meta> {
    const row = this.#database.get<{ data: Uint8Array }>('SELECT data FROM segments WHERE id = ?', id);
    return decodeSegment(row?.data ?? new Uint8Array());
  }

  #insert(segment: Segment<Meta>): void {
    this.#database.run('INSERT INTO segments (data) VALUES (?)', encodeSegment(segment));
  }

  #deletePassages(document: Document<Meta> | undefined): void {
    if (!document) return;
    this.#database.run('DELETE FROM passages WHERE row >= ?1 AND row < ?1 + ?2', document.firstRow, document.count);
  }

  #insertPassages(documents: NewDocument<Meta, Passage>[]): DocumentRecord<Meta>[] {
    let row = (this.#database.get<{ last: number | null }>('SELECT max(row) AS last FROM passages')?.last ?? 0) + 1;
    return documents.map(({ key, fingerprint, meta, passages }) => {
      const firstRow = row;
      for (const { passage } of passages)
        this.#database.run('INSERT INTO passages VALUES (?, ?)', row++, JSON.stringify(passage));
      return { key, fingerprint, meta, firstRow, count: passages.length };
    });
  }

  /** Merges the small segments at the end once there are many, and all segments once a third of the passages are gone. */
  #compact(): void {
    this.#change((corpus) => {
      const all = [...this.#segments];
      const wasteful = corpus.size - corpus.passageCount > Math.max(SEGMENT_PASSAGES, corpus.size / 3);
      const from = wasteful ? 0 : all.findLastIndex(([, { lengths }]) => lengths.length >= SEGMENT_PASSAGES / 4) + 1;
      if (wasteful || all.length - from > MOST_SMALL_SEGMENTS) this.#mergeFrom(from, corpus);
    });
  }

  /** Only inside `#change`. */
  #mergeFrom(from: number, corpus: Corpus<Meta>): void {
    const all = [...this.#segments];
    const merging = all.slice(from).map(([, segment]) => segment);
    const newest = new Map(
      merging.flatMap(({ documents }) => documents.map((record) => [record.key, record] as const)),
    );
    const isLive = (record: DocumentRecord<Meta>): boolean =>
      newest.get(record.key) === record && corpus.byKey.has(record.key);
    const gone = from === 0 ? [] : merging.flatMap(({ removed }) => removed).filter((key) => !corpus.byKey.has(key));
    this.#database.run('DELETE FROM segments WHERE id >= ?', all[from]?.[0] ?? 0);
    const liveCount = ({ documents }: Segment<Meta>): number =>
      documents.filter(isLive).reduce((sum, { count }) => sum + count, 0);
    for (const batch of inBatches(merging, liveCount, 2 * SEGMENT_PASSAGES))
      this.#insert(mergeSegments(batch, isLive, [...new Set(gone)]));
  }
}

function inSegments<Meta, Passage>(documents: NewDocument<Meta, Passage>[]): NewDocument<Meta, Passage>[][] {
  return inBatches(documents.map(withinLimit), ({ passages }) => passages.length, MOST_PASSAGES);
}

function withinLimit<Meta, Passage>(document: NewDocument<Meta, Passage>): NewDocument<Meta, Passage> {
  if (document.passages.length <= MOST_PASSAGES) return document;
  log('warn', `Only the first ${MOST_PASSAGES} passages of ${document.key} are indexed.`);
  return { ...document, passages: document.passages.slice(0, MOST_PASSAGES) };
}

/** At least one batch, each no larger than `most` unless a single item is. */
function inBatches<Item>(items: Item[], sizeOf: (item: Item) => number, most: number): Item[][] {
  return items.length === 0 ? [[]] : batchesOf(items, items.length, { weight: most, of: sizeOf });
}
