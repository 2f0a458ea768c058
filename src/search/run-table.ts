/** A run of characters between two separators, which is nearly always one word. */
export interface Run {
  /** Of each word in turn, stop words aside. */
  wholes: number[];
  parts: number[];
  spellings: string[];
}

/** The places in a run's record. Its terms are last: the parts, then the wholes. */
const KEY = 0;
const CHECK = 1;
export const BATCH = 2;
export const SPELLINGS = 3;
export const PARTS = 4;
export const WHOLES = 5;
export const TERMS = 6;

const FIRST_SLOTS = 1 << 10;
const MOST_SLOTS = 1 << 18;

/** Runs by two hashes of their characters, in flat arrays: a look-up touches two places in memory, and no object. */
export class RunTable {
  /** The records, one after another. */
  data = new Int32Array(8 * FIRST_SLOTS);
  /** The first is for the runs that have none. */
  spellings: string[][] = [[]];
  #slots = new Int32Array(FIRST_SLOTS);
  #count = 0;
  #end = 1;

  /** Where a run's record starts, or 0. */
  find(key: number, check: number): number {
    return this.#slots[this.#slotOf(key, check)] ?? 0;
  }

  add(key: number, check: number, { parts, wholes, spellings }: Run): number {
    if (2 * this.#count >= this.#slots.length) this.#makeRoom();
    const record = this.#end;
    let at = record + TERMS;
    this.#end = at + parts.length + wholes.length;
    if (this.#end > this.data.length) {
      const grown = new Int32Array(2 * this.#end);
      grown.set(this.data);
      this.data = grown;
    }
    const { data } = this;
    data[record + KEY] = key;
    data[record + CHECK] = check;
    data[record + BATCH] = 0;
    data[record + SPELLINGS] = spellings.length > 0 ? this.spellings.push(spellings) - 1 : 0;
    data[record + PARTS] = parts.length;
    data[record + WHOLES] = wholes.length;
    for (const term of parts) data[at++] = term;
    for (const term of wholes) data[at++] = term;
    this.#slots[this.#slotOf(key, check)] = record;
    this.#count++;
    return record;
  }

  /** The slot that holds the run, or the free one where it belongs. */
  #slotOf(key: number, check: number): number {
    const { data } = this;
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = (check ^ (check >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const record = slots[slot] ?? 0;
      if (record === 0 || (data[record + CHECK] === check && data[record + KEY] === key)) return slot;
    }
  }

  /** Grows the table, or forgets all runs once it is as large as it may be. */
  #makeRoom(): void {
    const old = this.#slots;
    if (old.length === MOST_SLOTS) {
      old.fill(0);
      this.spellings = [[]];
      this.#count = 0;
      this.#end = 1;
      return;
    }
    this.#slots = new Int32Array(2 * old.length);
    for (const record of old) {
      if (record !== 0)
        this.#slots[this.#slotOf(this.data[record + KEY] ?? 0, this.data[record + CHECK] ?? 0)] = record;
    }
  }
}
