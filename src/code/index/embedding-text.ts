import { plainWords } from '../../embedding/token-table.ts';
import type { Chunk } from './chunking/chunker.ts';
import { type DocumentMeta, titleOf } from './document-meta.ts';

/** `ACT_`, `SUB_` and `nf_ivk_` say how an element is called, not what it does. */
// Bounded: it is given an element's name.
const NAME_PREFIX = /^(?:[A-Z]{2}[A-Za-z]{0,2}_|(?:[a-z]{2,3}_)+)(?=.*[a-z]{3})/;
const COMMENT_OR_LITERAL = /\/\/ (.*)|'((?:[^'\n]|'')*)'/g;
const SENTENCE = /[A-Za-z] +[A-Za-z]/;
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
export function embeddingTextsOf(meta: DocumentMeta, { symbols, parents, text, startLine }: Chunk): string[] {
  if (!meta.element) {
    const names = [titleOf(meta), ...parents, ...symbols].join(' ');
    return [`${names}\n${names}\n${text}`];
  }
  // The transformer reads sentences, and takes time by the word.
  const name = plainWords(titleOf(meta).replace(NAME_PREFIX, '')).join(' ');
  const plain = text.replace(ENCODED, '');
  const prose = proseOf(plain).join(' ').split(/\s+/, MOST_WORDS.prose).join(' ').slice(0, 500);
  const seen = new Set(plainWords(`${titleOf(meta)} ${prose}`));
  const words = plainWords(plain.replace(ROUTINE_LINE, '').replace(/\b\w{1,100}\.(?=\w)/g, ''));
  const other = [...new Set(words)].filter((word) => !seen.has(word) && !ROUTINE_WORDS.has(word));
  const summary = `${name}. ${prose} ${other.slice(0, MOST_WORDS.other).join(' ')}`;
  return startLine === 1 && name !== '' ? [name, summary] : [summary];
}

/** Documentation, captions and messages: what people wrote for people. */
function proseOf(text: string): string[] {
  const phrases = [...text.matchAll(COMMENT_OR_LITERAL)].flatMap(
    ([, comment, literal = '']) => comment ?? (SENTENCE.test(literal) ? literal : []),
  );
  return [...new Set(phrases)];
}
