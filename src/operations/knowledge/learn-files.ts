import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type EntryFile, isExported } from '../../knowledge/sources/entries/submission.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { isRecord, type JsonObject, parseJson } from '../../platform/json.ts';
import { decodeTextStrictly } from '../../platform/text.ts';
import { batchIn } from '../compatibility/entry-fields.ts';
import { entriesOfKnowledgeFile, isBookkeeping, isKnowledgeFile } from '../compatibility/knowledge-files.ts';
import { fileNamer, readMarkdownNote } from './learn-notes.ts';

/** An entry as it was found, unchecked. */
export interface FoundEntry {
  /** The place that a message names. */
  where: string;
  fields: unknown;
  entryFile?: EntryFile;
  /** In a Markdown file, the line on which the content starts. */
  contentLine?: number;
}

export interface Found {
  entries: FoundEntry[];
  /** Files that are not meant to hold entries, and entries that are not meant to be shared. */
  skipped: { file: string; reason: string }[];
  /** Files that could not be read. */
  unreadable: { entry: string; error: string }[];
  /** It is one entry, not a list of one. */
  isSingle: boolean;
}

interface Parsed {
  entries: FoundEntry[];
  isSingle: boolean;
  /** Why the file holds no entries. */
  skipped?: string;
}

const FILE_LIMIT_BYTES = 500 * 1024 * 1024;
const READABLE = /\.(json[lc]?|ndjson|md|markdown|txt)$/i;
const JSON_FILE = /json[lc]?$/i;

/** The entries in a file, in a folder of files, or with `-` on stdin. */
export async function findEntries(path: string): Promise<Found> {
  const found: Found = { entries: [], skipped: [], unreadable: [], isSingle: false };
  const take = (file: string, { entries, skipped }: Parsed): void => {
    for (const entry of entries) found.entries.push(entry);
    if (skipped) found.skipped.push({ file, reason: skipped });
  };
  if (path !== '-' && !existsSync(path))
    throw new UserError(`${path} does not exist. Name a JSON or Markdown file, a folder of them, or - for stdin.`);
  if (path === '-' || !statSync(path).isDirectory()) {
    const file = path === '-' ? 'stdin' : path;
    const parsed = parse(path === '-' ? await buffer(process.stdin) : readFile(path), file);
    const isFile = path !== '-' && statSync(path).isFile();
    take(file, isFile ? withEntryFiles(parsed, path, (await fileNamer(path, false))(path), false) : parsed);
    return { ...found, isSingle: parsed.isSingle };
  }

  const nameOf = await fileNamer(path, true);
  const files = filesBelow(path);
  if (!files.some((file) => READABLE.test(file))) throw new UserError(`${path} holds no JSON, Markdown or text file.`);
  for (const file of files) {
    try {
      if (READABLE.test(file)) take(file, withEntryFiles(parse(readFile(file), file), file, nameOf(file), true));
      else found.skipped.push({ file, reason: 'It is neither JSON nor Markdown.' });
    } catch (error) {
      found.unreadable.push({ entry: file, error: messageOf(error) });
    }
  }
  return found;
}

function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((entry) => (entry.isDirectory() ? filesBelow(join(folder, entry.name)) : [join(folder, entry.name)]))
    .sort();
}

function readFile(path: string): Buffer {
  try {
    if (statSync(path).size > FILE_LIMIT_BYTES) throw new Error('it is larger than 500 MB');
    return readFileSync(path);
  } catch (error) {
    throw new UserError(`${path} cannot be read: ${messageOf(error)}.`);
  }
}

function parse(bytes: Buffer, file: string): Parsed {
  const text = decodeTextStrictly(bytes, file);
  if (text.trim() === '') throw new UserError(`${file} is empty.`);
  const name = basename(file, extname(file));
  const isJson = READABLE.test(file) ? JSON_FILE.test(file) : /^\s*(\{|\[\s*[{\]]|\/[/*])/.test(text);
  if (!isJson) {
    const note = readMarkdownNote(text, file, file === 'stdin' ? undefined : name);
    return { entries: [{ where: file, ...note }], isSingle: true };
  }
  const json = parseJsonOrLines(text, file);
  if (isBookkeeping(json))
    return { entries: [], isSingle: false, skipped: 'It is a log or a state file, not knowledge.' };
  const list = isKnowledgeFile(json) ? entriesOfKnowledgeFile(json, name) : batchIn(json);
  if (!list) return { entries: [{ where: file, fields: json }], isSingle: true };
  return { entries: list.map((fields, at) => ({ where: `${file}, entry ${at + 1}`, fields })), isSingle: false };
}

function parseJsonOrLines(text: string, file: string): unknown {
  const lines = text.split('\n').flatMap((line) => line.trim() || []);
  const isOnePerLine = lines.length > 1 && lines.every((line) => line.startsWith('{') && line.endsWith('}'));
  return isOnePerLine ? lines.map((line, at) => parseJson(line, `${file}, entry ${at + 1},`)) : parseJson(text, file);
}

/** Gives each entry its place: the file, and in a list also its label, unless another has the same. */
function withEntryFiles(parsed: Parsed, file: string, name: string, inFolder: boolean): Parsed {
  const modifiedAt = statSync(file).mtime.toISOString();
  const places = parsed.entries.map(({ fields }) => {
    const label = isRecord(fields) && !parsed.isSingle ? labelOf(fields) : [];
    return fingerprint(JSON.stringify([name, ...label]));
  });
  const uses = new Map<string, number>();
  for (const place of places) uses.set(place, (uses.get(place) ?? 0) + 1);
  const entries = parsed.entries.map((entry, at) => {
    const place = places[at] ?? '';
    return uses.get(place) === 1 ? { ...entry, entryFile: { place, modifiedAt, inFolder } } : entry;
  });
  return { ...parsed, entries };
}

function labelOf(fields: JsonObject): unknown[] {
  return isExported(fields) ? [fields.id] : [fields.title, fields.mendix_version, fields.version];
}
