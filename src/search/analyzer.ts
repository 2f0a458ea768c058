import { numericFingerprint } from '../platform/hash.ts';
import { FIELDS, type Field, PostingsBuilder } from './postings.ts';
import { BATCH, PARTS, type Run, RunTable, SPELLINGS, TERMS, WHOLES } from './run-table.ts';
import type { Segment } from './segment.ts';
import { hashPair, hashTerm, termsOf, wordsOf } from './words.ts';

export type FieldTexts = Partial<Record<Field, string>>;

/** What keywords and vectors see of a passage. */
export interface PassageTexts {
  fields: FieldTexts;
  embedded: string;
}

export type Analysis = Omit<Segment<unknown>, 'documents' | 'removed'>;

const SEPARATORS = Uint8Array.from({ length: 128 }, (_, code) => Number(!/[\w.'-]/.test(String.fromCharCode(code))));

/** Turns passages into postings. A run that it has met before costs one look-up and no string. */
export class Analyzer {
  readonly #runs = new RunTable();
  readonly #postings = new PostingsBuilder();
  #spellings = new Set<string>();
  #batch = 0;
  #codes = new Uint16Array(1 << 13);
  #codeBytes = Buffer.from(this.#codes.buffer);

  analyze(passages: PassageTexts[]): Analysis {
    this.#batch++;
    this.#spellings = new Set();
    const lengths = new Uint16Array(passages.length);
    passages.forEach(({ fields }, place) => {
      FIELDS.forEach((field, index) => {
        const length = this.#addText(fields[field] ?? '', (place << 16) | (1 << (4 * index)));
        if (field === 'body') lengths[place] = Math.min(length, 0xffff);
      });
    });
    const textHashes = Float64Array.from(passages, ({ embedded }) => numericFingerprint(embedded));
    return { ...this.#postings.build(), lengths, textHashes, spellings: Buffer.from([...this.#spellings].join('\n')) };
  }

  /** Strings come in many inner shapes, which makes `charCodeAt` several times slower than a copy. */
  #codesOf(text: string): Uint16Array {
    if (text.length > this.#codes.length) {
      this.#codes = new Uint16Array(text.length);
      this.#codeBytes = Buffer.from(this.#codes.buffer);
    }
    this.#codeBytes.write(text, 'utf16le');
    return this.#codes;
  }

  /** Returns the number of words that count. */
  #addText(text: string, entry: number): number {
    const postings = this.#postings;
    const runs = this.#runs;
    let previous = 0;
    let length = 0;
    const codes = this.#codesOf(text);
    const size = text.length;
    for (let at = 0; at < size; at++) {
      const start = at;
      let key = 0;
      let check = 0;
      for (; at < size; at++) {
        const code = codes[at] ?? 0;
        if (code < 128 && SEPARATORS[code] === 1) break;
        key = (Math.imul(key, 31) + code) | 0;
        check = Math.imul(check ^ code, 0x01000193);
      }
      if (at === start) continue;
      let run = runs.find(key, check);
      if (run === 0) run = runs.add(key, check, analyzeRun(text.slice(start, at)));
      const { data } = runs;
      if (data[run + BATCH] !== this.#batch) {
        data[run + BATCH] = this.#batch;
        for (const spelling of runs.spellings[data[run + SPELLINGS] ?? 0] ?? []) this.#spellings.add(spelling);
      }
      const wholesAt = run + TERMS + (data[run + PARTS] ?? 0);
      const end = wholesAt + (data[run + WHOLES] ?? 0);
      for (let place = run + TERMS; place < wholesAt; place++) postings.add(data[place] ?? 0, entry);
      for (let place = wholesAt; place < end; place++) {
        const whole = data[place] ?? 0;
        postings.add(whole, entry);
        if (length++ > 0) postings.add(hashPair(previous, whole), entry);
        previous = whole;
      }
    }
    return length;
  }
}

function analyzeRun(text: string): Run {
  const run: Run = { wholes: [], parts: [], spellings: [] };
  for (const word of wordsOf(text)) {
    const { whole, parts } = termsOf(word);
    if (whole !== undefined) run.wholes.push(hashTerm(whole));
    for (const part of parts) run.parts.push(hashTerm(part));
    if (/^[A-Za-z]{3,40}$/.test(word)) run.spellings.push(word.toLowerCase());
  }
  return run;
}
