import type { Settings } from '../../platform/settings.ts';
import { Bm25 } from '../../search/bm25.ts';
import type { Corpus } from '../../search/corpus.ts';
import type { Nearest } from '../../search/vectors/replica.ts';
import { CorpusStats } from '../index/corpus-stats.ts';
import type { KnowledgeEmbeddings } from '../index/embeddings.ts';
import type { KnowledgeIndex } from '../index/indexer.ts';
import { type Article, isNote } from '../index/passages.ts';
import type { DetailLevel, SearchMode } from '../model/choices.ts';
import { type Hit, toHits } from './hits.ts';
import { evidenceFor } from './ranking/evidence.ts';
import type { Question } from './ranking/question.ts';
import { type Candidate, rank, type Search, withPracticesFirst } from './ranking/ranker.ts';
import { type Filters, type SearchScope, scopeOf } from './ranking/scope.ts';
import { type Assessment, isDoubtful } from './ranking/scoring.ts';
import { keywordSignal, vectorSignal } from './ranking/signals.ts';

export interface SearchRequest extends Filters {
  text: string;
  limit: number;
  detail: DetailLevel;
  mode: SearchMode;
  /** The text is a message from a log: it is in no other language, and nothing of it may be kept. */
  isFromLog?: boolean;
  /** The practices that fit are put before the documentation. */
  practicesFirst?: boolean;
  /** Sees the evidence for the results, which is what the calibration is fitted on. */
  observe?(hits: Hit[]): void;
}

export interface SearchOutcome {
  hits: Hit[];
  /** The top hit from a later major, if it ranks first without the limit on versions. */
  laterHits: Hit[];
  scope: SearchScope;
  /** Words of the question that nothing in the index has. */
  unknownWords: string[];
  corrections: { written: string; corrected: string }[];
}

/** A question's vector, and the index to compare it with. */
export interface QueryVector {
  vector: Float32Array;
  embeddings: KnowledgeEmbeddings;
  /** A service's answer for the vectors that are not on this machine, and the share of passages that it covers with those. */
  remote?: { nearest: Nearest; share: number };
  /** The model is the one whose cosines the scores were fitted on. */
  isCalibrated: boolean;
}

const TOP_CANDIDATES = 5;

export const KEYWORD_TUNING = {
  saturation: 1.2,
  lengthPenalty: 0.6,
  fieldWeights: { heading: 2, title: 2, context: 1 },
  documentSaturation: 3,
  documentLengthPenalty: 0.75,
};

/** Finds the results for a question in the index as it stands. */
export class Searcher {
  readonly #index: KnowledgeIndex;
  readonly #settings: Settings;
  readonly #bm25 = new Bm25(KEYWORD_TUNING);
  #stats: CorpusStats | undefined;
  #cosines = new Float32Array(0);

  constructor(index: KnowledgeIndex, settings: Settings) {
    this.#index = index;
    this.#settings = settings;
  }

  stats(): CorpusStats {
    return this.#index.read((corpus) => this.#statsOf(corpus));
  }

  /** Without `queryVector` it searches on keywords. */
  find(request: SearchRequest, question: Question, queryVector: QueryVector | undefined): SearchOutcome {
    return this.#index.read((corpus) => {
      const stats = this.#statsOf(corpus);
      const vectors = queryVector?.embeddings.vectorsOf(corpus);
      const vectorWeight = vectors
        ? this.#vectorWeight(request, queryVector?.remote?.share ?? vectors.count / corpus.passageCount)
        : 0;
      if (this.#cosines.length < corpus.size) this.#cosines = new Float32Array(corpus.lengths.length);
      const cosines = queryVector && vectors?.score(queryVector.vector, this.#cosines.fill(0));
      if (cosines && queryVector.remote) vectors?.fillIn(queryVector.remote.nearest, cosines);
      const isCovered = ({ article }: Candidate): boolean =>
        queryVector?.remote?.share === 1 || vectors?.covers(article) === true;
      const keywordScores = this.#bm25.score(corpus, question.keywords.terms);
      const searchIn = (scope: SearchScope): Search => ({
        stats,
        question,
        scope,
        keywords: { ...keywordSignal(stats, keywordScores, scope.priors), weight: 1 - vectorWeight },
        vectors: cosines && { ...vectorSignal(stats, cosines, scope.priors), weight: vectorWeight },
      });
      const hitsOf = (search: Search, candidates: Candidate[], limit: number): Hit[] => {
        const topCandidates = candidates.toSorted((a, b) => b.relevance - a.relevance).slice(0, TOP_CANDIDATES);
        const assess = (candidate: Candidate, ordinal: number): Assessment => ({
          evidence: evidenceFor(search, candidate, ordinal, {
            bestOther: bestOtherThan(candidate, candidates, request),
            topCandidates,
          }),
          hasCosines: queryVector?.isCalibrated === true && isCovered(candidate),
          isNote: isNote(candidate.article.meta),
          isDoubtful: isDoubtful(search, candidate),
        });
        return toHits(this.#index, search, candidates, { limit, detail: request.detail, assess });
      };
      const laterHits = ({ priors, version }: SearchScope): Hit[] => {
        if (version === undefined) return [];
        const search = searchIn(scopeOf(stats, question, request, true));
        const ranked = rank(search, 1);
        return ranked[0] && Number.isNaN(priors[ranked[0].article.number]) ? hitsOf(search, ranked, 1) : [];
      };

      const search = searchIn(scopeOf(stats, question, request));
      const ranked = rank(search, request.limit);
      const { words } = question.keywords;
      return {
        hits: hitsOf(search, request.practicesFirst ? withPracticesFirst(search, ranked) : ranked, request.limit),
        laterHits: laterHits(search.scope),
        scope: search.scope,
        unknownWords: words.filter(({ forms }) => forms.length === 0).map(({ written }) => written),
        corrections: words.flatMap(({ written, corrected }) => (corrected ? [{ written, corrected }] : [])),
      };
    });
  }

  #statsOf(corpus: Corpus<Article>): CorpusStats {
    if (!this.#stats?.isFor(corpus)) this.#stats = new CorpusStats(corpus);
    return this.#stats;
  }

  /** While vectors are being filled in they favour the pages that have them, so they count for less. */
  #vectorWeight({ mode }: SearchRequest, embeddedShare: number): number {
    const { keywordWeight, vectorWeight } = this.#settings;
    if (mode === 'vector') return 1;
    const vectors = vectorWeight * Math.sqrt(embeddedShare);
    return vectors / (vectors + keywordWeight || 1);
  }
}

/**
 * The result that a candidate's lead is measured against. A practice or an entry that agrees with the best page is no
 * sign of doubt about either, so neither is measured against the other. Nor does a practice that was asked
 * for lag behind anything but another practice.
 */
function bestOtherThan(
  candidate: Candidate,
  candidates: Candidate[],
  { practicesFirst }: SearchRequest,
): Candidate | undefined {
  const isPage = ({ article }: Candidate): boolean => article.meta.origin === 'docs';
  const isPractice = ({ article }: Candidate): boolean => article.meta.origin === 'practice';
  const isExcused = (other: Candidate): boolean =>
    practicesFirst === true && isPractice(candidate) && !isPractice(other) && other.relevance > candidate.relevance;
  const others = candidates
    .filter((other) => other !== candidate && !isExcused(other))
    .sort((a, b) => b.relevance - a.relevance);
  const bestPage = others.find(isPage);
  return isPage(candidate) ? (bestPage ?? others[0]) : others.find((other) => other !== bestPage);
}
