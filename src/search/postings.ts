/** The fields of a passage. A posting holds a 4-bit count for each, below the passage's 16-bit place in its segment. */
export const FIELDS = ['body', 'heading', 'title', 'context'] as const;
export type Field = (typeof FIELDS)[number];
export const MOST_PASSAGES = 0xffff;

/** For each term, in ascending order, its postings are `entries[starts[i]]` up to `entries[starts[i + 1]]`. */
export interface Postings {
  terms: Uint32Array;
  starts: Uint32Array;
  entries: Uint32Array;
}

const NONE = new Uint32Array(0);

export function entriesOf({ terms, starts, entries }: Postings, term: number): Uint32Array {
  const at = lowerBound(terms, term >>> 0);
  return terms[at] === term >>> 0 ? entries.subarray(starts[at], starts[at + 1]) : NONE;
}

/** The first place in a sorted array whose value is at least `wanted`. */
export function lowerBound(sorted: Uint32Array, wanted: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gathers occurrences in passage order, and sorts them into postings. */
export class PostingsBuilder {
  /** A term, then its entry. */
  #pairs = new Uint32Array(1 << 12);
  #size = 0;

  /** `entry` is a place and counts, as in a posting. Counts of one term in one passage add up. */
  add(term: number, entry: number): void {
    if (this.#size === this.#pairs.length) {
      const grown = new Uint32Array(this.#size * 2);
      grown.set(this.#pairs);
      this.#pairs = grown;
    }
    this.#pairs[this.#size++] = term;
    this.#pairs[this.#size++] = entry;
  }

  /** Call it once: the gathered pairs are overwritten. */
  build(): Postings {
    const pairs = sortByTerm(this.#pairs.subarray(0, this.#size), new Uint32Array(this.#size));
    // The sort ends in the spare array, so the first one is free to hold the result.
    const terms = this.#pairs.subarray(0, pairs.length / 2);
    const entries = this.#pairs.subarray(pairs.length / 2);
    const starts = new Uint32Array(pairs.length / 2 + 1);
    let termCount = 0;
    let entryCount = 0;
    for (let at = 0; at < pairs.length; at += 2) {
      const term = pairs[at] ?? 0;
      const entry = pairs[at + 1] ?? 0;
      const last = entryCount > 0 ? (entries[entryCount - 1] ?? 0) : 0;
      if (termCount === 0 || terms[termCount - 1] !== term) {
        terms[termCount] = term;
        starts[termCount++] = entryCount;
        entries[entryCount++] = entry;
      } else if (last >>> 16 === entry >>> 16) entries[entryCount - 1] = addCounts(last, entry);
      else entries[entryCount++] = entry;
    }
    starts[termCount] = entryCount;
    return {
      terms: terms.slice(0, termCount),
      starts: starts.slice(0, termCount + 1),
      entries: entries.slice(0, entryCount),
    };
  }
}

/** Each count stops at 15, long after BM25 has stopped caring. */
function addCounts(entry: number, more: number): number {
  // Nearly always no count is near its limit, and they can be added all at once.
  if (((entry | more) & 0x8888) === 0) return entry + (more & 0xffff);
  let sum = entry & 0xffff0000;
  for (let shift = 0; shift < 16; shift += 4)
    sum |= Math.min(15, ((entry >>> shift) & 15) + ((more >>> shift) & 15)) << shift;
  return sum;
}

/** A radix sort, which is stable: each term's entries stay in passage order. */
function sortByTerm(pairs: Uint32Array, spare: Uint32Array): Uint32Array {
  let from = pairs;
  let to = spare;
  for (const shift of [0, 11, 22]) {
    const next = new Uint32Array(2049);
    for (let at = 0; at < from.length; at += 2) {
      const after = (((from[at] ?? 0) >>> shift) & 2047) + 1;
      next[after] = (next[after] ?? 0) + 2;
    }
    for (let digit = 1; digit < 2048; digit++) next[digit] = (next[digit] ?? 0) + (next[digit - 1] ?? 0);
    for (let at = 0; at < from.length; at += 2) {
      const term = from[at] ?? 0;
      const digit = (term >>> shift) & 2047;
      const place = next[digit] ?? 0;
      next[digit] = place + 2;
      to[place] = term;
      to[place + 1] = from[at + 1] ?? 0;
    }
    [from, to] = [to, from];
  }
  return from;
}
