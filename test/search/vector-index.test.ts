import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { VectorIndex } from '../../src/search/vector-index.ts';
import { tempFolder } from '../support/folders.ts';

const unit = (values) => Float32Array.from(values, (value) => value / Math.hypot(...values));
const newPath = () => join(tempFolder(), 'vectors.db');

describe('the vector index', () => {
  it.each([384, 40])('equals a Float32 scan at %i dimensions', (dimensions) => {
    const values = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: dimensions, maxLength: dimensions });
    const [query, ...distinct] = fc.sample(values, 51).map(unit);
    const vectors = Array.from({ length: 5000 }, (_, row) => distinct[row % distinct.length]);
    const index = new VectorIndex(newPath(), dimensions);
    index.add([...vectors.keys()], vectors);
    index.catchUp();
    const found = index.similarities(query);
    const errors = vectors.map(
      (vector, hash) => found[index.rowOf(hash)] - vector.reduce((sum, value, at) => sum + value * query[at], 0),
    );
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.005);
  });

  it('refuses a vector of zeros or of another length', () => {
    const index = new VectorIndex(newPath(), 2);
    expect(() => index.add([1], [new Float32Array(2)])).toThrow(/unusable vector/);
    expect(() => index.add([1], [unit([1, 2, 3])])).toThrow(/unusable vector/);
  });

  it('drops unused vectors once they are the most, and another process follows', () => {
    const path = newPath();
    const [writer, reader] = [new VectorIndex(path, 2), new VectorIndex(path, 2)];
    const hashes = [...Array(3000).keys()];
    writer.add(
      hashes,
      hashes.map((hash) => unit([1, hash])),
    );
    reader.catchUp();
    writer.prune(new Set(hashes.slice(0, 2000)));
    reader.catchUp();
    expect(reader.rowOf(2999)).toBe(2999);
    writer.prune(new Set([1]));
    reader.catchUp();
    expect([reader.rowOf(2999), reader.rowOf(1)]).toEqual([-1, 0]);
    expect(reader.similarities(unit([1, 1]))[0]).toBeCloseTo(1, 2);
  });
});
