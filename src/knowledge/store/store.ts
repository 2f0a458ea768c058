import type { WorkLease } from '../../platform/lease.ts';
import type { EarlierVersion, Entry } from '../model/entry.ts';
import type { HarvestRecord } from '../model/harvest-report.ts';
import type { PageHead, StoredPage } from '../model/page.ts';
import type { AnswerQuality } from '../model/quality.ts';

export interface SavedEntry {
  entry: Entry;
  /** Nothing was written: `entry` is one that says the same. */
  duplicate: boolean;
}

export interface EntryQuery {
  offset?: number;
  limit?: number;
  /** Text in the title or the content. */
  containing?: string;
  changedBefore?: string;
}

export interface EntryChanges {
  /** Pass it next time. It stays the same while nothing changes. */
  cursor: string;
  /** The cursor given was absent or not this store's, so `entries` is all of them. */
  whole: boolean;
  entries: Entry[];
  removed: string[];
}

/** Ties a file to the entry that was last learned from it. */
export interface FileLink {
  place: string;
  id: string;
  /** Of what the file said then. */
  textHash: string;
  /** The entry's `updated_at` then. */
  updatedAt: string;
}

export interface EntryStore {
  /** An entry whose id is taken gets a new one. */
  add(entry: Entry): Promise<SavedEntry>;
  /** Puts new text under an existing id, and the old text in its history. Undefined when there is no such entry. */
  replace(entry: Entry): Promise<SavedEntry | undefined>;
  /** Also removes `retiring`, in the same transaction. False, with nothing written, if either's text has changed since it was read. */
  setHistory(entry: Entry, history: EarlierVersion[], retiring?: Entry): Promise<boolean>;
  remove(id: string): Promise<Entry | undefined>;
  get(id: string): Promise<Entry | undefined>;
  /** The entry whose history holds a retired one. */
  successorOf(id: string): Promise<Entry | undefined>;
  fileLinkAt(place: string): Promise<FileLink | undefined>;
  /** Of two files that say the same, only the last is linked, so that an edit of the other does not take its entry. */
  linkFile(link: FileLink): Promise<void>;
  /** The most recently changed first. */
  list(query?: EntryQuery): Promise<{ total: number; entries: Entry[] }>;
  changesSince(cursor: string | undefined): Promise<EntryChanges>;
}

export interface AskedQuestion {
  at: string;
  /** Masked. Questions with the same words have the same key. Null when questions are not kept. */
  question: { key: string; text: string } | null;
  /** Null for a gap that was reported, not searched for. */
  quality: AnswerQuality | null;
  ms: number;
  /** Set when the answer shows a gap in the knowledge. */
  gap: 'open' | null;
  major: number | null;
  /** The learned entries in the answer. */
  entryIds: string[];
}

/** Two significant digits keep a day to a few hundred rows, however many questions it has. */
export const coarseMs = (ms: number): number => Number(ms.toPrecision(2));

export interface Call {
  at: string;
  command: string;
  failed: boolean;
  ms: number;
}

export interface CallTotals {
  command: string;
  count: number;
  failures: number;
  ms: number;
}

export interface UsageSummary {
  answers: { day: string; quality: AnswerQuality; ms: number; count: number }[];
  calls: CallTotals[];
  topQuestions: { question: string; count: number }[];
}

export interface KnowledgeGap {
  key: string;
  question: string;
  major: number | null;
  count: number;
  /** Someone said so, whatever search makes of the question. */
  reported: boolean;
  lastAskedAt: string;
}

export interface StoredQuestion {
  key: string;
  question: string;
}

export interface UsageStore {
  record(questions: AskedQuestion[], calls: Call[]): Promise<void>;
  expire(before: { textsBefore: string; countsBefore: string }): Promise<void>;
  summary(firstDay: string): Promise<UsageSummary>;
  /** The questions that have missed, most missed first. */
  gaps(most: number): Promise<KnowledgeGap[]>;
  questions(): Promise<StoredQuestion[]>;
  removeQuestions(keys: string[]): Promise<void>;
}

/** What must not be lost. No entry or page is ever half written. */
export interface KnowledgeStore {
  readonly kind: string;
  readonly entries: EntryStore;
  readonly usage: UsageStore;
  /** Differs after any change to the pages' content, and between stores. */
  revision(): Promise<string>;
  pageHeads(): Promise<PageHead[]>;
  pages(urls: string[]): Promise<StoredPage[]>;
  savePages(pages: StoredPage[]): Promise<void>;
  /** Notes where unchanged pages were last seen. */
  updateOrigins(pages: Pick<PageHead, 'url' | 'origin' | 'crawl'>[]): Promise<void>;
  removePages(urls: string[]): Promise<void>;
  recordHarvest(record: HarvestRecord): Promise<void>;
  /** The last hundred, newest first. */
  harvests(): Promise<HarvestRecord[]>;
  readonly harvestLease: WorkLease;
  /** Present when replicas on other machines share the store. */
  readonly team?: {
    /** Names the database, without any secret. */
    address: string;
    /** Why nothing can be written, if that is so. */
    readonly readOnly: string | undefined;
    /** Brings `readOnly` up to date. */
    refresh(): Promise<void>;
    /** Undefined while it is read-only. */
    lease(name: string): WorkLease | undefined;
  };
  /** Present when the store is a file on this machine. */
  readonly file?: {
    /** Puts all that is written into the one file, so that a copy of it is a backup even after a kill. */
    flush(): void;
    /** As `flush`, and empties the log, but gives way at once to another process. */
    checkpoint(): void;
    /** Leaves nothing that was deleted in the file or its log. */
    scrub(): void;
    /** What is damaged, with the fix; undefined when nothing is. The finding may be a minute old. */
    damage(): string | undefined;
  };
  close(): Promise<void>;
}
