import { posix } from 'node:path';
import { nearestNames } from '../../../../platform/nearest.ts';
import { brief } from '../../../../platform/text.ts';
import type { Import } from '../imports.ts';
import type { Fault } from '../rules.ts';
import { enclosing } from '../sheet.ts';
import type { Theme } from '../theme.ts';

const ATLAS_MAIN = /(^|[\\/])atlas_core[\\/]web[\\/]main(\.scss)?$/i;

export function* checkImports(theme: Theme): Iterable<Fault> {
  for (const { path } of theme.own) for (const each of theme.importsIn(path)) yield* judge(each, theme);
  for (const entries of theme.layout.outputs) yield* repeats(entries, theme);
  yield* unimported(theme);
}

const at = ({ from, line }: Import): Pick<Fault, 'file' | 'line'> => ({ file: from, line });

function* judge(imported: Import, theme: Theme): Iterable<Fault> {
  const { from, target, path, wrongCase, external } = imported;
  const quoted = `"${brief(target, 120)}"`;
  if (ATLAS_MAIN.test(path ?? target)) {
    const message = `${quoted} is Atlas itself, which Studio Pro compiles already, so all of its CSS is served twice.`;
    yield {
      rule: 'atlas-imported-twice',
      ...at(imported),
      message,
      fix: 'Remove this import. The Atlas variables and mixins are there without it.',
    };
  } else if (!path && !external) {
    const message = `${quoted} is no file in the app, so the theme does not compile.`;
    const meant = likelyFile(target, theme);
    const fix = meant
      ? `Did you mean "${importName(from, meant)}"?`
      : 'Correct the path, add the file, or remove the import.';
    yield { rule: 'unresolved-import', ...at(imported), message, fix };
  } else if (path && wrongCase) {
    const message = `${quoted} differs in case from ${path}. That works on Windows, but fails in a build on Linux.`;
    yield { rule: 'import-case', ...at(imported), message, fix: `Write "${importName(from, path)}".` };
  }
}

const bareName = (path: string): string => posix.basename(path).replace(/^_|\.s?css$/g, '');

function importName(from: string, path: string): string {
  return posix.join(posix.relative(`/${posix.dirname(from)}`, `/${posix.dirname(path)}`), bareName(path));
}

function likelyFile(target: string, theme: Theme): string | undefined {
  const candidates = theme.files.matching(/\.scss$/i).filter((path) => theme.isOwn(path) && bareName(path) !== 'main');
  const [name] = nearestNames(bareName(target), candidates.map(bareName));
  return candidates.find((path) => bareName(path) === name);
}

/** Follows the imports as the compiler does, to find what it would write out twice or never finish. */
function repeats(entries: string[], theme: Theme): Fault[] {
  const faults: Fault[] = [];
  const loadedBy = new Map<string, Import | undefined>();
  const load = (from: string, open: string[]): void => {
    for (const imported of theme.importsIn(from)) {
      const { path, rule } = imported;
      // Inside a selector or a condition, a second copy is meant.
      if (!path || enclosing(rule).length > 0 || ATLAS_MAIN.test(path)) continue;
      if (open.includes(path)) {
        const message = `This imports ${path}, which is still being loaded, so the theme does not compile.`;
        faults.push({
          rule: 'import-cycle',
          ...at(imported),
          message,
          fix: 'Move what both files need into a third one.',
        });
      } else if (!loadedBy.has(path)) {
        loadedBy.set(path, imported);
        load(path, [...open, path]);
      } else if (rule.name === 'import') faults.push(...repeated(path, imported, loadedBy.get(path), theme));
    }
  };
  for (const entry of entries) if (!loadedBy.has(entry)) loadedBy.set(entry, undefined);
  for (const entry of entries) load(entry, [entry]);
  return faults;
}

function repeated(path: string, second: Import, first: Import | undefined, theme: Theme): Fault[] {
  const [culprit, other] = theme.isOwn(second.from) ? [second, first] : [first, second];
  if (!culprit || !theme.isOwn(culprit.from) || isVariablesFile(path, theme) || !writesRules(path, theme)) return [];
  const already = other ? `imported at ${other.from}:${other.line} too` : 'compiled by Studio Pro already';
  const rule = theme.layout.ownerOf(path) === 'atlas' ? 'atlas-imported-twice' : 'duplicate-import';
  return [
    {
      rule,
      ...at(culprit),
      message: `${path} is ${already}, so its rules are served twice.`,
      fix: 'Remove this import.',
    },
  ];
}

/** Mendix has every module import this file. */
const isVariablesFile = (path: string, { layout }: Theme): boolean => path === layout.variablesFile;

/** Variables, mixins and placeholders can be imported any number of times. */
function writesRules(path: string, theme: Theme): boolean {
  return [...theme.reachedFrom([path])].some((each) =>
    theme
      .sheet(each)
      .root.some((node) => node.type === 'rule' && !/^(%|:root$)/.test(node.selector) && node.nodes.length > 0),
  );
}

function* unimported(theme: Theme): Iterable<Fault> {
  for (const { path: file, faults } of theme.unimported) {
    const moduleMain = file.match(/^themesource\/[^/]+\//i)?.[0].concat('web/main.scss');
    const main = moduleMain ?? theme.layout.mainFile;
    const fix = `Add @import "${importName(main, file)}"; to ${main}, or delete the file.`;
    yield {
      rule: 'unimported-file',
      file,
      line: 1,
      message: 'Nothing that is compiled imports this file, so it has no effect.',
      fix,
    };
    for (const { line, reason } of faults) {
      const message = `The SCSS does not parse: ${brief(reason)}.`;
      yield { rule: 'syntax-error', file, line, message, fix: 'Correct it before you import this file.' };
    }
  }
}
