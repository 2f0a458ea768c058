import type { KeywordScores } from '../../search/bm25.ts';
import type { Shelf } from './shelf.ts';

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
  { articles }: Shelf,
  { passages, documents }: KeywordScores,
  priors: Float32Array,
): Signal {
  const scores = new Float32Array(priors.length);
  let topPassage = 0;
  let topText = 0;
  for (const { number, first, count } of articles) {
    if (!documents[number] || Number.isNaN(priors[number])) continue;
    let best = 0;
    for (let at = first; at < first + count; at++) if ((passages[at] ?? 0) > best) best = passages[at] ?? 0;
    scores[number] = KEYWORD_MIX.bestPassage * best + KEYWORD_MIX.summary * (passages[first] ?? 0);
    topPassage = Math.max(topPassage, best);
    topText = Math.max(topText, documents[number] ?? 0);
  }
  const unit = topPassage > 0 ? KEYWORD_RANGE / topPassage : 0;
  const textUnit = (KEYWORD_MIX.wholeText * KEYWORD_RANGE) / topText;
  for (let number = 0; number < scores.length; number++) {
    if (scores[number]) scores[number] = unit * (scores[number] ?? 0) + textUnit * (documents[number] ?? 0);
  }
  return { passages, articles: scores, unit };
}

export function vectorSignal({ articles }: Shelf, cosines: Float32Array, priors: Float32Array): Signal {
  const scores = new Float32Array(priors.length);
  for (const { number, first, count } of articles) {
    if (Number.isNaN(priors[number])) continue;
    let best = 0;
    let second = 0;
    for (let at = first; at < first + count; at++) {
      const cosine = cosines[at] ?? 0;
      if (cosine <= second) continue;
      second = Math.min(best, cosine);
      best = Math.max(best, cosine);
    }
    scores[number] =
      VECTOR_MIX.bestPassage * best +
      VECTOR_MIX.secondPassage * (second || best) +
      VECTOR_MIX.summary * Math.max(0, cosines[first] ?? 0);
  }
  return { passages: cosines, articles: scores, unit: 1 };
}
