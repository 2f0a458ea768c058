import { plainWords } from '../../embedding/token-table.ts';
import type { Chunk } from '../chunking/chunker.ts';
import { type Entry, titleOf } from '../documents.ts';

/** `ACT_`, `SUB_` and `nf_ivk_` say how an element is called, not what it does. */
const NAME_PREFIX = /^(?:[A-Z]{2}[A-Za-z]{0,2}_|(?:[a-z]{2,3}_)+)(?=.*[a-z]{3})/;
/** Documentation, captions and messages: what people wrote for people. */
const PROSE = /\/\/ (.*)|'([^'\n]*[A-Za-z] [^'\n]*)'/g;
const ROUTINE_LINE =
  /\b(roles|layout|system members): .*|\bsource: java.*|\[applies entity access\]|^\s*access rules[\s\S]*/gm;
const ROUTINE_WORDS = new Set(
  `microflow nanoflow java javascript action string boolean integer long decimal unlimited return true false call if else
  not empty of in and or on to the var obj str persistable non attributes associations container layout grid row column`.split(
    /\s+/,
  ),
);
const MOST_WORDS = { prose: 40, other: 24 };

/** The texts whose vectors add up to a chunk's. Folders are left out, so that what is moved keeps its vectors. */
export function gistOf(entry: Entry, { symbols, parents, text, startLine }: Chunk): string[] {
  if (!entry.element) {
    const names = [titleOf(entry), ...parents, ...symbols].join(' ');
    return [`${names}\n${names}\n${text}`];
  }
  // The transformer reads sentences, and takes time by the word.
  const name = plainWords(titleOf(entry).replace(NAME_PREFIX, '')).join(' ');
  const phrases = new Set([...text.matchAll(PROSE)].map(([, comment, literal]) => comment ?? literal));
  const prose = [...phrases].join(' ').split(/\s+/, MOST_WORDS.prose).join(' ').slice(0, 500);
  const said = new Set(plainWords(`${titleOf(entry)} ${prose}`));
  const words = plainWords(text.replace(ROUTINE_LINE, '').replace(/\b\w{1,100}\.(?=\w)/g, ''));
  const other = [...new Set(words)].filter((word) => !said.has(word) && !ROUTINE_WORDS.has(word));
  const summary = `${name}. ${prose} ${other.slice(0, MOST_WORDS.other).join(' ')}`;
  return startLine === 1 && name !== '' ? [name, summary] : [summary];
}
