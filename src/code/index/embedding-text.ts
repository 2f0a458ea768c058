import { plainWords } from '../../embedding/token-table.ts';
import type { Chunk } from './chunking/chunker.ts';
import { type DocumentMeta, titleOf } from './document-meta.ts';

/** `ACT_`, `SUB_` and `nf_ivk_` say how an element is called, not what it does. */
// Bounded: it is given an element's name.
const NAME_PREFIX = /^(?:[A-Z]{2}[A-Za-z]{0,2}_|(?:[a-z]{2,3}_)+)(?=.*[a-z]{3})/;
/** Keys, tokens and other encoded data, which fall apart into syllables. */
const ENCODED = /[A-Za-z\d+=%]{48,}/g;
// Bounded: each open-ended part ends its alternative, so none is tried twice.
const ROUTINE_LINE =
  /\b(roles|layout|system members): .*|\bsource: java.*|\[applies entity access\]|^[ \t]*access rules[\s\S]*/gm;
const ROUTINE_WORDS = new Set(
  `microflow nanoflow java javascript action string boolean integer long decimal unlimited return true false call if else
  not empty of in and or on to the var obj str persistable non attributes associations container layout grid row column`.split(
    /\s+/,
  ),
);
const MOST_WORDS = { prose: 40, other: 24 };

/** The texts whose vectors add up to a chunk's. Folders are left out, so that what is moved keeps its vectors. */
export function embeddingTextsOf(meta: DocumentMeta, chunk: Chunk): string[] {
  const { symbols, parents, text, startLine, phrases = [], translation } = chunk;
  if (!meta.element) {
    const names = [titleOf(meta), ...parents, ...symbols].join(' ');
    return [`${names}\n${names}\n${text}`];
  }
  if (translation) return [firstWords(text, MOST_WORDS.other)];
  // The transformer reads sentences, and takes time by the word.
  const name = plainWords(titleOf(meta).replace(NAME_PREFIX, '')).join(' ');
  const plain = text.replace(ENCODED, '');
  const prose = firstWords(phrases.join(' '), MOST_WORDS.prose);
  const seen = new Set(plainWords(`${titleOf(meta)} ${prose}`));
  const words = plainWords(plain.replace(ROUTINE_LINE, '').replace(/\b\w{1,100}\.(?=\w)/g, ''));
  const other = [...new Set(words)].filter((word) => !seen.has(word) && !ROUTINE_WORDS.has(word));
  const summary = `${name}. ${prose} ${other.slice(0, MOST_WORDS.other).join(' ')}`;
  return startLine === 1 && name !== '' ? [name, summary] : [summary];
}

/** The phrases of several words that start in a chunk. */
export function phrasesIn({ text }: Chunk, phrases: string[]): string[] {
  const startOf = (phrase: string): string =>
    phrase
      .trim()
      .split(/['\r\n]/, 1)
      .join()
      .slice(0, 60);
  return phrases.filter((phrase) => /\S \S/.test(phrase) && text.includes(startOf(phrase)));
}

function firstWords(text: string, count: number): string {
  return text.replace(ENCODED, '').trim().split(/\s+/, count).join(' ').slice(0, 500);
}
