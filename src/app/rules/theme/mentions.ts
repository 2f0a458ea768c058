import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { messageOf } from '../../../platform/errors.ts';
import type { ThemeFiles } from './files.ts';

const MAX_WIDGET_FILE_BYTES = 20 * 1024 * 1024;

/** The names that none of the texts has as a word. The texts are read only for as long as a name is left. */
export function unmentioned(
  names: Iterable<string>,
  texts: Iterable<string>,
  spellings: (name: string) => string[] = (name: string): string[] => [name],
): string[] {
  let left = [...names];
  if (left.length === 0) return left;
  const words = [...new Set(left.flatMap(spellings))].map((word) => word.replace(/[^\w-]/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\w-])(?:${words.join('|')})(?![\\w-])`, 'g');
  for (const text of texts) {
    const found = new Set(text.match(pattern));
    if (found.size > 0) left = left.filter((name) => !spellings(name).some((word) => found.has(word)));
    if (left.length === 0) break;
  }
  return left;
}

/** The HTML and scripts of the theme and the JavaScript actions, which can set a class or look for one. */
export function* scriptsOf(files: ThemeFiles): Iterable<string> {
  for (const path of files.matching(/^(theme|themesource|javascriptsource)\/(?!(.*\/)?native\/).*\.(html?|[cm]?js)$/i))
    yield files.text(path) ?? '';
}

/** The files of the app's widgets whose names match. Each widget is a zip. */
export function* widgetFiles(files: ThemeFiles, wanted: RegExp): Iterable<string> {
  for (const path of files.matching(/^widgets\/[^/]+\.mpk$/i)) {
    try {
      const entries = unzipSync(readFileSync(join(files.folder, path)), {
        filter: ({ name, originalSize }): boolean => wanted.test(name) && originalSize <= MAX_WIDGET_FILE_BYTES,
      });
      for (const bytes of Object.values(entries)) yield Buffer.from(bytes).toString('latin1');
    } catch (error) {
      if (!files.gaps.some(({ what }) => what === path)) files.gaps.push({ what: path, why: messageOf(error) });
    }
  }
}
