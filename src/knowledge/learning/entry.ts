import * as z from 'zod';
import { UserError } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';

const ENTRY_LIMIT_BYTES = 200 * 1024;
export const MOST_ENTRIES_AT_ONCE = 1000;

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

function text(most: number): z.ZodType<string, string> {
  return z
    .string('It must be text.')
    .refine((value) => Buffer.byteLength(value) <= most, {
      error: `It is longer than the limit of ${most >= 10_240 ? `${most / 1024} KB` : `${most} bytes`}. Shorten it, or split the entry.`,
      abort: true,
    })
    .refine((value) => !value.includes('\0'), 'It holds a NUL character, which cannot be stored. Remove it.')
    .refine(
      (value) => !/\p{Surrogate}/u.test(value),
      'It holds half of a surrogate pair, which cannot be stored. Remove it.',
    );
}

const optional = (schema: z.ZodType<string, string>): z.ZodType<string | null> =>
  schema.nullish().transform((value) => (value?.trim() ? value : null));
const time = z.iso.datetime({ offset: true }).transform((value) => new Date(value).toISOString());

const entryText = z.object({
  title: text(1000).refine((title) => title.trim() !== '', 'It is empty. Say in a line what the entry is about.'),
  content: text(ENTRY_LIMIT_BYTES).refine(
    (content) => content.trim().length >= 10,
    'It is too short to help anyone. Write at least a sentence.',
  ),
  category: optional(text(200)).transform((category) => category ?? 'general'),
  source: optional(text(1000)),
  source_url: optional(
    text(2000).refine(
      (url) => /^\s*$|^https?:\/\/\S+$/i.test(url),
      'It must start with http:// or https://, and hold no space.',
    ),
  ),
  mendix_version: optional(text(100)),
  tags: z
    .array(text(200), 'It must be a list of texts.')
    .max(100)
    .nullish()
    .transform((tags) => tags ?? []),
  verified: z
    .boolean()
    .nullish()
    .transform((verified) => verified ?? false),
});

/** An entry as it is handed in. The last five fields are there when it comes from an export. */
const submission = entryText.extend({
  replaces: optional(text(100)),
  id: z.guid().toLowerCase().optional().catch(undefined),
  created_at: time.optional().catch(undefined),
  updated_at: time.optional().catch(undefined),
  usage_count: z.int32().min(0).optional().catch(undefined),
  history: z.array(entryText.extend({ updated_at: time })).optional(),
});

export type Submission = z.output<typeof submission>;

export function textOf({
  title,
  content,
  category,
  source,
  source_url,
  mendix_version,
  tags,
  verified,
}: EntryText): EntryText {
  return { title, content, category, source, source_url, mendix_version, tags, verified };
}

/** Punctuation that changes the meaning: `!=`, an operator between spaces, a decimal point, a minus sign. */
const MEANINGFUL = /!=|(?<=\S )[*/](?= \S)|(?<=\d)[.,](?=\d)|(?<![\p{L}\p{N}])-(?=\d)/u;
const IGNORED = new RegExp(`(${MEANINGFUL.source})|[\\p{P}\\p{Cf}\\s\`]`, 'gu');

/** The same for two entries that differ only in case, spacing and punctuation. */
export function contentHashOf({ title, content }: Pick<EntryText, 'title' | 'content'>): string {
  return fingerprint(
    [title, content].map((part) => part.normalize('NFKC').toLowerCase().replace(IGNORED, '$1')).join('\n'),
  );
}

/** Checks an entry as it was handed in. */
export function toSubmission(fields: unknown): Submission {
  const parsed = submission.safeParse(fields, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 3).map(({ path, message, input }) => {
    if (path.length === 0) return 'An entry is an object with a title and a content.';
    return input === undefined ? `${path.join('.')} is required.` : `${path.join('.')}: ${message}`;
  });
  throw new UserError(faults.join(' '), {
    kind: faults.some((fault) => fault.includes('the limit of 200 KB')) ? 'too-large' : 'invalid',
  });
}
