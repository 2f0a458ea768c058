import * as z from 'zod';
import { RESEARCH_FORMATS, type ResearchFormat, researchSteps } from '../../knowledge/answer/research.ts';
import { brief } from '../../platform/text.ts';
import { defineOperation, type Input } from '../operation.ts';
import { quote } from '../reply.ts';

interface Research {
  topic?: string;
  format: ResearchFormat;
  prompt: string;
}

const input = {
  topic: z.string().max(4000).trim().optional().describe('What to research'),
  format: z.enum(RESEARCH_FORMATS).default('prompt').describe('A task, standing instructions, or a few lines'),
};
type Arguments = Input<typeof input>;

export const beastMode = defineOperation({
  tool: 'beast_mode',
  title: 'Research method',
  command: 'beast-mode',
  route: 'GET /beast-mode',
  description:
    'The method for researching a Mendix question that the knowledge base cannot answer, and for saving what you find.',
  input,
  positional: ['topic'],
  example: 'beast-mode "GraphQL endpoints" --format brief',
  readOnly: true,
  async run({ topic, format }: Arguments): Promise<Research> {
    const steps = researchSteps(format);
    return { topic, format, prompt: topic ? `The topic:\n${quote(brief(topic, 1000))}\n\n${steps}` : steps };
  },
  render: ({ prompt }: Research): string => prompt,
});
