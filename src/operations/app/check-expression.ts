import * as z from 'zod';
import type { Problem } from '../../app/language/advice.ts';
import { LANGUAGES } from '../../app/language/syntax/tree.ts';
import type { Verdict } from '../../app/language/verdict.ts';
import type { App } from '../../app/model/app.ts';
import { NoAppError } from '../../app/mpr/no-app.ts';
import { UserError } from '../../platform/errors.ts';
import { brief, countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { fence, paragraphs, type View } from '../reply.ts';
import { openApp } from './project.ts';
import { optionalName, projectPathArgument } from './shared.ts';

const input = {
  text: z.string().refine((text) => text.trim() !== '', 'Give an expression, an XPath or an OQL query.'),
  language: z.enum(LANGUAGES).optional(),
  element: optionalName.describe('Flow, page or Module.Page.widget that it stands in'),
  entity: optionalName.describe('What an XPath constrains'),
  variables: z
    .record(z.string(), z.string())
    .optional()
    .describe('Name to type: String, Mod.Entity, List of Mod.Entity'),
  mendix_version: z.coerce
    .string()
    .refine((version) => /^\d{1,2}(\.\d{1,6}){0,3}$/.test(version), 'Give a version such as 10 or 10.24.')
    .optional()
    .describe('If there is no app'),
  project_path: projectPathArgument,
};
type Arguments = Input<typeof input>;

interface Result extends Verdict {
  /** The app that names were checked against. */
  app?: string;
  /** Why no app was read. */
  noApp?: string;
}

export const checkExpression = defineOperation({
  tool: 'check_expression',
  title: 'Check an expression',
  command: 'check',
  description:
    'Check a Mendix expression, XPath or OQL before you hand it over. Gives its type, or each error with a fix. Works without an app too.',
  input,
  positional: ['text'],
  example: `check "upper('a') == 'A'"`,
  readOnly: true,
  worksWithoutWorkspace: true,
  async run(given: Arguments, context: Context): Promise<Result> {
    const { refuseIfTooLong } = await import('../../app/language/verdict.ts');
    refuseIfTooLong(given.text);
    const { app, noApp } = await appFor(given, context);
    const { checkRequest } = await import('../../app/analysis/expressions/request.ts');
    return { ...checkRequest(app, { ...given, mendixVersion: given.mendix_version }), app: app?.stored.name, noApp };
  },
  render(result: Result, { text }: Arguments, { budget }: View): string {
    const { problems, corrected, notes } = result;
    const limit = Math.min(budget, Number.MAX_SAFE_INTEGER);
    const shown = linesWithin(
      limit / 2,
      problems.slice(0, MOST_PROBLEMS).map((problem) => problemText(problem, text, limit / 8)),
    );
    const noted = linesWithin(
      limit / 8,
      notes.slice(0, MOST_PROBLEMS).map((note) => `- ${note}`),
    );
    return paragraphs(
      headline(result),
      shown.join('\n'),
      problems.length > shown.length && `And ${problems.length - shown.length} more. Repair these, and check again.`,
      corrected !== undefined &&
        Buffer.byteLength(corrected) < limit / 4 &&
        `With all repairs it is valid:\n${fence(corrected)}`,
      notes.length > 0 && ['Left open:', ...noted].join('\n'),
      notes.length > noted.length && `And ${countOf(notes.length - noted.length, 'more note')}.`,
      result.noApp && `No app was read, so names of entities and members were not checked. ${brief(result.noApp, 500)}`,
    );
  },
  exitStatus: ({ valid }: Result): number => (valid ? 0 : 1),
});

/** An app that the caller asked for must open. An entity asks for the workspace's app, if there is any. */
async function appFor(
  { project_path, element, entity }: Arguments,
  context: Context,
): Promise<{ app?: App; noApp?: string }> {
  try {
    return { app: (await openApp(project_path, context)).model };
  } catch (error) {
    if (!(error instanceof UserError) || project_path?.trim() || element) throw error;
    if (entity && !(error instanceof NoAppError)) throw error;
    return { noApp: error.message };
  }
}

const MOST_PROBLEMS = 50;
const LANGUAGE_NOUNS = { expression: 'expression', xpath: 'XPath', oql: 'OQL' };

function headline({ valid, language, type, problems, notes, app }: Result): string {
  const subject = `${LANGUAGE_NOUNS[language]}${app ? ` in ${brief(app)}` : ''}`;
  if (!valid) return `Not valid as ${subject}: ${countOf(problems.length, 'problem')}.`;
  const verdict = notes.length > 0 ? `Valid ${subject}, as far as can be told.` : `Valid ${subject}.`;
  return type ? `${verdict} Type: ${brief(type, 600)}.` : verdict;
}

function problemText({ message, start, end, suggestion }: Problem, text: string, longestSuggestion: number): string {
  const lines = text.slice(0, start).split('\n');
  const place = `${lines.length}:${(lines.at(-1)?.length ?? 0) + 1} \`${brief(text.slice(start, end), 60)}\``;
  let advice = '';
  if (suggestion === '') advice = ' Fix: remove it.';
  else if (suggestion && Buffer.byteLength(suggestion) < longestSuggestion) advice = ` Fix: \`${suggestion}\``;
  return `- ${place}: ${brief(message, 300)}${advice}`;
}

/** The first lines that fit in so many bytes. */
function linesWithin(bytes: number, lines: string[]): string[] {
  let left = bytes;
  return lines.filter((line) => {
    left -= Buffer.byteLength(line) + 1;
    return left >= 0;
  });
}
