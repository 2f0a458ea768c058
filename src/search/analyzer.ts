import { FIELDS, type Field, PostingsBuilder } from './postings.ts';
import type { Segment } from './segment.ts';
import { hashPair, hashTerm, termsOf, wordsOf } from './words.ts';

export type FieldTexts = Partial<Record<Field, string>>;

/** A run of characters between two separators, which is nearly always one word. */
interface Run {
  /** A second hash of its characters, which tells it from another run with the same key. */
  check: number;
  /** Of each word in turn, stop words aside. */
  wholes: number[];
  parts: number[];
  spellings: string[];
  seenInBatch: number;
}

const MOST_REMEMBERED = 300_000;
const SEPARATORS = Uint8Array.from({ length: 128 }, (_, code) => Number(!/[\w.'-]/.test(String.fromCharCode(code))));

/** Turns passages into postings. A run that it has met before costs one look-up and no string. */
export class Analyzer {
  readonly #runs = new Map<number, Run>();
  readonly #postings = new PostingsBuilder();
  #spellings = new Set<string>();
  #batch = 0;

  analyze(passages: FieldTexts[]): Omit<Segment<unknown>, 'documents' | 'removed' | 'textHashes'> {
    if (this.#runs.size > MOST_REMEMBERED) this.#runs.clear();
    this.#batch++;
    this.#spellings = new Set();
    const lengths = new Uint16Array(passages.length);
    passages.forEach((texts, place) => {
      FIELDS.forEach((field, index) => {
        const length = this.#addText(texts[field] ?? '', (place << 16) | (1 << (4 * index)));
        if (field === 'body') lengths[place] = Math.min(length, 0xffff);
      });
    });
    return { ...this.#postings.build(), lengths, spellings: Buffer.from([...this.#spellings].join('\n')) };
  }

  /** Returns the number of words that count. */
  #addText(text: string, entry: number): number {
    const postings = this.#postings;
    let previous = 0;
    let length = 0;
    for (let at = 0; at < text.length; at++) {
      const start = at;
      let key = 0;
      let check = 0;
      for (; at < text.length; at++) {
        const code = text.charCodeAt(at);
        if (code < 128 && SEPARATORS[code] === 1) break;
        key = (Math.imul(key, 31) + code) | 0;
        check = Math.imul(check ^ code, 0x01000193);
      }
      if (at === start) continue;
      // Thirty bits make a key that the engine need not allocate.
      let run = this.#runs.get(key & 0x3fffffff);
      if (run?.check !== check >> 2) {
        run = analyzeRun(text.slice(start, at), check >> 2);
        this.#runs.set(key & 0x3fffffff, run);
      }
      if (run.seenInBatch !== this.#batch) for (const spelling of run.spellings) this.#spellings.add(spelling);
      run.seenInBatch = this.#batch;
      for (const part of run.parts) postings.add(part, entry);
      for (const whole of run.wholes) {
        postings.add(whole, entry);
        if (length++ > 0) postings.add(hashPair(previous, whole), entry);
        previous = whole;
      }
    }
    return length;
  }
}

function analyzeRun(text: string, check: number): Run {
  const run: Run = { check, wholes: [], parts: [], spellings: [], seenInBatch: 0 };
  for (const word of wordsOf(text)) {
    const { whole, parts } = termsOf(word);
    if (whole !== undefined) run.wholes.push(hashTerm(whole));
    for (const part of parts) run.parts.push(hashTerm(part));
    if (/^[A-Za-z]{3,40}$/.test(word)) run.spellings.push(word.toLowerCase());
  }
  return run;
}
