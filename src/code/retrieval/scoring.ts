import { titleOf } from '../index/document-meta.ts';
import type { CodeSettings } from '../sources/settings.ts';
import type { Candidate } from './candidates.ts';
import type { Question } from './question.ts';
import type { Signals, Weights } from './signals.ts';

/** Files and elements have vectors of different quality, and so weights of their own. */
export interface Profiles {
  files: Weights;
  elements: Weights;
}

const FILES: Weights = {
  keywords: 0.45,
  fileKeywords: 0.8,
  coverage: 0,
  semantic: 0.7,
  fileSemantic: 0.9,
  titleMatch: 0.5,
  titleCoverage: 0.6,
  folder: 0.6,
  symbol: 0.3,
  defines: 0.5,
  exact: 1,
  size: 0.45,
};

export const PROFILES: Profiles = {
  files: FILES,
  elements: {
    ...FILES,
    keywords: 0.1,
    fileKeywords: 0.1,
    coverage: 1.5,
    semantic: 1.6,
    fileSemantic: 1.4,
    titleMatch: 0.1,
    titleCoverage: 0.3,
    folder: 0.3,
    symbol: 0,
    size: 0.1,
  },
};

/** For a query that is one name, its definition is the answer, and what it sounds like matters little. */
const FOR_SYMBOLS = { defines: 4, semantic: 0.3, title: 2 };
/** What each further chunk of a file keeps of its score. */
const REPEAT_DECAY = 0.6;
/** And each further chunk with the very same text, as in the variants of a built style sheet. */
const COPY_DECAY = 0.7;
const MOST_COPIES = 4;
/** And each further element of one name, which is usually a copy in another module. */
const NAMESAKE_DECAY = 0.9;
/** How much of the way an element rises towards a better one that only it uses. */
const CALLER_BOOST = 0.6;
/** The settings at which the weights hold as they stand. */
const NEUTRAL = { semanticWeight: 0.7, exactMatchBoost: 1.5 };

export type WeightSettings = Pick<CodeSettings, 'semanticWeight' | 'exactMatchBoost'>;
export type Scored = Candidate & { score: number };

export interface Retrieved {
  question: Question;
  candidates: Candidate[];
  hasVectors: boolean;
}

/** Best first, with scores from 0 to 1. Equal scores go by place, so that the order does not depend on the index's past. */
export function rank(
  { question, candidates, hasVectors }: Retrieved,
  settings: WeightSettings,
  profiles: Profiles = PROFILES,
): Scored[] {
  const weightsOf = (base: Weights): Weights => adjusted(base, question, settings, hasVectors);
  const files = weightsOf(profiles.files);
  const elements = hasVectors ? weightsOf(profiles.elements) : files;
  const names = Object.keys(files) as (keyof Signals)[];
  const scored = candidates.map((candidate) => {
    const { document, signals } = candidate;
    const weights = document.meta.element ? elements : files;
    const sum = names.reduce((total, name) => total + weights[name] * signals[name], 0);
    const usual = weights.keywords + weights.fileKeywords + weights.semantic + weights.fileSemantic + weights.size;
    return { ...candidate, score: sum / usual };
  });
  if (!question.isSymbol) boostCallers(scored);
  for (const each of scored) each.score *= each.prior;
  const shown = new Map<string, number>();
  const texts = new Map<string, number>();
  for (const each of scored.sort(byScore)) {
    const { key, meta } = each.document;
    const earlier = countIn(shown, key);
    const copies = earlier === 0 ? countIn(texts, each.chunk.text) : 0;
    const namesakes = meta.element && earlier === 0 ? countIn(shown, `\0${titleOf(meta)}`) : 0;
    each.score *= REPEAT_DECAY ** earlier * COPY_DECAY ** Math.min(copies, MOST_COPIES) * NAMESAKE_DECAY ** namesakes;
  }
  for (const each of scored.sort(byScore)) each.score = Math.tanh(each.score);
  return scored;
}

/** A flow is about what it calls and works on, the more so the fewer others use that. */
function boostCallers(scored: Scored[]): void {
  const best = new Map<string, { score: number; users: number }>();
  for (const { document, score, users } of scored) {
    const name = document.meta.element?.name;
    if (name !== undefined && score > (best.get(name)?.score ?? 0)) best.set(name, { score, users });
  }
  for (const each of scored) {
    const used = each.document.meta.element?.uses.flatMap((name) => best.get(name) ?? []) ?? [];
    each.score += CALLER_BOOST * Math.max(0, ...used.map(({ score, users }) => (score - each.score) / users ** 0.25));
  }
}

/** Counts one more, and returns how many came before. */
function countIn(counts: Map<string, number>, key: string): number {
  const earlier = counts.get(key) ?? 0;
  counts.set(key, earlier + 1);
  return earlier;
}

function byScore(a: Scored, b: Scored): number {
  const [first, second] = [a.document.key, b.document.key];
  return b.score - a.score || Number(first > second) - Number(first < second) || a.chunk.startLine - b.chunk.startLine;
}

function adjusted(base: Weights, { isSymbol }: Question, settings: WeightSettings, hasVectors: boolean): Weights {
  const byVectors = hasVectors
    ? (settings.semanticWeight / NEUTRAL.semanticWeight) * (isSymbol ? FOR_SYMBOLS.semantic : 1)
    : 0;
  const lexical = hasVectors ? Math.min(1, (1 - settings.semanticWeight) / (1 - NEUTRAL.semanticWeight)) : 1;
  return {
    ...base,
    keywords: base.keywords * lexical,
    fileKeywords: base.fileKeywords * lexical,
    coverage: base.coverage * lexical,
    semantic: base.semantic * byVectors,
    fileSemantic: base.fileSemantic * byVectors,
    titleMatch: base.titleMatch * (isSymbol ? FOR_SYMBOLS.title : 1),
    defines: base.defines * (isSymbol ? FOR_SYMBOLS.defines : 1),
    exact: (base.exact * settings.exactMatchBoost) / NEUTRAL.exactMatchBoost,
  };
}
