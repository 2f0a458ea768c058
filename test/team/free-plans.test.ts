// The limits of Supabase's and Pinecone's free plans.
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { PgVectors } from '../../src/knowledge/store/replicas/pg-vectors.ts';
import { cli } from '../support/product.ts';
import { startProvider } from './services/openai.ts';
import { startPinecone } from './services/pinecone.ts';
import { GATEWAY, kept, manual, newSupabase, PRINTER, replica, teamStore, vectorsOf } from './support.ts';

/** The documentation has some 36,000 passages, and grows. */
const PASSAGES = 45_000;
const harvest = ({ base }, pages: number) =>
  base.harvest({ from: manual(pages), sources: [], dryRun: false, prune: false }).done;

describe('Supabase', () => {
  it('has room for the vectors of the documentation, and warns before it is sent too many', async () => {
    const { env, sql } = await newSupabase();
    const { database } = await teamStore(env);
    const model = { model: 'm', dimensions: 1536 };
    const vectors = new PgVectors(database, model);
    await vectors.put(vectorsOf(300, 1536));
    const [{ bytes }] = await sql('SELECT pg_total_relation_size(mxpert_vector_table($1)::regclass) AS bytes', [model]);
    expect((bytes / 300) * PASSAGES).toBeLessThan(250e6);
    expect(await vectors.lacksRoomFor(PASSAGES)).toBeUndefined();
    expect(await vectors.lacksRoomFor(4 * PASSAGES)).toMatch(/about 7\d\d MB.*read-only at 500/);
  });

  it('says why it is read-only when it is full, answers by meaning meanwhile, and recovers', async () => {
    const project = await newSupabase();
    const variables = { ...project.env, ...kept(await startProvider('openai')).env };
    const first = await replica(variables);
    await first.reindex();
    await project.sql('INSERT INTO knowledge_entries (title, content) VALUES ($1, $2)', Object.values(GATEWAY));
    project.limits.bytes = 0;
    await expect(first.learn(PRINTER)).rejects.toThrow(/read-only: Supabase has stopped all writes.*500 MB/);
    const second = await replica(variables);
    expect(await second.reindex()).toEqual({ embedded: 2 });
    expect(await second.find('gateway uploads', 'vector')).toHaveLength(1);
    expect((await cli(['status'], second.env)).stdout).toMatch(/Store: supabase.*read-only.*500 MB/);
    project.limits.bytes = Infinity;
    await first.base.resume();
    expect(await first.learn(PRINTER)).toMatchObject({ success: true, vectorIndexed: true });
  });

  it('is sent smaller batches once a statement has taken too long', async () => {
    const project = await newSupabase();
    const stopped: string[] = [];
    project.server.outage = ({ path, body: { args } }) => {
      const batch = args.pages ?? args.urls ?? args.hashes ?? Object.keys(args.vectors ?? {});
      if (batch.length <= 40) return undefined;
      stopped.push(path.split('mxpert_')[1]);
      return { status: 500, body: { code: '57014', message: 'canceling statement due to statement timeout' } };
    };
    const variables = { ...project.env, ...kept(await startProvider('openai')).env };
    const first = await replica(variables);
    await harvest(first, 100);
    expect((await first.reindex()).error).toBeUndefined();
    expect(new Set(stopped)).toEqual(new Set(['save_pages', 'get_vectors', 'put_vectors']));
    expect(stopped.filter((name) => name === 'put_vectors').length).toBeLessThanOrEqual(4);
    const second = await replica(variables);
    expect([await second.reindex(), (await second.base.status()).pages]).toEqual([{ embedded: 0 }, 100]);
  });
});

describe('Pinecone', () => {
  async function team() {
    const [pinecone, provider] = [kept(await startPinecone()), kept(await startProvider('openai'))];
    const variables = { ...(await newSupabase()).env, ...pinecone.env, ...provider.env };
    const first = await replica(variables);
    await harvest(first, 20);
    const { id } = await first.learn(GATEWAY);
    await first.reindex();
    pinecone.egress = 0;
    return { pinecone, variables, first, id };
  }

  it('answers for a new replica, which downloads and embeds no vector', async () => {
    const { pinecone, variables, first, id } = await team();
    const second = await replica(variables);
    expect(await second.reindex()).toEqual({ embedded: 0 });
    const best = async ({ ask }) => (await ask('turn valve v7 twice', { mode: 'vector' })).results[0].url;
    expect(await best(second)).toBe(await best(first));
    expect(await second.ask('gateway uploads', { limit: 1 })).toMatchObject({
      results: [{ id }],
      vectorSearchUsed: true,
      notices: [],
    });
    // One vector would be 16,000 bytes.
    expect(pinecone.egress / pinecone.ids().length).toBeLessThan(200);

    const learned = await first.learn(PRINTER);
    expect((await second.find('printer ribbon', 'vector'))[0]).toBe(learned.id);
    const { embedded, total } = (await (await replica(second.env)).base.status()).vectors;
    expect(embedded).toBe(total);
  });

  it('is left alone at its monthly limit, while the replica embeds for itself and claims no copy before it has one', async () => {
    const { pinecone, variables, id } = await team();
    const { ask, base, learn, find } = await replica(variables);
    await base.fillVectors().done;
    pinecone.egressLimit = 0;
    const { vectorSearchUsed, notices } = await ask('gateway uploads');
    expect([vectorSearchUsed, notices.join()]).toEqual([false, expect.stringMatching(/Keywords only.*egress limit/)]);
    expect(notices.join()).not.toContain('copy');
    const { refused } = pinecone;
    expect((await base.fillVectors().done).error).toBeUndefined();
    expect(await find('gateway uploads', 'vector')).toEqual([id]);
    const held = pinecone.ids().length;
    expect(await learn(PRINTER)).toMatchObject({ success: true });
    expect((await base.status()).vectors.serviceError).toContain('egress limit');
    expect(pinecone.refused).toBe(refused);

    pinecone.egressLimit = Infinity;
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61 * 60_000, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    await base.fillVectors().done;
    expect([pinecone.ids().length, (await base.status()).vectors.serviceError]).toEqual([held + 2, undefined]);
  });
});
