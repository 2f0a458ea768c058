// The life cycle of vectors, which knowledge and code share. test/team has it with real replicas and providers.
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { TokenEmbedder } from '../../src/embedding/token-embedder.ts';
import { Deadline } from '../../src/platform/deadline.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { PassageIndex } from '../../src/search/passage-index.ts';
import { EmbeddingIndex } from '../../src/search/vectors/embedding-index.ts';
import { tempFolder } from '../support/folders.ts';
import { hasModel } from '../support/model.ts';
import { MODELS } from '../support/product.ts';

const real = new TokenEmbedder(readSettings({ MXPERT_HOME: tempFolder(), MXPERT_MODELS: MODELS }));

/** Each text is a document of one passage, and shorter ones come first. `check` sees each batch, and may throw. */
function open(texts: string[], { cacheFolder = tempFolder(), model = 'one', check = (_: string[]) => {} } = {}) {
  const index = new PassageIndex(join(cacheFolder, 'index.db'));
  const add = (text: string, key = text) =>
    index.write([{ key, fingerprint: '', meta: {}, passages: [{ passage: text, fields: {}, embedded: text }] }]);
  for (const text of texts) add(text);
  const bulk = real.openBulk();
  const batches: string[][] = [];
  const embed = async (batch: string[]) => {
    batches.push(batch);
    check(batch);
    return bulk.embed(batch);
  };
  const embeddings = new EmbeddingIndex({
    source: { index, orderOf: ({ key }) => key.length, textsOf: (_, text) => [text] },
    embedder: {
      model,
      dimensions: real.dimensions,
      isReady: () => true,
      prepare: async () => {},
      embedQuery: (text) => real.embedQuery(text),
      openBulk: () => ({ ...bulk, embed }),
    },
    cacheFolder,
  });
  onTestFinished(() => embeddings.close());
  const status = () => index.read((corpus) => embeddings.status(corpus));
  return { index, embeddings, add, batches, status };
}

describe.skipIf(!hasModel)('an embedding index', () => {
  it('embeds a text once, in order, and again for another model', async () => {
    const cacheFolder = tempFolder();
    const first = open(['a long truck', 'oven'], { cacheFolder });
    first.add('oven', 'copy');
    expect([await first.embeddings.backfill().done, first.batches]).toEqual([
      { embedded: 2 },
      [['oven', 'a long truck']],
    ]);
    expect(first.status()).toMatchObject({ embedded: 3, total: 3, running: false });
    expect(await open([], { cacheFolder }).embeddings.backfill().done).toEqual({ embedded: 0 });
    expect(await open([], { cacheFolder, model: 'two' }).embeddings.backfill().done).toEqual({ embedded: 2 });
  });

  it('is filled once by two processes at a time', async () => {
    const cacheFolder = tempFolder();
    const both = [open(['truck', 'oven'], { cacheFolder }), open([], { cacheFolder })];
    await Promise.all(both.map(({ embeddings }) => embeddings.backfill().done));
    expect(both.flatMap(({ batches }) => batches.flat())).toEqual(['oven', 'truck']);
    expect(both.map(({ status }) => status().embedded)).toEqual([2, 2]);
  });

  it('leaves a text that the model fails on to keywords, and goes on', async () => {
    const logged = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => logged.mockRestore());
    const check = (batch: string[]) => {
      if (batch.includes('oven')) throw new Error('No ovens.');
    };
    const { embeddings, batches, status } = open(['oven', 'truck'], { check });
    expect(await embeddings.backfill().done).toEqual({ embedded: 1 });
    await embeddings.backfill().done;
    expect(batches.filter((batch) => batch.includes('oven'))).toHaveLength(2);
    expect(status()).toMatchObject({ embedded: 1, total: 2, error: undefined });
  });

  it('stops when the model fails on everything, says why, and backs off until it is asked', async () => {
    let isBroken = true;
    const check = () => {
      if (isBroken) throw new Error('The runtime is gone.');
    };
    const { embeddings, status } = open(['oven', 'truck'], { check });
    await embeddings.backfill().done;
    isBroken = false;
    expect([status().error, embeddings.resume()]).toEqual(['The runtime is gone.', undefined]);
    expect([await embeddings.backfill().done, status().error]).toEqual([{ embedded: 2 }, undefined]);
  });

  it('embeds a document ahead of the backlog, and starts nothing when it is read', async () => {
    const { index, embeddings, batches, status } = open(['oven', 'truck']);
    expect(await embeddings.embedNow(['truck'], new Deadline('answer'))).toBe(true);
    const query = await real.embedQuery('truck');
    const cosines = index.read((corpus) => embeddings.vectorsOf(corpus).score(query, new Float32Array(2)));
    expect([...cosines]).toEqual([0, expect.closeTo(1, 2)]);
    expect([status().embedded, embeddings.running, batches]).toEqual([1, undefined, []]);
  });
});
