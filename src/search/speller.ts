import { editDistance } from '../platform/nearest.ts';

/** Finds the known word nearest to a misspelt one. */
export class Speller {
  /** Words by first letter and length, each with the set of its letters as bits. */
  readonly #buckets = new Map<string, Map<string, number>>();

  learn(words: string[]): void {
    for (const word of words) {
      const key = `${word[0]}${word.length}`;
      const bucket = this.#buckets.get(key) ?? new Map<string, number>();
      if (!bucket.has(word)) this.#buckets.set(key, bucket.set(word, lettersOf(word)));
    }
  }

  /** One edit is allowed from four letters, two from nine. People seldom get the first letter wrong. */
  correct(word: string, frequency: (candidate: string) => number): string | undefined {
    if (!/^[a-z]{4,40}$/.test(word)) return undefined;
    const limit = word.length >= 9 ? 2 : 1;
    const letters = lettersOf(word);
    let best: { word: string; likelihood: number } | undefined;
    for (let length = word.length - limit; length <= word.length + limit; length++) {
      for (const [candidate, candidateLetters] of this.#buckets.get(`${word[0]}${length}`) ?? []) {
        if (bitCount(letters & ~candidateLetters) > limit || bitCount(candidateLetters & ~letters) > limit) continue;
        const distance = editDistance(word, candidate, limit);
        if (distance > limit || distance === 0) continue;
        // A dropped or swapped letter is a likelier slip than a wrong one.
        const slip = length > word.length || letters === candidateLetters ? 4 : 1;
        const likelihood = (frequency(candidate) * slip) / 1000 ** distance;
        const wins = !best || likelihood > best.likelihood || (likelihood === best.likelihood && candidate < best.word);
        if (likelihood > 0 && wins) best = { word: candidate, likelihood };
      }
    }
    return best?.word;
  }
}

function lettersOf(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << (word.charCodeAt(at) - 97);
  return bits;
}

function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
