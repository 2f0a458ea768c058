import { realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, relative } from 'node:path';
import { splitFrontMatter } from '../../knowledge/markdown/front-matter.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import { runGit } from '../../platform/git.ts';
import type { JsonObject } from '../../platform/json.ts';
import { toMarkdown, withKnownSpelling } from '../compatibility/entry-fields.ts';

export interface MarkdownNote {
  fields: JsonObject;
  /** The line of the file on which the content starts. */
  contentLine: number;
}

/** The title is the front matter's, else the opening heading, else `name`. */
export function readMarkdownNote(text: string, file: string, name: string | undefined): MarkdownNote {
  const { fields: given, body } = frontMatterOf(text, file);
  const fields = withKnownSpelling(given);
  const lines = body.trimEnd().split('\n');
  const firstFilled = (from: number): number => {
    const found = lines.findIndex((line, at) => at >= from && line.trim() !== '');
    return found < 0 ? lines.length : found;
  };
  const opening = firstFilled(0);
  const heading = headingIn(lines[opening] ?? '', lines[opening + 1] ?? '');
  const title = fields.title || heading?.text || name?.replace(/[-_]+/g, ' ');
  const start = heading && title === heading.text ? firstFilled(opening + heading.lines) : opening;
  const content = [toMarkdown(fields.content), lines.slice(start).join('\n')].filter(Boolean).join('\n\n');
  return {
    fields: { ...fields, title, content },
    contentLine: text.slice(0, text.length - body.length).split('\n').length + start,
  };
}

function frontMatterOf(text: string, file: string): { fields: JsonObject; body: string } {
  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0 && /^>{7} /m.test(text) && !text.slice(0, conflict).includes('```')) {
    const line = text.slice(0, conflict).split('\n').length;
    throw new UserError(`${file} has a merge conflict at line ${line}. Resolve it.`);
  }
  try {
    const { fields, body, broken } = splitFrontMatter(text);
    if (broken) refuseLostLines(text.slice(0, text.length - body.length), fields);
    return { fields, body };
  } catch (error) {
    throw new UserError(`${file} cannot be read. ${messageOf(error)}`, { cause: error });
  }
}

/** Of front matter that does not parse, such as `title: Error: CE0463`, only plain `key: value` lines are read. */
function refuseLostLines(frontMatter: string, fields: JsonObject): void {
  const isRead = (line: string): boolean => Object.hasOwn(fields, line.match(/^[\w-]+(?=[ \t]*[:=])/)?.[0] ?? '');
  const isEmpty = (line: string): boolean => /^(|---|\+\+\+|\.\.\.|#.*|[\w-]+:)$/.test(line.trim());
  const lost = frontMatter.split('\n').findIndex((line) => !isEmpty(line) && !isRead(line));
  if (lost < 0) return;
  throw new UserError(
    `Its front matter is not valid, and line ${lost + 1} would be lost. Put a value with a colon in quotes, and indent with spaces.`,
  );
}

function headingIn(line: string, next: string): { text: string; lines: number } | undefined {
  const words = line.trim().split(/[ \t\u00a0]/);
  if (words[0] === '#') {
    const isClosed = words.length > 2 && /^#+$/.test(words.at(-1) ?? '');
    const text = words.slice(1, isClosed ? -1 : undefined).join(' ');
    return { text: text.trim(), lines: 1 };
  }
  return /^={3,}$/.test(next.trim()) ? { text: line.trim(), lines: 2 } : undefined;
}

/**
 * Names the files at or below `path` the same way each time they are learned. In a git repository that has an origin,
 * the name is the same in every clone, so that a team's notes update one set of entries from any machine.
 */
export async function fileNamer(path: string, isFolder: boolean): Promise<(file: string) => string> {
  const git = async (...args: string[]): Promise<string> => {
    const call = { folder: isFolder ? path : dirname(path), timeoutMs: 5000, advice: '' };
    return (await runGit(args, call).catch(() => '')).toString().trim();
  };
  const [root, origin] = await Promise.all([git('rev-parse', '--show-toplevel'), git('remote', 'get-url', 'origin')]);
  if (root === '' || origin === '') return (file: string): string => `${hostname()} ${realpathSync.native(file)}`;
  // `git@host:team/notes.git` and `https://host/team/notes` are one repository.
  const repository = origin
    .replace(/^(\w+:\/\/)?([^@/]*@)?/, '')
    .replace(':', '/')
    .replace(/(\.git)?\/?$/, '');
  const top = realpathSync.native(root);
  return (file: string): string => `${repository} ${relative(top, realpathSync.native(file)).replaceAll('\\', '/')}`;
}
