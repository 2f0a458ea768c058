// Detectors for Java, JavaScript, style sheets and widget packages, which look at their text.

import { brief } from '../../../../platform/text.ts';
import type { WidgetPackage } from '../../../analysis/inventory/widget-packages.ts';
import { withLines } from '../../../analysis/references/source-code.ts';
import { MAX_SCRIPTS_MB, readArchive } from '../../../mpr/library-files.ts';
import type { UpgradeContext } from '../context.ts';
import { anyOf, type Detector, type Hit, hitsAt, type Messages } from '../rule.ts';
import type { CodeFile } from './code-file.ts';
import { actionScripts, javaFiles, ownStyles, themeScripts } from './code-files.ts';
import { onDisk } from './spelling.ts';

export interface Match {
  /** The pattern's groups, after the whole match. */
  groups: RegExpExecArray;
  file: CodeFile;
  context: UpgradeContext;
}

export interface Search {
  /** Whether the pattern needs to see strings. */
  inStrings?: boolean;
  where?(match: Match): unknown;
}

export function inFiles(
  filesOf: (context: UpgradeContext) => CodeFile[],
  pattern: RegExp,
  { inStrings, where }: Search = {},
): Detector {
  const everywhere = new RegExp(pattern, `${pattern.flags}g`);
  return (context: UpgradeContext): Hit[] =>
    context.once(filesOf).flatMap((file) => {
      const matches = [...(inStrings ? file.text : file.code).matchAll(everywhere)]
        .filter((groups) => !where || where({ groups, file, context }))
        .map((groups) => ({ offset: groups.index, message: `Uses ${quoted(groups[0])}.` }));
      if (matches.length === 0) return [];
      const byLine = new Map(withLines(file.whole, onDisk(file, matches)).map(({ line, message }) => [line, message]));
      return [...byLine].flatMap(([line, message]) => hitsAt({ file: file.path, line }, message));
    });
}

function quoted(match: string): string {
  return brief(match)
    .replace(/^\./, '')
    .replace(/ ?[(<]$/, '');
}

export const inJava = (pattern: RegExp, search?: Search): Detector => inFiles(javaFiles, pattern, search);
export const inActions = (pattern: RegExp, search?: Search): Detector => inFiles(actionScripts, pattern, search);
export const inStyles = (pattern: RegExp, search?: Search): Detector => inFiles(ownStyles, pattern, search);

/** A use of a client API in JavaScript actions, the theme and widget packages. A script that tests for it first is spared. */
export function clientApi(pattern: RegExp): Detector {
  const where = ({ groups, file }: Match): boolean => !isTestedFor(groups[0], file.code);
  return anyOf(
    inActions(pattern, { where }),
    inFiles(themeScripts, pattern, { where }),
    inPackages((_, scripts) => {
      const uses = scripts().flatMap(
        (script) => script.match(pattern)?.filter((name, group) => group === 0 && !isTestedFor(name, script)) ?? [],
      );
      return uses[0] && `Uses ${quoted(uses[0])}.`;
    }),
  );
}

function isTestedFor(match: string, code: string): boolean {
  const name = quoted(match);
  return [`${name} &&`, `${name}&&`, `${name} ?`, `${name}?`, `${name})`, `typeof ${name}`].some((test) =>
    code.includes(test),
  );
}

/** What a package does at run time cannot stop an app that shows none of its widgets. Such a package is only clutter. */
export function inPackages(
  test: (found: WidgetPackage, scripts: () => string[], context: UpgradeContext) => Messages,
  { alsoUnused = false }: { alsoUnused?: boolean } = {},
): Detector {
  return (context: UpgradeContext): Hit[] =>
    context.inventory.packages.flatMap((found) => {
      const { file, fault } = found;
      const messages = !fault && test(found, () => context.once(packageScripts).get(file) ?? [], context);
      const hits = hitsAt({ file }, messages);
      if (alsoUnused || isUsed(found, context)) return hits;
      return hits.map((hit): Hit => ({ ...hit, effect: 'deprecated', fix: 'No page uses this package: delete it.' }));
    });
}

export function isUsed({ file }: WidgetPackage, { inventory }: UpgradeContext): boolean {
  return inventory.widgets.some((widget) => widget.file === file);
}

/** The scripts for Studio Pro's editors never run in the app. */
const RUNTIME_SCRIPT = /(?<!editorPreview|editorConfig|webmodeler)\.m?js$/i;

function packageScripts(context: UpgradeContext): Map<string, string[]> {
  const readable = context.inventory.packages.filter(({ fault }) => !fault);
  return new Map(
    readable.map(({ file }) => {
      const { value: archive, fault } = readArchive(context.folder ?? '', file, RUNTIME_SCRIPT, MAX_SCRIPTS_MB);
      if (fault) context.note({ what: `the scripts of ${file}`, why: fault });
      return [file, [...(archive?.texts.values() ?? [])].map(withoutCommentLines)];
    }),
  );
}

/** In a minified bundle a comment cannot be told from a regular expression, but a line that is all comment can. */
function withoutCommentLines(script: string): string {
  return script.replace(/^[ \t]{0,200}(?:\/\/|\* ).*/gm, '');
}
