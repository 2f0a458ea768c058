import type { Deadline } from '../../platform/deadline.ts';
import { messageOf } from '../../platform/errors.ts';
import { MOST_CANDIDATES } from '../../search/vectors/replica.ts';
import { statusWithoutEmbeddings, type VectorStatus } from '../../search/vectors/status.ts';
import type { CorpusStats } from '../index/corpus-stats.ts';
import type { KnowledgeEmbeddings } from '../index/embeddings.ts';
import { serviceNotices, vectorShortfall } from '../model/status.ts';
import type { Question } from './ranking/question.ts';
import { scopeOf } from './ranking/scope.ts';
import type { QueryVector, SearchRequest } from './searcher.ts';

/** Below this share of passages, vectors would only ever find the same few pages, unless those are entries. */
const USEFUL_VECTOR_SHARE = 0.05;
/** What the replica is asked for, where this machine lacks the vectors. The ranking looks at 50 pages, of a few passages each. */
const NEAREST_PASSAGES = 300;

const COPYING = 'This server is still copying the vectors, so the order may change a little.';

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
  const replica = embeddings?.replica;
  const { embedded, total, remoteOnly = 0, serviceError } = status;
  const isNew = embedded < total && replica?.hasPulled === false;
  const asksReplica = replica !== undefined && !serviceError && (isNew || remoteOnly > 0);
  if (!embeddings || !status.modelReady || (!(isNew && asksReplica) && !hasEnough(status, stats)))
    return { notices: noticesOf(status, false) };
  try {
    const { embedder } = embeddings;
    const vector = await embedder.embedQuery(question.embeddingText);
    if (embedder.model !== status.model) throw new Error('the model has just changed.');
    const among = asksReplica ? textHashesInScope(request, question, stats) : undefined;
    const nearest = asksReplica
      ? await replica.resultBy(deadline, replica.nearest(vector, NEAREST_PASSAGES, among))
      : undefined;
    const remote = nearest?.size ? { nearest, share: isNew ? 1 : embedded / total } : undefined;
    const queryVector = { vector, embeddings, remote, isCalibrated: !embedder.remote };
    const now = embeddings.status(corpus);
    if (remote && isNew)
      return { queryVector, notices: [...(replica?.isCopied ? [COPYING] : []), ...serviceNotices(now)] };
    const isUsed = hasEnough(now, stats);
    return { queryVector: isUsed ? queryVector : undefined, notices: noticesOf(now, isUsed) };
  } catch (error) {
    return { notices: [`Keywords only: ${messageOf(error)}`] };
  }
}

function hasEnough({ embedded, total }: VectorStatus, { hasEntries }: CorpusStats): boolean {
  return (embedded > 0 && hasEntries) || embedded > USEFUL_VECTOR_SHARE * total;
}

function noticesOf(status: VectorStatus, isUsed: boolean): string[] {
  return [vectorShortfall(status, { isUsed }) ?? [], serviceNotices(status)].flat();
}

/** The texts that the question's filters leave. Undefined when they are so many that the nearest of all will do. */
function textHashesInScope(request: SearchRequest, question: Question, stats: CorpusStats): number[] | undefined {
  const { priors } = scopeOf(stats, question, request);
  const articles = stats.articles.filter(({ number }) => !Number.isNaN(priors[number]));
  if (articles.reduce((sum, { count }) => sum + count, 0) > MOST_CANDIDATES) return undefined;
  return articles.flatMap(({ first, count }) => [...stats.corpus.textHashes.subarray(first, first + count)]);
}
