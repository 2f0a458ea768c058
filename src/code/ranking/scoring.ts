import type { CodeSettings } from '../settings.ts';
import type { Candidate } from './candidates.ts';
import type { Question } from './question.ts';
import type { Signals, Weights } from './signals.ts';

export const WEIGHTS: Weights = {
  keywords: 1,
  fileKeywords: 1,
  meaning: 0.7,
  fileMeaning: 0.5,
  titleSaid: 0.4,
  titleSays: 0.5,
  folder: 0.4,
  symbol: 0.3,
  defines: 0.4,
  exact: 1,
  size: 0.3,
};

/** For a query that is one name, its definition is the answer, and what it sounds like matters little. */
const FOR_SYMBOLS = { defines: 5, meaning: 0.3 };
/** What each further chunk of a file keeps of its score. */
const REPEAT_SHARE = 0.6;
/** The settings at which the weights hold as they stand. */
const NEUTRAL = { semanticWeight: 0.7, exactMatchBoost: 1.5 };

export type Balance = Pick<CodeSettings, 'semanticWeight' | 'exactMatchBoost'>;
export type Scored = Candidate & { score: number };

export function weightsFor(question: Question, balance: Balance, hasVectors: boolean, base: Weights = WEIGHTS): Weights {
  const semantic = hasVectors ? balance.semanticWeight / NEUTRAL.semanticWeight : 0;
  const lexical = hasVectors ? (1 - balance.semanticWeight) / (1 - NEUTRAL.semanticWeight) : 1;
  const meaning = semantic * (question.isSymbol ? FOR_SYMBOLS.meaning : 1);
  return {
    ...base,
    keywords: base.keywords * Math.min(1, lexical),
    fileKeywords: base.fileKeywords * Math.min(1, lexical),
    meaning: base.meaning * meaning,
    fileMeaning: base.fileMeaning * meaning,
    defines: base.defines * (question.isSymbol ? FOR_SYMBOLS.defines : 1),
    exact: (base.exact * balance.exactMatchBoost) / NEUTRAL.exactMatchBoost,
  };
}

/** Best first, with scores from 0 to 1. Equal scores go by place, so that the order does not depend on the index's past. */
export function rank(candidates: Candidate[], weights: Weights): Scored[] {
  const names = Object.keys(weights) as (keyof Signals)[];
  const byScore = (a: Scored, b: Scored): number =>
    b.score - a.score ||
    Number(a.document.key > b.document.key) - Number(a.document.key < b.document.key) ||
    a.chunk.startLine - b.chunk.startLine;
  const scored = candidates.map(({ document, chunk, signals, share }) => {
    const sum = names.reduce((total, name) => total + weights[name] * signals[name], 0);
    return { document, chunk, signals, share, score: share * sum };
  });
  const usual = weights.keywords + weights.fileKeywords + weights.meaning + weights.fileMeaning + weights.size;
  const shown = new Map<string, number>();
  for (const each of scored.sort(byScore)) {
    const earlier = shown.get(each.document.key) ?? 0;
    shown.set(each.document.key, earlier + 1);
    each.score = Math.tanh((each.score * REPEAT_SHARE ** earlier) / usual);
  }
  return scored.sort(byScore);
}
