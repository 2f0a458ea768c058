import { Bm25 } from '../../search/bm25.ts';
import type { Corpus, Document } from '../../search/corpus.ts';
import { highest } from '../../search/fusion.ts';
import { entriesOf } from '../../search/postings.ts';
import type { Chunk } from '../chunking/chunker.ts';
import type { CodeIndex, Entry } from '../documents.ts';
import type { Question } from './question.ts';
import { chunkSignals, nameSignals, type Signals } from './signals.ts';

export interface Candidate {
  document: Document<Entry>;
  chunk: Chunk;
  signals: Signals;
  /** The share of its score that the file's role leaves it. */
  share: number;
}

export interface Hunt {
  question: Question;
  /** By chunk; absent without a model. */
  similarities: Float32Array | undefined;
  /** 0 leaves a file out. */
  shareOf(entry: Entry): number;
  wanted: number;
}

const FILES_CONSIDERED = 30;
const CHUNKS_PER_FILE = 3;
/** A chunk without a word of the query has to be this near it. */
const LEAST_COSINE = Number(process.env.LC ?? 0.25);
const LARGE_FILE_WORDS = 20_000;

const E = (name: string, value: number): number => Number(process.env[name] ?? value);
const bm25 = new Bm25({
  saturation: E('K', 1.2),
  lengthPenalty: E('B', 0.5),
  fieldWeights: { heading: E('H', 2), title: E('T', 1), context: E('C', 0.5) },
  documentSaturation: E('DK', 4),
  documentLengthPenalty: E('DB', 0.5),
});

/** Scores every chunk cheaply, then reads the best few of the best files for the signals that need their text. */
export function findCandidates(index: CodeIndex, corpus: Corpus<Entry>, hunt: Hunt): Candidate[] {
  const { question, similarities, shareOf, wanted } = hunt;
  const { passages, documents } = bm25.score(corpus, question.keywords.terms);
  const definers = definersOf(question, corpus);
  const tops = { passage: 0, document: 0, cosine: 0 };
  const shares = new Float32Array(corpus.documents.length);
  const bestKeywords = new Float32Array(shares.length);
  const bestCosines = new Float32Array(shares.length);
  for (const document of corpus.documents) {
    const share = document ? shareOf(document.meta) : 0;
    if (!document || share === 0) continue;
    const { number, first, count } = document;
    const keywords = documents[number] ? largest(passages, first, count) : 0;
    const cosine = similarities ? largest(similarities, first, count) : 0;
    shares[number] = share;
    bestKeywords[number] = keywords;
    bestCosines[number] = cosine;
    tops.passage = Math.max(tops.passage, share * keywords);
    tops.document = Math.max(tops.document, share * (documents[number] ?? 0));
    tops.cosine = Math.max(tops.cosine, cosine);
  }
  const against = (top: number, value: number = 0): number => (value > 0 ? value / top : 0);
  const rough = shares.map((share, number) => {
    const [keywords, cosine = 0] = [bestKeywords[number], bestCosines[number]];
    if (!keywords && cosine < LEAST_COSINE) return 0;
    return share * (against(tops.passage, keywords) + against(tops.document, documents[number]) + against(tops.cosine, cosine));
  });
  for (const passage of definers) {
    const number = corpus.documentOf[passage] ?? 0;
    rough[number] = Math.max(rough[number] ?? 0, 0.01) + (question.isSymbol ? 1 : 0.3) * (shares[number] ?? 0);
    if (shares[number] === 0) rough[number] = 0;
  }

  const files = highest(rough, Math.max(FILES_CONSIDERED, wanted)).flatMap((number) => corpus.documents[number] ?? []);
  const perFile = Math.max(CHUNKS_PER_FILE, files.length < wanted ? wanted : 0);
  return files.flatMap((document) => {
    const { meta, number, first, count, length } = document;
    const cosines = similarities?.subarray(first, first + count) ?? new Float32Array(count);
    const own = passages.slice(first, first + count).map((keywords, ordinal) => {
      const cosine = cosines[ordinal] ?? 0;
      const defines = Number(definers.has(first + ordinal));
      const counts = keywords > 0 || defines > 0 || cosine >= LEAST_COSINE;
      return counts ? against(tops.passage, keywords) + against(tops.cosine, cosine) + defines : 0;
    });
    const nearest = highest(cosines, CHUNKS_PER_FILE).map((ordinal) => cosines[ordinal] ?? 0);
    const ofFile = {
      ...nameSignals(meta, question),
      fileKeywords: against(tops.document, documents[number]),
      fileMeaning: against(tops.cosine, nearest.reduce((sum, each) => sum + each, 0) / nearest.length),
      size: Math.min(1, Math.log1p(length) / Math.log(LARGE_FILE_WORDS)),
    };
    return highest(own, perFile).map((ordinal) => {
      const chunk = index.passage(document, ordinal);
      const signals = Object.assign(chunkSignals(chunk, meta, question), ofFile, {
        keywords: against(tops.passage, passages[first + ordinal]),
        meaning: against(tops.cosine, cosines[ordinal]),
      });
      return { document, chunk, signals, share: shares[number] ?? 0 };
    });
  });
}

function largest(values: Float32Array, first: number, count: number): number {
  let most = 0;
  for (let at = first; at < first + count; at++) {
    const value = values[at] ?? 0;
    if (value > most) most = value;
  }
  return most;
}

function definersOf({ names }: Question, corpus: Corpus<Entry>): Set<number> {
  const definers = new Set<number>();
  for (const { segment, first } of corpus.segments) {
    for (const { term } of names) {
      for (const entry of entriesOf(segment, term))
        if (corpus.documentOf[first + (entry >>> 16)] !== -1) definers.add(first + (entry >>> 16));
    }
  }
  return definers;
}
