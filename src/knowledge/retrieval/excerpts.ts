import { type Passage, SUMMARY } from '../index/passages.ts';
import { blocksOf } from '../markdown/parser.ts';
import type { DetailLevel } from '../model/choices.ts';

/** Gives an article's passage by its ordinal, or undefined past its ends. */
export type PassageReader = (ordinal: number) => Passage | undefined;

/** The first result gets room for a whole practice. */
const TRIMMED_CHARACTERS = { first: 2000, others: 1200 };
const WHOLE_CHARACTERS = 3000;
const NEAR_DUPLICATE = 0.8;

/** The text shown for a passage, and the ordinals that it takes in. */
export function excerpt(
  read: PassageReader,
  ordinal: number,
  detail: DetailLevel,
  isFirst: boolean,
): { text: string; from: number; to: number } {
  const passage = read(ordinal);
  if (detail === 'basic' || !passage)
    return {
      text: trim(passage?.text ?? '', TRIMMED_CHARACTERS[isFirst ? 'first' : 'others']),
      from: ordinal,
      to: ordinal,
    };
  const shown = { text: passage.text, from: ordinal, to: ordinal };
  const heading = (other: Passage): string => other.trail.join(' > ');
  // A section that was cut into passages is put together again, as far as there is room.
  for (const step of [1, -1]) {
    for (let at = ordinal + step; at > SUMMARY; at += step) {
      const other = read(at);
      if (!other || heading(other) !== heading(passage) || shown.text.length + other.text.length > WHOLE_CHARACTERS)
        break;
      shown.text = step > 0 ? `${shown.text}\n\n${other.text}` : `${other.text}\n\n${shown.text}`;
      shown[step > 0 ? 'to' : 'from'] = at;
    }
  }
  return shown;
}

/** The start of a text, to the end of a line or a sentence, with no code block left open. */
export function trim(text: string, characters: number): string {
  if (text.length <= characters) return text;
  const start = text.slice(0, characters).replace(/[\ud800-\udbff]$/, '');
  const end = [start.lastIndexOf('\n'), start.lastIndexOf('. ') + 1, start.lastIndexOf(' ')].find(
    (at) => at > characters / 2,
  );
  const cut = start.slice(0, end).trimEnd();
  // A passage from inside a list is indented, which would make all of it code.
  const blocks = blocksOf(cut.replace(/^[ \t]+/gm, ''));
  const last = blocks.at(-1);
  if (last?.kind === 'fence' && !last.isClosed) return `${cut}\n…\n${last.marks}`;
  const endsInHeading = last?.kind === 'heading' && blocks.length > 1;
  return `${endsInHeading ? cut.slice(0, cut.lastIndexOf('\n')).trimEnd() : cut} …`;
}

export function wordSetOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[^\s*`.,:;|()]+/g));
}

/** Short texts, such as "Default: true", are alike without being the same fact. */
export function areNearDuplicates(a: Set<string>, b: Set<string>): boolean {
  if (Math.min(a.size, b.size) < Math.max(8, NEAR_DUPLICATE * Math.max(a.size, b.size))) return false;
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared >= NEAR_DUPLICATE * (a.size + b.size - shared);
}
