// Detectors for Java, JavaScript, style sheets and widget packages, which look at their text.
import { brief } from '../../../../platform/text.ts';
import type { WidgetPackage } from '../../../analysis/inventory/widget-packages.ts';
import { COMMENT_OR_STRING, withLines } from '../../../analysis/references/source-code.ts';
import { MAX_SCRIPTS_MB, readArchive } from '../../../mpr/library-files.ts';
import { layoutOf } from '../../theme/layout.ts';
import { withoutComments } from '../../theme/sheet.ts';
import type { UpgradeContext } from '../context.ts';
import { anyOf, type Detector, type Hit, hitsAt, type Messages } from '../rule.ts';

/** A file in which what must not match is blanked, so that every character keeps its place. */
export interface CodeFile {
  path: string;
  /** As it is on disk. */
  whole: string;
  /** Without comments, and without what Studio Pro generates anew. */
  text: string;
  /** Also without strings. */
  code: string;
}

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

const blanked = (text: string): string => text.replace(/[^\n]/g, ' ');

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
      const byLine = new Map(withLines(file.text, matches).map(({ line, message }) => [line, message]));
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

export function javaFiles({ sources }: UpgradeContext): CodeFile[] {
  return sources.flatMap(({ path, text }) =>
    text && path.endsWith('.java') ? codeFile(path, text, userCodeOf(text)) : [],
  );
}

export function actionScripts({ sources }: UpgradeContext): CodeFile[] {
  return sources.flatMap(({ path, text }) => (text && !path.endsWith('.java') ? codeFile(path, text) : []));
}

export function themeScripts({ theme }: UpgradeContext): CodeFile[] {
  const paths = theme?.matching(/^theme\/(?!native\/|styles\/native\/).*\.js$/i) ?? [];
  return paths.map((path) => codeFile(path, theme?.text(path) ?? ''));
}

function codeFile(path: string, whole: string, kept: string = whole): CodeFile {
  const text = kept.replace(COMMENT_OR_STRING, (match) => (match.startsWith('/') ? blanked(match) : match));
  return { path, whole, text, code: text.replace(COMMENT_OR_STRING, blanked) };
}

/** Studio Pro adds the import of CustomJavaAction to an action's file, and takes it out again. */
const USER_IMPORT = /^import (?!com\.mendix\.webui\.CustomJavaAction;)/;

/** Of a Java action Studio Pro keeps the imports and the two marked parts. It writes the rest anew for each version. */
function userCodeOf(java: string): string {
  if (!java.includes('// BEGIN USER CODE')) return java;
  let isKept = false;
  const lines = java.split('\n').map((line) => {
    if (/\/\/ (BEGIN|END) (USER|EXTRA) CODE/.test(line)) isKept = line.includes('// BEGIN');
    return isKept || USER_IMPORT.test(line) ? line : blanked(line);
  });
  return lines.join('\n');
}

/** The SCSS of the theme and of the modules, without Atlas's own. */
export function stylesBesideAtlas({ theme, app }: UpgradeContext): (CodeFile & { isOwn: boolean })[] {
  const layout = theme && layoutOf(theme, app);
  if (!layout) return [];
  return theme.matching(layout.sources).flatMap((path) => {
    const owner = layout.ownerOf(path);
    if (owner === 'atlas') return [];
    const whole = theme.text(path) ?? '';
    const text = withoutComments(whole);
    return { path, whole, text, code: text, isOwn: owner === 'project' };
  });
}

export function ownStyles(context: UpgradeContext): CodeFile[] {
  return context.once(stylesBesideAtlas).filter(({ isOwn }) => isOwn);
}
