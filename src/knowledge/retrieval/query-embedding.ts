import type { Deadline } from '../../platform/deadline.ts';
import { messageOf } from '../../platform/errors.ts';
import { MOST_CANDIDATES } from '../../search/vectors/replica.ts';
import { statusWithoutEmbeddings } from '../../search/vectors/status.ts';
import type { CorpusStats } from '../index/corpus-stats.ts';
import type { KnowledgeEmbeddings } from '../index/embeddings.ts';
import { serviceNotices, vectorShortfall } from '../model/status.ts';
import type { Question } from './ranking/question.ts';
import { scopeOf } from './ranking/scope.ts';
import type { QueryVector, SearchRequest } from './searcher.ts';

/** Below this share of passages, vectors would only ever find the same few pages, unless those are entries. */
const USEFUL_VECTOR_SHARE = 0.05;
/** What a new machine fetches from the replica for a question. The ranking looks at 50 pages, of a few passages each. */
const NEAREST_PASSAGES = 300;

export interface QueryEmbedding {
  /** Absent when the question is left to keywords. */
  queryVector?: QueryVector;
  /** What holds the vectors back, for the reader. */
  notices: string[];
}

/** Embeds a question, if there are enough vectors to compare it with. */
export async function embedQuestion(
  embeddings: KnowledgeEmbeddings | undefined,
  { request, question, stats }: { request: SearchRequest; question: Question; stats: CorpusStats },
  deadline: Deadline,
): Promise<QueryEmbedding> {
  const { corpus } = stats;
  const status = embeddings?.status(corpus) ?? statusWithoutEmbeddings(corpus.passageCount);
  const shortfall = (isUsed: boolean): string[] => [vectorShortfall(status, { isUsed }) ?? []].flat();
  const { embedded, total, modelReady, serviceError } = status;
  const replica = embeddings?.replica;
  const asksReplica = embedded < total && replica?.hasPulled === false && serviceError === undefined;
  const hasEnough = (embedded > 0 && stats.hasEntries) || embedded > USEFUL_VECTOR_SHARE * total;
  if (!embeddings || !modelReady || !(hasEnough || asksReplica)) return { notices: shortfall(false) };
  try {
    const { embedder } = embeddings;
    const vector = await embedder.embedQuery(question.embeddingText);
    if (embedder.model !== status.model) throw new Error('the model has just changed.');
    const among = asksReplica ? candidatesOf(request, question, stats) : undefined;
    const isComplete =
      asksReplica && (await replica.succeedsBy(deadline, replica.pullNearest(vector, NEAREST_PASSAGES, among)));
    const now = embeddings.status(corpus);
    if (now.embedded === 0) return { notices: shortfall(false) };
    const copying = 'This replica is still copying the vectors, so the order may change a little.';
    return {
      queryVector: { vector, embeddings, isComplete, isCalibrated: !embedder.remote },
      notices: [...(isComplete ? [copying] : shortfall(true)), ...serviceNotices(now)],
    };
  } catch (error) {
    return { notices: [`Keywords only: ${messageOf(error)}`] };
  }
}

/** The texts that the question's filters leave. Undefined when they are so many that the nearest of all will do. */
function candidatesOf(request: SearchRequest, question: Question, stats: CorpusStats): number[] | undefined {
  const { priors } = scopeOf(stats, question, request);
  const articles = stats.articles.filter(({ number }) => !Number.isNaN(priors[number]));
  if (articles.reduce((sum, { count }) => sum + count, 0) > MOST_CANDIDATES) return undefined;
  return articles.flatMap(({ first, count }) => [...stats.corpus.textHashes.subarray(first, first + count)]);
}
