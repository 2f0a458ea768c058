import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Database } from '../../src/platform/sqlite.ts';
import { Bm25 } from '../../src/search/bm25.ts';
import { fuse, highest } from '../../src/search/fusion.ts';
import { PassageIndex } from '../../src/search/passage-index.ts';
import { parseQuery } from '../../src/search/query.ts';
import { tempFolder } from '../support/folders.ts';

const TUNING = {
  saturation: 1.2,
  lengthPenalty: 0.75,
  fieldWeights: { heading: 2, title: 2, context: 1 },
  documentSaturation: 3,
  documentLengthPenalty: 0.75,
};
const newPath = () => join(tempFolder(), 'index.db');
const documentOf = (key, texts) => ({
  key,
  fingerprint: '',
  meta: {},
  passages: texts.map((body) => ({ passage: body, fields: { body }, embedded: body })),
});

function scores(index, query) {
  return index.read((corpus) => {
    const { passages, documents } = new Bm25(TUNING).score(corpus, parseQuery(query, corpus).terms);
    const rows = [...corpus.byKey.values()].map((document) => [
      document.key,
      {
        whole: documents[document.number],
        passages: Array.from({ length: document.count }, (_, at) => [
          index.passage(document, at),
          passages[document.first + at],
        ]),
      },
    ]);
    return Object.fromEntries(rows);
  });
}

describe('the passage index', () => {
  it('gives the textbook BM25 score', () => {
    const index = new PassageIndex(newPath());
    index.write([documentOf('a', ['commit commit loop', 'page', 'widget page'])]);
    const count = 2 / (0.25 + (0.75 * 3) / 2);
    expect(scores(index, 'commit').a.passages[0][1]).toBeCloseTo((Math.log(1 + 2.5 / 1.5) * count) / (count + 1.2), 2);
  });

  it('puts the words of an error message in order above the same words scattered', () => {
    const index = new PassageIndex(newPath());
    index.write([documentOf('a', ['list return not microflow', 'microflow does not return a list'])]);
    const [[, scattered], [, inOrder]] = scores(index, 'Microflow does not return a list').a.passages;
    expect(inOrder).toBeGreaterThan(scattered);
  });

  it('answers after any series of writes, by two processes, as a fresh index does', () => {
    const text = fc
      .array(fc.constantFrom('commit', 'loop', 'page', 'widget', 'isMatch'), { maxLength: 5 })
      .map((words) => words.join(' '));
    const write = fc.record({
      key: fc.constantFrom(...'abcdef'),
      texts: fc.option(fc.array(text, { maxLength: 3 })),
      by: fc.nat(1),
    });
    fc.assert(
      fc.property(fc.array(write, { minLength: 1, maxLength: 60, size: 'max' }), (writes) => {
        const path = newPath();
        const writers = [new PassageIndex(path), new PassageIndex(path)];
        const expected = new Map();
        for (const { key, texts, by } of writes) {
          if (texts) expected.set(key, texts);
          else expected.delete(key);
          writers[by].write(texts ? [documentOf(key, texts)] : [], texts ? [] : [key]);
        }
        const fresh = new PassageIndex(newPath());
        fresh.write([...expected].map(([key, texts]) => documentOf(key, texts)));
        for (const index of writers)
          expect(scores(index, 'commit loop widgit match')).toEqual(scores(fresh, 'commit loop widgit match'));
        for (const index of [...writers, fresh]) index.close();
      }),
      { numRuns: 25 },
    );
  });

  it('keeps a removal when small segments are merged behind a large one, and reclaims replaced passages', () => {
    const index = new PassageIndex(newPath());
    const large = documentOf('large', Array(7000).fill('page'));
    index.write([large, documentOf('gone', ['loop'])]);
    index.write([], ['gone']);
    for (let round = 0; round < 40; round++) index.write([documentOf('small', [`commit ${round}`])]);
    expect(index.read(({ byKey, segments }) => [[...byKey.keys()], segments.length < 20])).toEqual([
      ['large', 'small'],
      true,
    ]);
    index.write([large]);
    expect(index.read(({ size, passageCount }) => [size, passageCount])).toEqual([7001, 7001]);
  });

  it('starts empty when a stored byte has changed, and another process follows', () => {
    const path = newPath();
    const first = new PassageIndex(path);
    first.write([documentOf('a', ['commit'])]);
    new Database(path).exec(
      "UPDATE segments SET data = CAST(substr(data, 1, 20) || x'ff' || substr(data, 22) AS BLOB)",
    );
    const second = new PassageIndex(path);
    expect(() => scores(second, 'commit')).toThrow(/checksum/);
    expect(scores(second, 'commit')).toEqual({});
    second.write([documentOf('b', ['commit'])]);
    expect(Object.keys(scores(first, 'commit'))).toEqual(['b']);
  });
});

describe('fusion', () => {
  it('follows the weights', () => {
    const order = (weight) =>
      fuse(
        [
          { items: ['k', 'both'], weight },
          { items: ['v', 'both'], weight: 1 - weight },
        ],
        10,
      ).map(({ item }) => item);
    expect(order(0.4)).toEqual(['both', 'v', 'k']);
    expect(order(1)).toEqual(['k', 'both']);
  });

  it('picks the highest scores as a sort does', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -3, max: 20 })), fc.integer({ min: 1, max: 8 }), (values, count) => {
        const sorted = [...values.keys()].filter((at) => values[at] > 0).sort((a, b) => values[b] - values[a]);
        expect(highest(Float32Array.from(values), count)).toEqual(sorted.slice(0, count));
      }),
    );
  });
});
