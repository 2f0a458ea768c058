import { join } from 'node:path';
import { MODEL } from '../../src/embedding/model-files.ts';
import { Database } from '../../src/platform/sqlite.ts';
import { unpack } from '../../src/search/packing.ts';
import { vectorFileOf } from '../../src/search/vectors/embedding-index.ts';
import type { Env } from '../../test/support/product.ts';
import { runSql } from '../../test/team/services/postgres.ts';

export const LOCAL_MODEL = { model: `${MODEL.name}@int8`, dimensions: MODEL.dimensions };
export const VECTOR_FILE = vectorFileOf(LOCAL_MODEL.model);

/** The vectors in a home folder's cache, so that the documentation need not be embedded again. */
export function cachedVectors({ MXPERT_HOME }: Env): Map<number, Float32Array> {
  const database = new Database(join(MXPERT_HOME, 'cache', VECTOR_FILE));
  const vectors = new Map<number, Float32Array>();
  for (const { data } of database.all<{ data: Uint8Array }>('SELECT data FROM blocks')) {
    const next = unpack(data);
    const [hashes, scales, values] = [next(Float64Array), next(Float32Array), next(Int8Array)];
    for (const [row, hash] of hashes.entries()) {
      const own = values.subarray(row * MODEL.dimensions, (row + 1) * MODEL.dimensions);
      vectors.set(
        hash,
        Float32Array.from(own, (value) => value * scales[row]),
      );
    }
  }
  database.close();
  return vectors;
}

/** Replaces the vectors with one for each hash, each the blend of two real ones, so that they cluster as those do. */
export async function blendVectors(url: string, hashes: number[]): Promise<void> {
  const [{ table }] = await runSql(url, 'SELECT mxpert_vector_table($1) AS table', [LOCAL_MODEL]);
  await runSql(
    url,
    `CREATE TEMP TABLE real AS SELECT row_number() OVER () - 1 AS number, embedding FROM ${table};
     TRUNCATE ${table};
     INSERT INTO ${table} SELECT hash, l2_normalize(a.embedding + a.embedding + b.embedding)
     FROM unnest('{${hashes.join()}}'::bigint[]) hash CROSS JOIN (SELECT count(*) AS size FROM real) counted
     JOIN real a ON a.number = hash % size JOIN real b ON b.number = hash / size % size`,
  );
  await settle(url);
}

/** Or Postgres would do these by itself, during a measurement. */
export async function settle(url: string): Promise<void> {
  for (const chore of ['VACUUM ANALYZE', 'CHECKPOINT']) await runSql(url, chore);
}
