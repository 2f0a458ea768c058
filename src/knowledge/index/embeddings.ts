import type { Document } from '../../search/corpus.ts';
import type { EmbeddingSource } from '../../search/vectors/backfill.ts';
import type { EmbeddingIndex } from '../../search/vectors/embedding-index.ts';
import { indexingOrderOf } from '../model/sections.ts';
import type { KnowledgeIndex } from './indexer.ts';
import { type Article, embeddedText, type Passage, SUMMARY } from './passages.ts';

export type KnowledgeEmbeddings = EmbeddingIndex<Article, Passage>;

/** More than any `indexingOrderOf`. */
const AFTER_SUMMARIES = 1000;

export function embeddingSourceOf(
  index: KnowledgeIndex,
  updateIndex: () => Promise<void>,
): EmbeddingSource<Article, Passage> {
  return { index, updateIndex, orderOf, textsOf: ({ title }, passage): string[] => [embeddedText(title, passage)] };
}

/** Titles and descriptions come first: they are few, and with them every page can be found by its vector. */
function orderOf({ key, meta }: Document<Article>, ordinal: number): number {
  return (ordinal === SUMMARY ? 0 : AFTER_SUMMARIES) + (meta.origin === 'docs' ? indexingOrderOf(key) : -1);
}
