import * as z from 'zod';
import type { Answer } from '../../knowledge/answer/answer.ts';
import { DETAIL_LEVELS, ORIGINS, SEARCH_MODES } from '../../knowledge/model/choices.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import { answerText } from './answer-text.ts';
import {
  ANY_VERSION,
  appFacts,
  appVersionArgument,
  appVersionOf,
  questionArgument,
  versionArgument,
} from './arguments.ts';

/** Under the 25,000 tokens at which some clients refuse a reply. */
const EXPERT_BUDGET_TIMES = 5;

const LOG_NOTICE =
  'This is a stack trace or log, so only its root cause was looked up. Give it to explain_error (`mxpert explain FILE`), which finds the place in the app.';
/** Spares plain questions the loading of the log reader. */
const MAY_BE_LOG = /at [\w$]{1,200}\.|Caused by: |in nanoflow "|\d:\d\d:\d\d|current_activity/;

const input = {
  topic: questionArgument.describe('The question, in English'),
  detail_level: z
    .enum(DETAIL_LEVELS)
    .default('basic')
    .describe('Trimmed passages, whole sections, or more results with their neighbours'),
  mendix_version: versionArgument.describe("Such as 10, 9.24 or latest; default: the app's, else the newest"),
  category: z.string().max(100).optional().describe('Such as refguide, howto, releasenotes, performance'),
  origin: z.enum(ORIGINS).optional().describe('Only this kind of source'),
  limit: z.int().min(1).max(50).optional().describe('Results; default 5'),
  mode: z.enum(SEARCH_MODES).default('hybrid').describe('How to match'),
  app_version: appVersionArgument,
  from_log: z.boolean().optional().describe('The question is a message from a log, and is not kept'),
};
type Arguments = Input<typeof input>;

export const ask = defineOperation({
  tool: 'query_mendix_knowledge',
  title: 'Search Mendix docs',
  command: 'ask',
  route: 'POST /search',
  description:
    'Search the Mendix documentation, release notes, built-in practices and what the team has learned. Use it for any Mendix question, error text or setting. ' +
    'The reply says how good the answer is.',
  input,
  positional: ['topic'],
  restOnly: ['app_version', 'from_log'],
  example: 'ask "Why avoid commits inside a loop?" --mendix-version 10',
  readOnly: true,
  shared: { hasFallback: true, localFacts: appFacts },
  async run(given: Arguments, context: Context): Promise<Answer> {
    const { topic, detail_level: detail, mendix_version: version, category, origin, limit, mode, app_version } = given;
    const logged = given.from_log ? undefined : await questionInLog(topic);
    const answer = await (await context.knowledge()).ask({
      text: logged ?? topic,
      isFromLog: given.from_log || logged !== undefined,
      detail,
      version: version === ANY_VERSION ? undefined : version,
      appVersion: version === ANY_VERSION ? undefined : await appVersionOf(app_version, context),
      category: category || undefined,
      origin,
      mode,
      limit: limit ?? (detail === 'expert' ? 10 : 5),
    });
    return logged === undefined ? answer : { ...answer, notices: [LOG_NOTICE, ...answer.notices] };
  },
  render(answer: Answer, { detail_level }: Arguments, view: View): string {
    return answerText(
      answer,
      detail_level === 'expert' ? { ...view, budget: EXPERT_BUDGET_TIMES * view.budget } : view,
    );
  },
});

async function questionInLog(topic: string): Promise<string | undefined> {
  return MAY_BE_LOG.test(topic) ? (await import('../../app/logs/errors.ts')).questionInLog(topic) : undefined;
}
