import { posix } from 'node:path';
import { brief, countOf } from '../../../../platform/text.ts';
import { JsonFault, parseJsonWithLines } from '../json.ts';
import type { Fault } from '../rules.ts';
import { breaksIn, codeOnly, lineOf, type Sheet, withoutComments } from '../sheet.ts';
import type { Theme } from '../theme.ts';

const MOST_RULES_IN_MAIN = 10;
const MOST_CHARACTERS = 100_000;
const LEAST_COMMENT_SHARE = 0.02;
/** A shorter file explains itself. */
const LINES_WORTH_A_COMMENT = 50;

export function* checkStructure(theme: Theme): Iterable<Fault> {
  yield* missingFiles(theme);
  yield* invalidSettings(theme);
  for (const sheet of theme.compiled) yield* syntaxErrors(sheet, theme.isOwn(sheet.path));
  yield* crowdedMain(theme);
  yield* largeTheme(theme);
  yield* fewComments(theme);
}

function* missingFiles({ layout, files }: Theme): Iterable<Fault> {
  const needed = [
    [layout.variablesFile, 'holds the brand colours, fonts and spacing'],
    [layout.mainFile, "is where the app's own styles are imported"],
    [layout.settingsFile, 'names the style sheets that the app loads'],
  ];
  for (const [file, purpose] of needed) {
    if (!file || files.find(file)) continue;
    const fix = 'Restore it from version control, or copy it from a new app of the same Mendix version.';
    yield { rule: 'missing-file', file, line: 1, message: `${posix.basename(file)} is missing. It ${purpose}.`, fix };
  }
}

function* invalidSettings({ layout, files }: Theme): Iterable<Fault> {
  const file = files.find(layout.settingsFile ?? '');
  const json = file && parseJsonWithLines(files.text(file) ?? '{}');
  if (!file || !(json instanceof JsonFault)) return;
  const message = `The settings are not valid JSON: ${json.message}.`;
  yield {
    rule: 'invalid-settings',
    file,
    line: json.line,
    message,
    fix: 'Correct the JSON at or just before this line.',
  };
}

/** Whoever wrote it, a file that does not parse stops the whole theme from compiling. */
function* syntaxErrors({ path: file, faults, atRules }: Sheet, isOwn: boolean): Iterable<Fault> {
  // postcss takes whatever follows an import without its semicolon for part of that import.
  const runOn = atRules
    .filter(({ name, params, nodes }) => name === 'import' && (nodes || /\n[^\S\n]*[@$]/.test(codeOnly(params))))
    .map((rule) => ({ line: lineOf(rule), reason: 'Missed semicolon' }));
  const fix = isOwn
    ? 'Correct the brace, quote or semicolon at or just before this line.'
    : 'This file is not yours to edit: restore it, or import its module again.';
  for (const { line, reason } of [...faults, ...runOn]) {
    yield { rule: 'syntax-error', file, line, message: `The SCSS does not parse: ${brief(reason)}.`, fix };
  }
}

function* crowdedMain({ own, layout }: Theme): Iterable<Fault> {
  const rules =
    own.find(({ path }) => path === layout.mainFile)?.rules.filter(({ parent }) => parent?.type === 'root') ?? [];
  const firstTooMany = rules[MOST_RULES_IN_MAIN];
  if (!firstTooMany) return;
  yield {
    rule: 'rules-in-main',
    file: layout.mainFile,
    line: lineOf(firstTooMany),
    message: `${rules.length} rules are written straight into the main file.`,
    fix: 'Move them into a partial for each component or page, and import those here.',
  };
}

function* largeTheme({ own }: Theme): Iterable<Fault> {
  const sizes = own.map(({ path, text }) => ({ path, size: withoutComments(text).replace(/\s+/g, ' ').length }));
  const total = sizes.reduce((sum, { size }) => sum + size, 0);
  const [largest] = sizes.sort((a, b) => b.size - a.size);
  if (!largest || total <= MOST_CHARACTERS) return;
  yield {
    rule: 'large-theme',
    file: largest.path,
    line: 1,
    message: `The app's own styles come to ${countOf(total, 'character')}, and this is the largest file.`,
    fix: 'Remove unused rules, and use Atlas variables and design properties in place of overrides.',
  };
}

function* fewComments({ own }: Theme): Iterable<Fault> {
  for (const { path: file, text, rules } of own) {
    const lines = breaksIn(text) + 1;
    if (lines < LINES_WORTH_A_COMMENT || rules.length < 2 || !file.endsWith('.scss')) continue;
    const code = withoutComments(text).split('\n');
    const comments = text.split('\n').filter((line, index) => line !== code[index]).length;
    if (comments / lines >= LEAST_COMMENT_SHARE) continue;
    const message = `${countOf(lines, 'line')} have ${countOf(comments, 'line')} of comment.`;
    yield {
      rule: 'few-comments',
      file,
      line: 1,
      message,
      fix: 'Say what each group of rules is for, and why it overrides Atlas.',
    };
  }
}
