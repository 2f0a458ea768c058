import * as z from 'zod';
import type { Answer } from '../../knowledge/answer/answer.ts';
import { UserError } from '../../platform/errors.ts';
import { type LocatedErrors, locateErrors } from '../app/locate-errors.ts';
import { projectPathArgument } from '../app/shared.ts';
import { parseInput } from '../arguments.ts';
import type { Context } from '../context.ts';
import { cursorArgument } from '../cursor.ts';
import { runAppTask, runLocallyOrRemotely } from '../invoke.ts';
import { ask } from '../knowledge/ask.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import { type Explanation, explanationText } from './explanation-text.ts';
import { readLog } from './log-input.ts';

const input = {
  text: z.string().optional().describe('As logged; at most 200 KB'),
  file: z.string().optional().describe('A log of at most 10 MB, or - for stdin'),
  project_path: projectPathArgument,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

const KNOWLEDGE_RESULTS = 3;

export const explainError = defineOperation({
  tool: 'explain_error',
  title: 'Explain an error',
  command: 'explain',
  description:
    "Lead a Mendix stack trace, log or browser error to its root cause and the app's activity, table or widget. Works without an app too.",
  input,
  positional: ['file'],
  cliOnly: ['file'],
  required: ['text'],
  example: 'explain production.log',
  readOnly: true,
  takesLargeInput: true,
  worksWithoutWorkspace: true,
  async run({ text, file, project_path }: Arguments, context: Context): Promise<Explanation> {
    const located = await runAppTask(locateErrors, { text: await readLog(text, file), project_path }, context);
    return { ...located, knowledge: await knowledgeOn(located, context) };
  },
  render: (result: Explanation, { cursor }: Arguments, view: View): string => explanationText(result, cursor, view),
});

/** The places are worth having even when the knowledge cannot be reached. */
async function knowledgeOn({ errors, app }: LocatedErrors, context: Context): Promise<Answer> {
  const topic = errors[0]?.question ?? '';
  if (topic === '') return noAnswer(topic, 'The text has no message to look up.');
  const app_version = app?.mendixVersion;
  // By keywords, since a question's vector is cached under its text, and may be asked of a provider.
  const question = { topic, from_log: true, mode: 'keyword', limit: KNOWLEDGE_RESULTS, app_version };
  try {
    return await runLocallyOrRemotely(ask, parseInput(ask.input, question, String), context);
  } catch (error) {
    if (error instanceof UserError) return noAnswer(topic, error.message);
    throw error;
  }
}

function noAnswer(query: string, qualityReason: string): Answer {
  return {
    query,
    answerQuality: 'none',
    beastModeNeeded: true,
    qualityReason,
    vectorSearchUsed: false,
    notices: [],
    resultCount: 0,
    results: [],
  };
}
