import { isAbsolute, relative } from 'node:path';
import picomatch from 'picomatch';
import { isWithin } from './location.ts';

type Matcher = (path: string) => boolean;

const OPTIONS = { dot: true, nocase: true };
const ANY_DEPTH = /^(?:\*\*\/([^/]+)(?:\/\*\*)?|([^/]+))$/;

/** A pattern without a slash matches at any depth, one that names a folder covers what is in it, and `!` takes back. */
export function globMatcher(patterns: string[]): Matcher {
  const matches = anyOf(patterns.filter((pattern) => !pattern.startsWith('!')));
  const takesBack = anyOf(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)));
  return (path: string): boolean => matches(path) && !takesBack(path);
}

/** Smart Coding's configuration has hundreds of patterns. Nearly all are about one name, and make one quick test. */
function anyOf(patterns: string[]): Matcher {
  const [names, globs]: [string[], string[]] = [[], []];
  for (const pattern of patterns) {
    const glob = pattern
      .replaceAll('\\', '/')
      .replace(/^\.\/?$/, '**')
      .replace(/\/+$/, '');
    const name = ANY_DEPTH.exec(glob)?.slice(1).find(Boolean);
    const anchored = glob.replace(/^\.?\//, '');
    if (name) names.push(picomatch.makeRe(name, { ...OPTIONS, nonegate: true }).source);
    else if (anchored !== '') globs.push(anchored, `${anchored}/**`);
  }
  const byName = names.length > 0 ? new RegExp(names.join('|'), 'i') : undefined;
  const byPath = picomatch(globs, OPTIONS);
  return (path: string): boolean =>
    byPath(path) || (byName !== undefined && path.split('/').some((name) => byName.test(name)));
}

/** For the `path` of a search. Callers also paste a path: in full, or with brackets that are part of a name. */
export function pathFilter(given: string, root: string): Matcher {
  const pattern = isAbsolute(given) && isWithin(root, given) ? relative(root, given) || '.' : given;
  if (pattern.startsWith('!')) return globMatcher([pattern, '**']);
  const matches = globMatcher([pattern]);
  const literal = `${pattern.replaceAll('\\', '/').replace(/^\.\/|\/(\*\*)?$/g, '')}/`.toLowerCase();
  return (path: string): boolean => matches(path) || `${path}/`.toLowerCase().startsWith(literal);
}
