import type { Answer } from '../../knowledge/answer.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import { answerText } from './answer-text.ts';
import { appMajor, questionArgument } from './arguments.ts';

const input = { scenario: questionArgument.describe('What is being built or decided') };
type Arguments = Input<typeof input>;

export const practice = defineOperation({
  tool: 'get_best_practice',
  command: 'practice',
  route: 'POST /best-practice',
  description:
    'The recommended way to do something in Mendix, with the reason and an example. Built-in practices come first, then the documentation.',
  input,
  positional: ['scenario'],
  example: 'practice "import a million rows"',
  readOnly: true,
  async run({ scenario }: Arguments, context: Context): Promise<Answer> {
    const defaultMajor = await appMajor(context);
    return (await context.knowledge()).ask({
      defaultMajor,
      text: scenario,
      detail: 'detailed',
      mode: 'hybrid',
      limit: 5,
      practicesFirst: true,
    });
  },
  render: (answer: Answer, _: Arguments, view: View): string => answerText(answer, view),
});
