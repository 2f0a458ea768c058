import { Certainty, certaintyOf } from './names.ts';
import { looksRandom } from './values.ts';
import { NAME_CUE } from './vocabulary.ts';

/** A name in a text that may announce a secret. */
export interface Mention {
  name: string;
  certainty: Certainty;
  start: number;
  end: number;
  /** The text before the name on its line, as far as it matters. */
  before: string;
}

const CUES = new RegExp(NAME_CUE, 'gi');
const NAME_CHARACTER = /[\w.\u00c0-\u052f-]/;
const LONGEST_SIDE = 80;
const LOOK_BACK = 200;
/** Prose writes `API key` where code has one name. */
const NEEDS_PREVIOUS_WORD = /^(?:key|token|sleutel)$/i;

export function lineBefore(text: string, position: number): string {
  const before = text.slice(Math.max(0, position - LOOK_BACK), position);
  return before.slice(before.lastIndexOf('\n') + 1);
}

export function mentionsIn(text: string): Mention[] {
  const mentions: Mention[] = [];
  CUES.lastIndex = 0;
  for (let cue = CUES.exec(text); cue; cue = CUES.exec(text)) {
    let [start, end] = [cue.index, CUES.lastIndex];
    while (cue.index - start < LONGEST_SIDE && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    while (end - cue.index < LONGEST_SIDE && NAME_CHARACTER.test(text.charAt(end))) end++;
    CUES.lastIndex = end;
    let name = text.slice(start, end);
    let certainty = certaintyOf(name);
    // Encoded data holds every short word by chance.
    if (certainty === Certainty.none || (name.length > 30 && looksRandom(name))) continue;
    const before = lineBefore(text, start);
    // A decentralised identifier holds a public key, and a container's image a tag.
    if (before.endsWith('did:') || /\bimage: \S{0,100}$/.test(before)) continue;
    if (NEEDS_PREVIOUS_WORD.test(name) && before.endsWith(' ')) {
      name = `${before.slice(before.lastIndexOf(' ', before.length - 2) + 1)}${name}`;
      certainty = certaintyOf(name);
    }
    if (certainty !== Certainty.none) mentions.push({ name, certainty, start, end, before });
  }
  return mentions;
}
