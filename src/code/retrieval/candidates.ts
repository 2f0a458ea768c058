import { Bm25, type KeywordScores } from '../../search/bm25.ts';
import type { Corpus, Document } from '../../search/corpus.ts';
import { highest } from '../../search/fusion.ts';
import type { Chunk } from '../index/chunking/chunker.ts';
import type { DocumentMeta } from '../index/document-meta.ts';
import type { CodeIndex } from '../index/documents.ts';
import { workspaceStatsOf } from '../index/workspace-stats.ts';
import type { Question } from './question.ts';
import { chunkSignals, nameSignals, type Signals } from './signals.ts';
import { coverageOf, definingChunks } from './term-coverage.ts';

export interface Candidate {
  document: Document<DocumentMeta>;
  chunk: Chunk;
  signals: Signals;
  /** The factor on its score for the role of the file. */
  prior: number;
  /** For an element, how many others name it. */
  users: number;
}

export interface QueryContext {
  question: Question;
  /** By chunk, with 0 where there is no vector; absent without a model. */
  similarities: Float32Array | undefined;
  /** 0 leaves a file out. */
  priorOf(document: Document<DocumentMeta>): number;
  wanted: number;
}

/** A model's elements are many and small. */
const CONSIDERED = { files: 30, withElements: 60 };
const ROOM_FOR_COPIES = 8;
const ALIKE_CONSIDERED = 3;
const CHUNKS_PER_FILE = 3;
/** A chunk without a word of the query has to be this near it. */
const LEAST_COSINE = 0.2;
/** The nearest chunk counts in full only from this cosine on: of unrelated texts, too, one is the nearest. */
const NEAR_COSINE = 0.4;
const LARGE_FILE_WORDS = 20_000;

const bm25 = new Bm25({
  saturation: 1.2,
  lengthPenalty: 0.5,
  fieldWeights: { heading: 2, title: 1, context: 0.5 },
  documentSaturation: 4,
  documentLengthPenalty: 0.5,
});

/** Scores every chunk cheaply, then reads the best few of the best files for the signals that need their text. */
export function findCandidates(index: CodeIndex, corpus: Corpus<DocumentMeta>, context: QueryContext): Candidate[] {
  const { question, similarities, wanted } = context;
  const firstPass = new FirstPassScores(corpus, context);
  const { passages, documents } = firstPass.scores;
  const files = firstPass.bestFiles(wanted);
  const perFile = Math.max(CHUNKS_PER_FILE, files.length < wanted ? wanted : 0);
  const { users } = workspaceStatsOf(corpus);
  return files.flatMap((document) => {
    const { meta, number, first, count, length } = document;
    const keywords = passages.slice(first, first + count).map((score) => firstPass.keywords(score));
    const cosines = similarities?.subarray(first, first + count) ?? new Float32Array(count);
    const semanticScores = cosines.map((cosine, ordinal) => firstPass.semantic(meta, cosine, keywords[ordinal] ?? 0));
    const estimate = keywords.map((score, ordinal) => {
      const found = score + Number(firstPass.defining.has(first + ordinal));
      return found > 0 || (cosines[ordinal] ?? 0) >= LEAST_COSINE ? found + (semanticScores[ordinal] ?? 0) : 0;
    });
    // An element's first chunk stands for all of it.
    const nearest = meta.element ? [0] : highest(semanticScores, CHUNKS_PER_FILE);
    const ofFile = {
      ...nameSignals(meta, question),
      fileKeywords: firstPass.fileKeywords(documents[number] ?? 0),
      fileSemantic: nearest.reduce((sum, ordinal) => sum + (semanticScores[ordinal] ?? 0) / nearest.length, 0),
      size: Math.min(1, Math.log1p(length) / Math.log(LARGE_FILE_WORDS)),
    };
    return highest(estimate, perFile).map((ordinal) => {
      const chunk = index.passage(document, ordinal);
      const coverage = meta.element ? coverageOf(question, corpus, first + ordinal) : 0;
      const scores = { keywords: keywords[ordinal] ?? 0, semantic: semanticScores[ordinal] ?? 0, coverage };
      const signals = Object.assign(chunkSignals(chunk, meta, question), ofFile, scores);
      // The element's first chunk says nothing of a query in another language.
      if (chunk.translation) signals.fileSemantic = signals.semantic * coverage;
      return {
        document,
        chunk,
        signals,
        prior: firstPass.priors[number] ?? 0,
        users: users.get(meta.element?.name ?? '') ?? 0,
      };
    });
  });
}

/** The raw scores of all chunks for one query, and the best of each kind, against which the others are measured. */
class FirstPassScores {
  readonly scores: KeywordScores;
  /** The chunks that define a name in the query. */
  readonly defining: Set<number>;
  /** These three are by document. */
  readonly priors: Float32Array;
  readonly #bestKeywords: Float32Array;
  readonly #bestCosines: Float32Array;
  readonly #corpus: Corpus<DocumentMeta>;
  readonly #isSymbol: boolean;
  readonly #top = { chunk: 1e-9, file: 1e-9, fileCosine: NEAR_COSINE, elementCosine: NEAR_COSINE };
  #hasElements = false;

  constructor(corpus: Corpus<DocumentMeta>, { question, similarities, priorOf }: QueryContext) {
    this.#corpus = corpus;
    this.#isSymbol = question.isSymbol;
    this.scores = bm25.score(corpus, question.keywords.terms);
    this.defining = definingChunks(question, corpus);
    this.priors = new Float32Array(corpus.documents.length);
    this.#bestKeywords = new Float32Array(this.priors.length);
    this.#bestCosines = new Float32Array(this.priors.length);
    const { passages, documents } = this.scores;
    const top = this.#top;
    for (const document of corpus.documents) {
      const prior = document ? priorOf(document) : 0;
      if (!document || prior === 0) continue;
      const { number, first, count, meta } = document;
      const keywords = documents[number] ? largest(passages, first, count) : 0;
      const cosine = similarities ? largest(similarities, first, count) : 0;
      this.priors[number] = prior;
      this.#bestKeywords[number] = keywords;
      this.#bestCosines[number] = cosine;
      top.chunk = Math.max(top.chunk, prior * keywords);
      top.file = Math.max(top.file, prior * (documents[number] ?? 0));
      if (meta.element) top.elementCosine = Math.max(top.elementCosine, cosine);
      else top.fileCosine = Math.max(top.fileCosine, cosine);
      this.#hasElements ||= meta.element !== undefined;
    }
  }

  keywords(score: number): number {
    return score / this.#top.chunk;
  }

  fileKeywords(score: number): number {
    return score / this.#top.file;
  }

  /** A chunk that has no vector yet is taken to be as near as its keywords say. */
  semantic({ element }: DocumentMeta, cosine: number, keywords: number): number {
    if (cosine === 0) return Math.min(1, keywords);
    return Math.max(0, cosine) / (element ? this.#top.elementCosine : this.#top.fileCosine);
  }

  bestFiles(wanted: number): Document<DocumentMeta>[] {
    const { documents, documentOf } = this.#corpus;
    const estimate = new Float32Array(documents.length);
    for (const document of documents) {
      if (!document) continue;
      const { number, meta } = document;
      const keywords = this.keywords(this.#bestKeywords[number] ?? 0);
      const cosine = this.#bestCosines[number] ?? 0;
      if (keywords === 0 && cosine < LEAST_COSINE) continue;
      const lexical = (keywords + this.fileKeywords(this.scores.documents[number] ?? 0)) / 2;
      const semanticWeight = meta.element ? 0.8 : 0.4;
      const blend = (1 - semanticWeight) * lexical + semanticWeight * this.semantic(meta, cosine, keywords);
      estimate[number] = (this.priors[number] ?? 0) * blend;
    }
    for (const number of new Set([...this.defining].map((passage) => documentOf[passage] ?? 0)))
      estimate[number] = (estimate[number] ?? 0) + (this.#isSymbol ? 0.5 : 0.1) * (this.priors[number] ?? 0);
    const considered = Math.max(wanted, this.#hasElements ? CONSIDERED.withElements : CONSIDERED.files);
    const best = this.#copiesLast(highest(estimate, considered * ROOM_FOR_COPIES));
    return best.slice(0, considered).flatMap((number) => documents[number] ?? []);
  }

  /** Files whose best chunks score exactly alike are most likely copies, and must not crowd out all others. */
  #copiesLast(numbers: number[]): number[] {
    const seen = new Map<number, number>();
    const [firsts, copies]: [number[], number[]] = [[], []];
    for (const number of numbers) {
      const score = this.#bestKeywords[number] ?? 0;
      const earlier = seen.get(score) ?? 0;
      seen.set(score, earlier + 1);
      const isCopy = score > 0 && earlier >= ALIKE_CONSIDERED && !this.#corpus.documents[number]?.meta.element;
      (isCopy ? copies : firsts).push(number);
    }
    return [...firsts, ...copies];
  }
}

function largest(values: Float32Array, first: number, count: number): number {
  let most = 0;
  for (let at = first; at < first + count; at++) {
    const value = values[at] ?? 0;
    if (value > most) most = value;
  }
  return most;
}
