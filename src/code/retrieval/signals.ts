import type { Chunk } from '../index/chunking/chunker.ts';
import { type DocumentMeta, titleOf } from '../index/document-meta.ts';
import { folderOf, nameOf } from '../sources/paths.ts';
import { type Question, stemsOf } from './question.ts';

/** What speaks for a chunk, each from 0 to 1. */
export interface Signals {
  /** BM25 of the chunk and of its whole file, against the best for the query. */
  keywords: number;
  fileKeywords: number;
  /** For an element: it holds nearly all the words of the query. Among files this tells nothing more. */
  coverage: number;
  /** The cosine of the chunk, and the mean of the file's nearest chunks, against the best for the query. */
  semantic: number;
  fileSemantic: number;
  /** The share of the file's name that the query says, and the share of the query that the name says. */
  titleMatch: number;
  titleCoverage: number;
  /** The share of the query that its folders say besides. */
  folder: number;
  /** How well the query words the name of something that the chunk defines. */
  symbol: number;
  /** It defines a name that the query spells out. */
  defines: number;
  /** It holds the query as written. */
  exact: number;
  /** Large files are more often where something is done. */
  size: number;
}

export type Weights = Record<keyof Signals, number>;

export const SYNONYM_SIMILARITY = 0.7;

interface Overlap {
  ofName: number;
  ofQuery: number;
}

/** `config` stands for `configuration`, and `auth` for `authentication`. */
function stemSimilarity(stem: string, asked: string): number {
  if (stem === asked) return 1;
  const [short, long] = stem.length < asked.length ? [stem, asked] : [asked, stem];
  return short.length >= 3 && long.startsWith(short) ? (short.length === 3 ? 0.5 : 0.8) : 0;
}

function overlap(name: string, { stems }: Question): Overlap {
  const own = stemsOf(name);
  let ofName = 0;
  let ofQuery = 0;
  for (const { stem: asked, weight, synonyms } of stems) {
    let best = 0;
    for (const stem of own)
      best = Math.max(best, synonyms.includes(stem) ? SYNONYM_SIMILARITY : stemSimilarity(stem, asked));
    ofName += best;
    ofQuery += best * weight;
    // `routergroup` is two words of the query.
    if (best < 1 && asked.length >= 4 && own.some((stem) => stem.length >= asked.length + 3 && stem.endsWith(asked)))
      ofQuery += weight / 2;
  }
  return { ofName: Math.min(1, ofName / Math.max(1, own.length)), ofQuery };
}

export function nameSignals(
  meta: DocumentMeta,
  question: Question,
): Pick<Signals, 'titleMatch' | 'titleCoverage' | 'folder'> {
  const title = titleOf(meta);
  const { ofName, ofQuery } = overlap(title, question);
  const place = meta.element
    ? `${meta.element.name.split('.')[0]} ${meta.element.kind}`
    : folderOf(meta.path).split('/').slice(-3).join(' ');
  return {
    titleMatch: ofName,
    titleCoverage: ofQuery,
    folder: overlap(`${place} ${title}`, question).ofQuery - ofQuery,
  };
}

export function chunkSignals(
  chunk: Chunk,
  meta: DocumentMeta,
  question: Question,
): Pick<Signals, 'symbol' | 'defines' | 'exact'> {
  let symbol = 0;
  for (const name of chunk.symbols) {
    const { ofName, ofQuery } = overlap(name, question);
    symbol = Math.max(symbol, ofName * Math.sqrt(ofQuery));
  }
  return { symbol, defines: definitionSignal(chunk, meta, question), exact: exactSignal(chunk.text, question) };
}

const SIGILS = /^[$_]+|!$/g;
const bare = (name: string): string => name.replace(/[$_!?-]/g, '').toLowerCase();

/** A type counts for more than a function, the exact spelling for more than another, and `A.b` wants the `b` of `A`. */
function definitionSignal({ symbols, types, parents, text }: Chunk, meta: DocumentMeta, { names }: Question): number {
  let sum = 0;
  for (const { name, owner } of names) {
    const wanted = bare(name);
    const defined = symbols.includes(name) ? name : symbols.find((symbol) => bare(symbol) === wanted);
    if (defined === undefined) continue;
    const isOwned =
      owner === undefined ||
      [...parents, ...types, titleOf(meta), nameOf(folderOf(meta.path))].some(
        (parent) => bare(parent) === bare(owner),
      ) ||
      meta.element?.name === `${owner}.${name}` ||
      isAttached(text, `${owner}.${name}`);
    const spelling = defined.replace(SIGILS, '') === name.replace(SIGILS, '') ? 1 : 0.5;
    const isTopLevel = types.includes(defined) || owner !== undefined || parents.length === 0;
    sum += spelling * (isOwned ? 1 : 0.5) * (isTopLevel ? 1 : 0.7);
  }
  return names.length === 0 ? 0 : sum / names.length;
}

/** As in `res.send = …` or `function M.send`. A mere call does not make the chunk's own `send` that of `res`. */
function isAttached(text: string, member: string): boolean {
  return text.includes(`${member} =`) || text.includes(`${member}=`) || text.includes(`function ${member}`);
}

/** One word is found by keywords anyway, so it counts little, and only in its own case. */
function exactSignal(text: string, { text: query, isSymbol }: Question): number {
  if (isSymbol) return text.includes(query) ? 0.3 : 0;
  const phrase = query.replace(/^(["'`])(.+)\1$/, '$2').toLowerCase();
  if (!text.toLowerCase().includes(phrase)) return 0;
  return phrase.split(' ').length > 2 ? 1 : 0.2;
}
