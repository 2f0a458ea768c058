import { fingerprint } from '../../platform/hash.ts';

/** What an author says. The names are those of the export format and of the store's columns. */
export interface EntryText {
  title: string;
  content: string;
  category: string;
  /** Claimed, like `verified`: nobody has checked either. */
  source: string | null;
  source_url: string | null;
  mendix_version: string | null;
  tags: string[];
  verified: boolean;
}

/** What an entry said until it was replaced. */
export interface EarlierVersion extends EntryText {
  updated_at: string;
  /** Present when this was an entry of its own, which was retired in favour of the one that holds it. */
  id?: string;
}

/** Something that a team has learned. */
export interface Entry extends EntryText {
  id: string;
  quality_score: number;
  created_at: string;
  updated_at: string;
  usage_count: number;
  /** Oldest first. */
  history: EarlierVersion[];
}

export const EMPTY_TEXT: EntryText = {
  title: '',
  content: '',
  category: 'general',
  source: null,
  source_url: null,
  mendix_version: null,
  tags: [],
  verified: false,
};

export function textOf(entry: EntryText): EntryText {
  const { title, content, category, source, source_url, mendix_version, tags, verified } = entry;
  return { title, content, category, source, source_url, mendix_version, tags, verified };
}

export function versionOf(entry: EntryText & { updated_at: string }): EarlierVersion {
  return { ...textOf(entry), updated_at: entry.updated_at };
}

export function isSameText(a: EntryText, b: EntryText): boolean {
  return JSON.stringify(textOf(a)) === JSON.stringify(textOf(b));
}

/** `base` with the fields that `changes` states. A blank text clears a field. */
export function withChanges(base: EntryText, changes: Partial<EntryText>): EntryText {
  const optional = (field: 'category' | 'source' | 'source_url' | 'mendix_version'): string | null => {
    const value = changes[field] ?? base[field];
    return value?.trim() ? value : null;
  };
  return {
    title: changes.title ?? base.title,
    content: changes.content ?? base.content,
    category: optional('category') ?? EMPTY_TEXT.category,
    source: optional('source'),
    source_url: optional('source_url'),
    mendix_version: optional('mendix_version'),
    tags: changes.tags ?? base.tags,
    verified: changes.verified ?? base.verified,
  };
}

/** Quotes, backticks or indentation: spacing may be part of what the text says. */
const HAS_CODE = /['"`]|\n[ \t]/;
/** Three letters or more, and no date pattern such as `YYYY`. */
const PLAIN_WORD = /^(?!(.)\1\1)\p{L}{3,}$/u;

/**
 * The same for two entries that state one fact for one Mendix version. Case and punctuation count, as they tell
 * `yyyy-mm-dd` from `yyyy-MM-dd`: a duplicate that is missed costs little, and a false one loses a fact. Stores keep
 * this hash, so a change to it needs a migration.
 */
export function contentHashOf(entry: Pick<EntryText, 'title' | 'content' | 'mendix_version'>): string {
  const title = withoutClosingMark(entry.title)
    .split(/\s+/)
    .map((word) => (PLAIN_WORD.test(word) ? word.toLowerCase() : word));
  const content = withoutClosingMark(entry.content);
  const parts = HAS_CODE.test(content) ? content.split('\n').map((line) => line.trimEnd()) : content.split(/\s+/);
  const version = (entry.mendix_version ?? '').toLowerCase().replace(/mendix|\s/g, '');
  return fingerprint(JSON.stringify([title, parts, version]).normalize('NFC'));
}

function withoutClosingMark(text: string): string {
  return text.trim().replace(/(?<=[\p{L}\p{N}])[.!?]$/u, '');
}
