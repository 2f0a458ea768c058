import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, UserError } from '../../../platform/errors.ts';
import { indexingOrderOf } from '../../model/sections.ts';
import { MARKDOWN_FILE } from './markdown-file.ts';
import { MarkdownTree } from './markdown-tree.ts';
import type { Origin, ReadOutcome, ReadRequest } from './reader.ts';

export function folderOrigin(given: string): Origin {
  const stats = existsSync(given) ? statSync(given) : undefined;
  const folder = stats ? realpathSync.native(given) : resolve(given);
  function read(request: ReadRequest): AsyncIterable<ReadOutcome> {
    if (!stats)
      throw new UserError(`${given} does not exist. Name a folder of Markdown files, a git URL or a site.`, {
        kind: 'missing',
      });
    if (!stats.isDirectory())
      throw new UserError(
        `${given} is a file. Name the folder that holds the Markdown files; unpack an archive first.`,
      );
    return readFolder(folder, (path) => pathToFileURL(path).href, request);
  }
  return { key: pathToFileURL(folder).href, name: folder, read };
}

/** Reads a Hugo tree or plain notes. `addressOf` gives the address of a file itself. */
export async function* readFolder(
  folder: string,
  addressOf: (path: string) => string,
  request: ReadRequest,
): AsyncIterable<ReadOutcome> {
  const tree = new MarkdownTree(folder, addressOf);
  const { files, failures } = listMarkdown(tree.contentFolder);
  yield* failures;
  const order = new Map(files.map((path) => [path, indexingOrderOf(relative(folder, path).replaceAll(sep, '/'))]));
  files.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  for (const [index, path] of files.entries()) {
    request.report('Reading pages', index, files.length);
    try {
      yield* tree.read(path, request);
    } catch (error) {
      yield { kind: 'failed', where: relative(folder, path), what: messageOf(error) };
    }
  }
}

function listMarkdown(root: string): { files: string[]; failures: ReadOutcome[] } {
  const found = { files: [] as string[], failures: [] as ReadOutcome[] };
  const folders = [root];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
        // A OneDrive file that is not downloaded yet lists as a link, but is none.
        const kind = entry.isSymbolicLink() ? lstatSync(path) : entry;
        if (kind.isDirectory()) folders.push(path);
        else if (kind.isFile() && MARKDOWN_FILE.test(entry.name)) found.files.push(path);
        else if (kind.isSymbolicLink() && /^[^.]*$|\.(mdx?|markdown)$/i.test(entry.name))
          found.failures.push({ kind: 'warning', where: path, what: 'Links are not followed.' });
      }
    } catch (error) {
      found.failures.push({ kind: 'failed', where: folder, what: messageOf(error) });
    }
  }
  found.files.sort();
  return found;
}
