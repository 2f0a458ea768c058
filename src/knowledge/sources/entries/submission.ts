import * as z from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { isRecord } from '../../../platform/json.ts';
import { type EarlierVersion, EMPTY_TEXT, type EntryText, withChanges } from '../../model/entry.ts';

const ENTRY_LIMIT_BYTES = 200 * 1024;
export const MOST_ENTRIES_AT_ONCE = 1000;

/** The file that an entry is read from. Learning that file again updates the entry. */
export interface EntryFile {
  /** A hash of where the file is. */
  place: string;
  modifiedAt: string;
  /** It was found in a folder of notes. A file that is named by itself may be a scratch file, used for one entry after another. */
  inFolder: boolean;
}

/** An entry as it is handed in. A correction and a file hold only the fields that they state. */
export interface Submission extends Partial<EntryText> {
  replaces?: string;
  entryFile?: EntryFile;
  /** These five are there when it comes from an export. */
  id?: string;
  created_at?: string;
  updated_at?: string;
  usage_count?: number;
  history?: EarlierVersion[];
  /** Set by the command line alone: `toSubmission` takes it from nobody. */
  keepsSecrets?: boolean;
}

function text(most: number): z.ZodType<string, string> {
  return z
    .string('It must be text.')
    .refine((value) => Buffer.byteLength(value) <= most, {
      error: `It is longer than the limit of ${most >= 10_240 ? `${most / 1024} KB` : `${most} bytes`}. Shorten it, or split the entry.`,
      abort: true,
    })
    .refine((value) => !value.includes('\0'), 'It holds a NUL character, which cannot be stored. Remove it.')
    .refine((value) => value.isWellFormed(), 'It holds half of a surrogate pair, which cannot be stored. Remove it.');
}

/** Assistants send null for a field that they mean to leave out. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

function withStrictSeparators(time: string): string {
  // Bounded: a time is at most 40 characters.
  const offset = /(?<=:[\d.]+) ?([+-]\d\d):?(\d\d)?$/;
  return time
    .trim()
    .replace(' ', 'T')
    .replace(offset, (_, hours: string, minutes: string = '00') => `${hours}:${minutes}`);
}

/** ISO 8601, also as SQL and spreadsheets write it: with a space for the T, and with a short offset or none, which is UTC. */
const time = z
  .string()
  .max(40)
  .transform(withStrictSeparators)
  .pipe(z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date()]))
  .transform((value) => new Date(/T[\d:.]+$/.test(value) ? `${value}Z` : value).toISOString());

/** What a store can hold. A row that was written by SQL need meet no more, and its export must be read back. */
const storedText = z.object({
  title: text(1000),
  content: text(ENTRY_LIMIT_BYTES),
  category: optional(text(200)),
  source: optional(text(1000)),
  source_url: optional(
    text(2000).refine(
      (url) => /^\s*$|^https?:\/\/\S+$/i.test(url),
      'It must start with http:// or https://, and hold no space.',
    ),
  ),
  mendix_version: optional(text(100)),
  tags: optional(z.array(text(200), 'It must be a list of texts.').max(100)),
  verified: optional(z.boolean('It must be true or false.')),
});

const earlierVersion = storedText
  .extend({ updated_at: time, id: z.guid().optional() })
  .transform(({ updated_at, id, ...stated }) => ({
    ...withChanges(EMPTY_TEXT, stated),
    updated_at,
    ...(id && { id }),
  }));

const exported = storedText.extend({
  replaces: optional(text(100)).transform((id) => id?.trim() || undefined),
  entryFile: z.object({ place: text(100), modifiedAt: time, inFolder: z.boolean() }).optional(),
  id: z.guid().toLowerCase().optional().catch(undefined),
  created_at: time.optional().catch(undefined),
  updated_at: time.optional().catch(undefined),
  usage_count: z.int32().min(0).optional().catch(undefined),
  history: z.array(earlierVersion).optional(),
});

const title = storedText.shape.title.refine(
  (value) => value.trim() !== '',
  'It is empty. Say in a line what the entry is about.',
);
const content = storedText.shape.content.refine(
  (value) => value.trim().length >= 10,
  'It is too short to help anyone. Write at least a sentence.',
);
const fresh = exported.extend({ title, content });
const correction = exported.extend({ title: optional(title), content: optional(content) });

/** Whether an entry has the form that `export` writes. */
export function isExported(fields: unknown): boolean {
  return isRecord(fields) && Array.isArray(fields.history) && 'id' in fields && 'created_at' in fields;
}

function schemaFor(fields: unknown): z.ZodType<Submission> {
  if (isRecord(fields) && typeof fields.replaces === 'string' && fields.replaces.trim() !== '') return correction;
  return isExported(fields) ? exported : fresh;
}

/** Checks an entry as it was handed in. */
export function toSubmission(fields: unknown): Submission {
  const parsed = schemaFor(fields).safeParse(fields, { reportInput: true });
  if (parsed.success) {
    const { data } = parsed;
    return data.replaces || data.entryFile ? data : { ...data, ...withChanges(EMPTY_TEXT, data) };
  }
  const faults = parsed.error.issues.slice(0, 3).map(({ path, message, input }) => {
    if (path.length === 0) return 'An entry is an object with a title and a content.';
    return input === undefined ? `${path.join('.')} is required.` : `${path.join('.')}: ${message}`;
  });
  throw new UserError(faults.join(' '), {
    kind: faults.some((fault) => fault.includes('the limit of 200 KB')) ? 'too-large' : 'invalid',
  });
}
