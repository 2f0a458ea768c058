import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { splitFrontMatter } from '../../knowledge/markdown/front-matter.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import { parseJson } from '../../platform/json.ts';
import { decodeText } from '../../platform/text.ts';
import { batchIn } from '../compatibility/entry-fields.ts';
import { entriesOfKnowledgeFile, isBookkeeping, isKnowledgeFile } from '../compatibility/knowledge-files.ts';

/** Entries as they were found, unchecked, each with the place that an error names. */
export interface Found {
  entries: { where: string; fields: unknown }[];
  /** Files that are not meant to hold entries. */
  skipped: { file: string; reason: string }[];
  /** Files that could not be read. */
  unreadable: { entry: string; error: string }[];
  /** It is one entry, not a list of one. */
  isSingle: boolean;
}

const FILE_LIMIT_BYTES = 500 * 1024 * 1024;
const READABLE = /\.(json|jsonl|md|markdown|txt)$/i;

/** The entries in a file, in a folder of files, or with `-` on stdin. */
export async function findEntries(path: string): Promise<Found> {
  const found: Found = { entries: [], skipped: [], unreadable: [], isSingle: false };
  if (path !== '-' && !existsSync(path))
    throw new UserError(`${path} does not exist. Name a JSON or Markdown file, a folder of them, or - for stdin.`);
  if (path === '-' || !statSync(path).isDirectory()) {
    const isSingle = take(
      path === '-' ? decodeText(await buffer(process.stdin)) : readFile(path),
      path === '-' ? 'stdin' : path,
      found,
    );
    return { ...found, isSingle };
  }
  for (const file of filesBelow(path)) {
    try {
      if (READABLE.test(file)) take(readFile(file), file, found);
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

function readFile(path: string): string {
  try {
    if (statSync(path).size > FILE_LIMIT_BYTES) throw new Error('it is larger than 500 MB');
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new UserError(`${path} cannot be read: ${messageOf(error)}.`);
  }
}

/** Adds a text's entries to `found`, and returns whether it is a single one. */
function take(text: string, file: string, found: Found): boolean {
  if (text.trim() === '') throw new UserError(`${file} is empty.`);
  const name = basename(file, extname(file));
  const isJson = /\.jsonl?$/i.test(file) || (!READABLE.test(file) && /^\s*(\{|\[\s*[{\]])/.test(text));
  const json = isJson ? parseJsonOrLines(text, file) : markdownEntry(text, name);
  if (isJson && isBookkeeping(json)) {
    found.skipped.push({ file, reason: 'It is a log or a state file, not knowledge.' });
    return false;
  }
  const list = isJson && isKnowledgeFile(json) ? entriesOfKnowledgeFile(json, name) : batchIn(json);
  for (const [at, fields] of (list ?? [json]).entries())
    found.entries.push({ where: list ? `${file}, entry ${at + 1}` : file, fields });
  return list === undefined;
}

function parseJsonOrLines(text: string, file: string): unknown {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const isOnePerLine = lines.length > 1 && lines.every((line) => /^\s*\{.*\}\s*$/.test(line));
  return isOnePerLine ? lines.map((line, at) => parseJson(line, `${file}, entry ${at + 1},`)) : parseJson(text, file);
}

/** The title is the front matter's, else the opening heading, else the file's name. */
function markdownEntry(text: string, name: string): unknown {
  const { fields, body } = splitFrontMatter(text);
  const [opening = '', hashed, underlined] = body.match(/^\s*(?:# +(.+?)(?: +#+)? *|(\S.*)\n={3,} *)(?:\n|$)/) ?? [];
  const heading = hashed ?? underlined;
  const title = fields.title || heading || (name === 'stdin' ? undefined : name.replace(/[-_]+/g, ' '));
  const { id: _, versions, tags, verified, ...rest } = fields;
  return {
    mendix_version: versions,
    ...rest,
    title,
    content: (title === heading ? body.slice(opening.length) : body).replace(/^\s*\n/, '').trimEnd(),
    tags: typeof tags === 'string' ? tags.match(/[^\s,[\]][^,[\]]*/g) : tags,
    verified: /^(true|yes)$/i.test(String(verified)),
  };
}
