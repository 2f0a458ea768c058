import type { KeywordScores } from '../../../search/bm25.ts';
import type { CorpusStats } from '../../index/corpus-stats.ts';

/** One way of matching a question, in the units of a cosine: by passage number, and by document number. */
export interface Signal {
  passages: Float32Array;
  articles: Float32Array;
  /** What a passage's score is multiplied by to be in those units. */
  unit: number;
}

/** The best keyword match weighs as much as this difference in cosine. */
const KEYWORD_RANGE = 0.4;
/** Shares of an article's score. More than one good passage shows that a page is about the question. */
const KEYWORD_MIX = { bestPassage: 0.5, wholeText: 0.4, summary: 0.1 };
const VECTOR_MIX = { bestPassage: 0.62, secondPassage: 0.31, summary: 0.07 };

export function keywordSignal(
  { articles }: CorpusStats,
  { passages, documents, bestPassages }: KeywordScores,
  priors: Float32Array,
): Signal {
  const scores = new Float32Array(priors.length);
  let topPassage = 0;
  let topText = 0;
  articles.forEach(({ number, first }) => {
    if (!documents[number] || Number.isNaN(priors[number])) return;
    const best = bestPassages[number] ?? 0;
    scores[number] = KEYWORD_MIX.bestPassage * best + KEYWORD_MIX.summary * (passages[first] ?? 0);
    if (best > topPassage) topPassage = best;
    if ((documents[number] ?? 0) > topText) topText = documents[number] ?? 0;
  });
  const unit = topPassage > 0 ? KEYWORD_RANGE / topPassage : 0;
  const textUnit = (KEYWORD_MIX.wholeText * KEYWORD_RANGE) / topText;
  addScaled(scores, unit, documents, textUnit);
  return { passages, articles: scores, unit };
}

export function vectorSignal({ articles }: CorpusStats, cosines: Float32Array, priors: Float32Array): Signal {
  const scores = new Float32Array(priors.length);
  articles.forEach(({ number, first, count }) => {
    if (!Number.isNaN(priors[number])) scores[number] = cosineOfArticle(cosines, first, first + count);
  });
  return { passages: cosines, articles: scores, unit: 1 };
}

// The long loops have functions of their own. Inside a caller, V8 compiles them in mid-run and drops that code at every query.

/** A score of 0 means no match, and stays. */
function addScaled(scores: Float32Array, unit: number, others: Float32Array, otherUnit: number): void {
  for (let at = 0; at < scores.length; at++)
    if (scores[at]) scores[at] = unit * (scores[at] ?? 0) + otherUnit * (others[at] ?? 0);
}

function cosineOfArticle(cosines: Float32Array, first: number, to: number): number {
  let best = 0;
  let second = 0;
  for (let at = first; at < to; at++) {
    const cosine = cosines[at] ?? 0;
    if (cosine <= second) continue;
    second = Math.min(best, cosine);
    best = Math.max(best, cosine);
  }
  return (
    VECTOR_MIX.bestPassage * best +
    VECTOR_MIX.secondPassage * (second || best) +
    VECTOR_MIX.summary * Math.max(0, cosines[first] ?? 0)
  );
}
