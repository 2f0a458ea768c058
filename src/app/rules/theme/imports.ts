import { posix } from 'node:path';
import type { AtRule } from 'postcss';
import type { ThemeFiles } from './files.ts';
import { breaksIn, lineOf, type Sheet, withoutComments } from './sheet.ts';

export interface Import {
  from: string;
  rule: AtRule;
  line: number;
  /** As it was written. */
  target: string;
  /** The file that it loads. */
  path?: string;
  /** It resolves only where the case of a name is ignored. */
  wrongCase?: boolean;
  /** It leads out of the theme's folders, or is left to the browser, so it cannot be judged. */
  external?: boolean;
}

export function importsOf({ path: from, atRules }: Sheet, files: ThemeFiles): Import[] {
  return atRules.flatMap((rule) => {
    if (!/^(import|use|forward)$/.test(rule.name)) return [];
    const params = withoutComments(rule.raws.params?.raw ?? rule.params);
    const named = [...params.matchAll(/url\(\s*["']?([^"')]*)["']?|"([^"]*)"?|'([^']*)'?/g)];
    return named.slice(0, rule.name === 'import' ? undefined : 1).flatMap((match) => {
      const target = match[1] ?? match[2] ?? match[3] ?? '';
      if (/^([a-z][a-z\d+]+:|\/\/)|#\{|^\$/i.test(target)) return [];
      const line = lineOf(rule) + breaksIn((rule.raws.afterName ?? '') + params.slice(0, match.index));
      const forBrowser = match[1] !== undefined || /\.css(\?|$)/i.test(target);
      return { from, rule, line, target, ...resolve(target.replaceAll('\\', '/'), from, files, forBrowser) };
    });
  });
}

function resolve(
  target: string,
  from: string,
  files: ThemeFiles,
  forBrowser: boolean,
): Pick<Import, 'path' | 'wrongCase' | 'external'> {
  const beside = posix.join(posix.dirname(from), target);
  // Studio Pro compiles from the app's folder, so a path from there works too.
  for (const wanted of [beside, posix.normalize(target)].flatMap(spellingsOf)) {
    const path = files.find(wanted);
    if (path) return { path, wrongCase: path !== wanted };
  }
  const isPackage = /^~|(^|\/)node_modules\//.test(target);
  return { external: forBrowser || isPackage || spellingsOf(beside).some((path) => files.liesElsewhere(path)) };
}

/** The files that Sass tries for a name. */
function spellingsOf(path: string): string[] {
  const partial = path.replace(/(?<![^/])[^/]*$/, '_$&');
  if (/\.(s[ac]ss|css)$/i.test(path)) return [path, partial];
  const names = [path, partial, `${path}/index`, `${path}/_index`];
  return ['.scss', '.sass', '.css'].flatMap((extension) => names.map((name) => name + extension));
}
