import type { Answer } from '../../knowledge/answer/answer.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import { answerText } from './answer-text.ts';
import { appFacts, appVersionArgument, appVersionOf, questionArgument } from './arguments.ts';

const input = {
  scenario: questionArgument.describe('What is being built or decided'),
  app_version: appVersionArgument,
};
type Arguments = Input<typeof input>;

export const practice = defineOperation({
  tool: 'get_best_practice',
  title: 'Best practice',
  command: 'practice',
  route: 'POST /best-practice',
  description:
    'The recommended way to do something in Mendix, with the reason and an example. Built-in practices come first, then the documentation.',
  input,
  positional: ['scenario'],
  restOnly: ['app_version'],
  example: 'practice "process a large number of objects"',
  readOnly: true,
  shared: { hasFallback: true, localFacts: appFacts },
  async run({ scenario, app_version }: Arguments, context: Context): Promise<Answer> {
    return (await context.knowledge()).ask({
      appVersion: await appVersionOf(app_version, context),
      text: scenario,
      detail: 'detailed',
      mode: 'hybrid',
      limit: 5,
      practicesFirst: true,
    });
  },
  render: (answer: Answer, _: Arguments, view: View): string => answerText(answer, view),
});
