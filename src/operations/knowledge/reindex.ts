import { countOf } from '../../platform/text.ts';
import { defineOperation } from '../operation.ts';
import { vectorsArgument } from './arguments.ts';
import { finishVectors, type VectorWork, vectorText } from './vector-work.ts';

export const reindex = defineOperation({
  command: 'reindex',
  description:
    'Rebuild the search index from the store. It also downloads the model if need be, and embeds what has no vector yet.',
  input: { vectors: vectorsArgument },
  cliOnly: ['vectors'],
  example: 'reindex --no-vectors',
  readOnly: false,
  async run({ vectors }, context): Promise<{ pages: number; passages: number; vectors: VectorWork }> {
    const knowledge = await context.knowledge();
    await context.follow(knowledge.reindex());
    const { pages, passages } = await knowledge.status();
    return { pages, passages, vectors: await finishVectors(vectors, context) };
  },
  render: ({ pages, vectors }): string =>
    `Indexed ${countOf(pages, 'page')} and the built-in practices.\n${vectorText(vectors)}`,
});
