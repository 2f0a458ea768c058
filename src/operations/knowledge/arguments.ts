import * as z from 'zod';
import { grouped } from '../../platform/text.ts';
import type { Context } from '../context.ts';

const QUESTION_LIMIT = 4000;

export const questionArgument = z
  .string()
  .max(
    QUESTION_LIMIT,
    `It is longer than the limit of ${grouped(QUESTION_LIMIT)} characters. Keep the part that matters. For a stack trace or log, use explain_error (\`mxpert explain FILE\`).`,
  )
  .trim()
  .refine((text) => text !== '', 'It is empty. Ask a question, such as "How do I schedule a microflow?"');

/** Sets the app's version aside. */
export const ANY_VERSION = 'latest';

/** `9`, `"10.24.1.5"` and `"Mendix 11.x"` give `9`, `10.24.1` and `11`. */
export const versionArgument = z
  .preprocess(
    (value) => (typeof value === 'number' ? String(value) : value),
    z
      .string()
      .refine(
        (text) => /^(\D{0,20}\d{1,2}(\.\S{1,20})?( \w+)?|all|any|latest|)$/i.test(text.trim()),
        'Give a Mendix version, such as 10 or 9.24.',
      ),
  )
  .transform((text) => (text.trim() === '' ? undefined : (numberOfVersion(text) ?? ANY_VERSION)))
  .optional();

export const vectorsArgument = z.boolean().default(true).describe('Stop once keywords answer, without embedding');

export const appVersionArgument = versionArgument.describe(
  "The version of the caller's app, for when no other is named",
);

function numberOfVersion(text: string): string | undefined {
  return text.match(/[1-9]\d?(?:\.\d{1,3}){0,2}/)?.[0];
}

/** The version of the first app in the workspaces, if there is one. */
export async function appFacts({ workspaces, apps }: Context): Promise<{ app_version: string | undefined }> {
  let version: string | undefined;
  for (const workspace of workspaces) version ??= (await apps()).versionOf(workspace);
  return { app_version: version === undefined ? undefined : numberOfVersion(version) };
}

/** The version that the caller gave for its app, else that of the app here. */
export async function appVersionOf(given: string | undefined, context: Context): Promise<string | undefined> {
  return given === ANY_VERSION ? undefined : (given ?? (await appFacts(context)).app_version);
}
