import { isAbsolute, relative } from 'node:path';
import { RE2JS } from 're2js';
import { log } from '../../platform/log.ts';
import { isInside } from '../../platform/paths.ts';
import { globExpression } from './glob-syntax.ts';

type Matcher = (path: string) => boolean;

const LONGEST_IGNORE_RULE = 1000;
const MOST_GLOBSTARS = 3;

/** A pattern without a slash matches at any depth, one that names a folder covers what is in it, and `!` takes back. */
export function globMatcher(patterns: string[]): Matcher {
  const matches = anyOf(patterns.filter((pattern) => !pattern.startsWith('!')));
  const takesBack = anyOf(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)));
  return (path: string): boolean => matches(path) && !takesBack(path);
}

/** Smart Coding's configuration has hundreds of patterns, so they make one expression. */
function anyOf(patterns: string[]): Matcher {
  const [anywhere, fromRoot]: [string[], string[]] = [[], []];
  for (const pattern of patterns) {
    const glob = pattern
      .replaceAll('\\', '/')
      .replace(/^\.\/?$/, '**')
      .replace(/(?<!\/)\/+$/, '');
    const isAnywhere = glob.startsWith('**/') || !glob.includes('/');
    const inner = glob.replace(/^(\*\*|\.)?\//, '').replace(/\/\*\*$/, '');
    if (inner !== '') (isAnywhere ? anywhere : fromRoot).push(globExpression(inner));
  }
  if (anywhere.length > 0) fromRoot.push(`(?:.*/)?(?:${anywhere.join('|')})`);
  if (fromRoot.length === 0) return (): boolean => false;
  const expression = RE2JS.compile(`(?:${fromRoot.join('|')})(?:/.*)?`, RE2JS.CASE_INSENSITIVE | RE2JS.DOTALL);
  return (path: string): boolean => expression.testExact(path);
}

/** For the `path` of a search. Callers also paste a path: in full, or with brackets that are part of a name. */
export function pathMatcher(given: string, root: string): Matcher {
  const pattern = isAbsolute(given) && isInside(given, root) ? relative(root, given) || '.' : given;
  if (pattern.startsWith('!') && !pattern.startsWith('!(')) return globMatcher([pattern, '**']);
  const matches = anyOf([pattern]);
  const literal = `${pattern.replaceAll('\\', '/').replace(/^\.\/|\/(\*\*)?$/g, '')}/`.toLowerCase();
  return (path: string): boolean => matches(path) || `${path}/`.toLowerCase().startsWith(literal);
}

/** The rules of an ignore file, without those on which the `ignore` package would backtrack or overflow. */
export function applicableRules(text: string, file: string): string[] {
  return text.split('\n').filter((rule, index) => {
    const globstars = rule.split('/').filter((name) => name.includes('**')).length;
    if (rule.startsWith('#') || (rule.length <= LONGEST_IGNORE_RULE && globstars <= MOST_GLOBSTARS)) return true;
    log(
      'warn',
      `Line ${index + 1} of ${file} is not applied: the limit of a rule is ${LONGEST_IGNORE_RULE} characters, with ${MOST_GLOBSTARS} times **.`,
    );
    return false;
  });
}
