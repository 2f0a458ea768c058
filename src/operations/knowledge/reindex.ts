import { countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { vectorsArgument } from './arguments.ts';
import { finishVectors, type VectorWork, vectorText } from './vector-work.ts';

interface Reindexed {
  pages: number;
  passages: number;
  vectors: VectorWork;
}

const input = { vectors: vectorsArgument };
type Arguments = Input<typeof input>;

export const reindex = defineOperation({
  command: 'reindex',
  description:
    'Rebuild the search index from the store. It also downloads the model if need be, embeds what has no vector yet, and repairs pgvector or Pinecone.',
  input,
  cliOnly: ['vectors'],
  example: 'reindex --no-vectors',
  readOnly: false,
  shared: {},
  async run({ vectors }: Arguments, context: Context): Promise<Reindexed> {
    const knowledge = await context.knowledge();
    await context.follow(knowledge.reindex());
    const { pages, passages } = await knowledge.status();
    return { pages, passages, vectors: await finishVectors(vectors, context) };
  },
  render: ({ pages, vectors }: Reindexed): string =>
    `Indexed ${countOf(pages, 'page')}, the built-in practices and the learned entries.\n${vectorText(vectors)}`,
});
