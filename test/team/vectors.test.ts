// The contract of the places that keep vectors, and what is Pinecone's own.
import { Pinecone } from '@pinecone-database/pinecone';
import { describe, expect, it } from 'vitest';
import { PgVectors } from '../../src/knowledge/store/replicas/pg-vectors.ts';
import { PineconeVectors } from '../../src/knowledge/store/replicas/pinecone-vectors.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { hasModel } from '../support/model.ts';
import { unavailable } from './services/json-server.ts';
import { startProvider } from './services/openai.ts';
import { PINECONE_KEY, startPinecone } from './services/pinecone.ts';
import {
  envWith,
  GATEWAY,
  GATEWAY_IN_OTHER_WORDS,
  kept,
  newDatabase,
  newSupabase,
  PRINTER,
  replica,
  teamStore,
  vectorsOf,
} from './support.ts';

const newPinecone = async () => kept(await startPinecone());
const inPinecone = (env, model) =>
  new PineconeVectors(readSettings(envWith(env)).services.pinecone, model, { offline: true });
const inPostgres = async ({ env }) => {
  const { database } = await teamStore(env);
  return (model) => new PgVectors(database, model);
};

const SERVICES = {
  pgvector: async () => inPostgres(await newDatabase()),
  'pgvector through Supabase': async () => inPostgres(await newSupabase()),
  pinecone: async () => {
    const { env } = await newPinecone();
    return (model) => inPinecone(env, model);
  },
};

for (const [name, start] of Object.entries(SERVICES)) {
  it(`${name} keeps, finds and removes each model's vectors`, async () => {
    const open = await start();
    const [shared, other] = [open({ model: 'a/model', dimensions: 16 }), open({ model: 'large', dimensions: 3072 })];
    const vectors = vectorsOf(1200, 16);
    const [hashes, [query]] = [[...vectors.keys()], vectors.values()];
    await shared.remove([1]);
    expect([await shared.list(), await shared.nearest(query, 5)]).toEqual([[], new Map()]);
    await shared.put(vectors);
    await shared.put(vectorsOf(2, 16));
    const large = vectorsOf(80, 3072);
    await other.put(large);
    expect((await shared.list()).sort()).toEqual(hashes.toSorted());
    if (name !== 'pinecone') {
      const found = await shared.get([...hashes, 1]);
      expect(found.size).toBe(1200);
      expect([...found.get(hashes[0])]).toEqual([...query].map((value) => expect.closeTo(value, 3)));
    }

    const nearest = await shared.nearest(query, 200);
    expect([[...nearest][0], nearest.size]).toEqual([[hashes[0], expect.closeTo(1, 3)], 200]);
    const far = hashes.filter((hash) => !nearest.has(hash)).slice(0, 60);
    const filtered = await shared.nearest(query, 50, far);
    expect([...filtered.keys()].filter((hash) => far.includes(hash))).toHaveLength(50);

    await shared.remove(hashes.slice(0, 1100));
    expect([(await shared.list()).length, (await other.list()).length]).toEqual([100, 80]);
    expect((await shared.nearest(query, 50)).size).toBe(50);
    expect([...(await other.nearest(large.get(hashes[7]), 1)).keys()]).toEqual([hashes[7]]);
  });
}

const PLACES = {
  cache: async () => ({}),
  pgvector: async () => (await newDatabase()).env,
  pinecone: async () => (await newPinecone()).env,
};

for (const [keptIn, start] of Object.entries(PLACES)) {
  it.skipIf(!hasModel)(`finds an entry by meaning with vectors in ${keptIn}`, async () => {
    const { base, learn, find, reindex } = await replica(await start());
    // Learning waits only seconds for the service, and making its index can take longer.
    await reindex();
    const [{ id, vectorIndexed }] = [await learn(GATEWAY), await learn(PRINTER)];
    expect([vectorIndexed, (await find(GATEWAY_IN_OTHER_WORDS, 'vector'))[0]]).toEqual([true, id]);
    expect((await base.status()).vectors).toMatchObject({ keptIn, provider: 'local' });
    await base.forget(id);
    expect(await find(GATEWAY_IN_OTHER_WORDS, 'vector')).not.toContain(id);
  });
}

describe('Pinecone', () => {
  const MODEL = { model: 'm', dimensions: 4 };
  const withProvider = async (env) => replica({ ...env, ...kept(await startProvider('openai')).env });

  it('is faked well enough for the official client', async () => {
    const client = new Pinecone({ apiKey: PINECONE_KEY, controllerHostUrl: (await newPinecone()).url });
    const wanted = { name: 'proof', dimension: 2, spec: { serverless: { cloud: 'aws', region: 'us-east-1' } } };
    const { host } = await client.createIndex(wanted);
    await expect(client.createIndex(wanted)).rejects.toMatchObject({ name: 'PineconeConflictError' });
    await expect(client.describeIndex('absent')).rejects.toMatchObject({ name: 'PineconeNotFoundError' });
    const index = client.index({ host: `http://${host}`, namespace: 'n' });
    await index.upsert({
      records: [
        { id: 'a', values: [1, 0] },
        { id: 'b', values: [0, 1], metadata: { key: 'b' } },
      ],
    });
    await expect(index.upsert({ records: [{ id: 'c', values: [1] }] })).rejects.toThrow(/dimension/);
    expect((await index.query({ vector: [1, 0], topK: 1, filter: { key: { $in: ['b'] } } })).matches).toMatchObject([
      { id: 'b' },
    ]);
    expect((await index.fetch({ ids: ['a'] })).records.a.values).toEqual([1, 0]);
    await index.deleteMany({ ids: ['a'] });
    expect((await index.listPaginated()).vectors).toEqual([{ id: 'b' }]);
  });

  it('leaves an index of another dimension alone, and takes the host of one index', async () => {
    const { env, indexes, addIndex } = await newPinecone();
    const old = await addIndex('mendix-knowledge', 1536);
    await Promise.all([1, 2].map(() => inPinecone(env, MODEL).put(vectorsOf(3, 4))));
    const own = indexes.get('mendix-knowledge-4');
    expect([old.namespaces.size, own.metric, [...own.namespaces.keys()]]).toEqual([0, 'cosine', ['mxpert-m']]);
    expect(await inPinecone({ ...env, PINECONE_HOST: own.server.url }, MODEL).list()).toHaveLength(3);
    await expect(inPinecone({ ...env, PINECONE_HOST: old.server.url }, MODEL).list()).rejects.toThrow(
      /has 1536 dimensions/,
    );
  });

  it('follows learning and forgetting, and finds an entry before Pinecone shows it', async () => {
    const pinecone = await newPinecone();
    const { base, learn, find } = await withProvider(pinecone.env);
    pinecone.isDelayed = true;
    const { id } = await learn(GATEWAY);
    expect([await find('gateway uploads', 'vector'), pinecone.ids()]).toEqual([[id], []]);
    pinecone.catchUp();
    const before = pinecone.ids();
    await learn({ ...PRINTER, replaces: id });
    expect(before.length - pinecone.ids().filter((one) => before.includes(one)).length).toBe(2);
    await base.forget(id);
    expect(pinecone.ids()).toHaveLength(before.length - 2);
  });

  it('is read, and never written, by a replica with the anonymous key', async () => {
    const [pinecone, project, provider] = [
      await newPinecone(),
      await newSupabase(),
      kept(await startProvider('openai')),
    ];
    const services = { ...pinecone.env, ...provider.env };
    await (await replica({ ...services, ...project.env })).reindex();
    const held = pinecone.ids();
    await project.sql('INSERT INTO knowledge_entries (title, content) VALUES ($1, $2)', Object.values(GATEWAY));
    const reader = await replica({ ...services, ...project.anonymousEnv });
    expect(await reader.reindex()).toEqual({ embedded: 2 });
    expect(await reader.find('gateway uploads', 'vector')).toHaveLength(1);
    expect(pinecone.ids()).toEqual(held);
  });

  it("is repaired by reindex, and after an outage by the next process, while others' vectors stay", async () => {
    const pinecone = await newPinecone();
    const theirs = (await pinecone.addIndex('mendix-knowledge', 1536)).namespaces;
    theirs.set('default', new Map([['mx-1', {}]]));
    const { env, reindex, learn } = await withProvider(pinecone.env);
    await reindex();
    const own = theirs.get('mxpert-text-embedding-3-small').set('not-ours', { id: 'not-ours', values: [] });
    const whole = pinecone.ids().sort();
    own.delete([...own.keys()][0]);
    own.set('mx-2', { id: 'mx-2', values: [] });
    expect([await reindex(), pinecone.ids().sort()]).toEqual([{ embedded: 1 }, whole]);

    pinecone.setOutage(unavailable);
    expect(await learn(GATEWAY)).toMatchObject({ success: true, vectorIndexed: false });
    pinecone.setOutage(undefined);
    await (await replica(env)).base.fillVectors().done;
    expect(pinecone.ids()).toHaveLength(whole.length + 2);
  });
});
