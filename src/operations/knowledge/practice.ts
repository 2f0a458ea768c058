import type { Answer } from '../../knowledge/answer.ts';
import { defineOperation } from '../operation.ts';
import { answerText } from './answer-text.ts';
import { questionArgument } from './arguments.ts';

export const practice = defineOperation({
  tool: 'get_best_practice',
  command: 'practice',
  description:
    'The recommended way to do something in Mendix, with the reason and an example. Built-in practices come first, then the documentation.',
  input: { scenario: questionArgument.describe('What is being built or decided') },
  positional: ['scenario'],
  example: 'practice "import a million rows"',
  readOnly: true,
  async run({ scenario }, { knowledge }): Promise<Answer> {
    return (await knowledge()).ask({
      text: scenario,
      detail: 'detailed',
      mode: 'hybrid',
      limit: 5,
      practicesFirst: true,
    });
  },
  render: (answer, _, view): string => answerText(answer, view),
});
