// Built servers on one real Postgres.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { serveHttp } from '../support/http.ts';
import { unavailable } from './services/json-server.ts';
import { startProvider } from './services/openai.ts';
import { startPinecone } from './services/pinecone.ts';
import { createDatabase, hasPostgresServer, startPostgres } from './services/postgres.ts';
import { envWith, eventually, GATEWAY, kept, manual, newDatabase, newSupabase, PRINTER, replica } from './support.ts';

async function serve(variables: Record<string, string>) {
  const server = await serveHttp(envWith(variables));
  kept({ close: () => server.stop('SIGKILL') });
  const post = (path: string, body: object) => server.request(path, body, { 'content-type': 'application/json' });
  return {
    ...server,
    learn: (entry: object) => post('/learn', entry),
    search: async (topic: string, mode = 'hybrid') => (await post('/search', { topic, mode, origin: 'learned' })).body,
    health: async () => (await server.request('/health')).body,
    hasAllVectors: () =>
      eventually(async () => {
        const { embedded, total } = (await server.request('/status')).body.vectors;
        expect(embedded).toBe(total);
      }),
  };
}

describe('replicas', () => {
  it.skipIf(!hasPostgresServer)(
    'lose and double nothing when one is killed and Postgres crashes, and recover by themselves',
    async () => {
      const postgres = kept(await startPostgres());
      const { env, sql } = await createDatabase(postgres.url);
      const variables = { ...env, ...kept(await startProvider('openai')).env };
      const servers = await Promise.all([serve(variables), serve(variables)]);
      const acknowledged = new Map<number, Set<string>>();
      let isRunning = true;
      // Two writers on each replica send the same entries, and each repeats one until it is acknowledged.
      const writers = [0, 0, 1, 1].map(async (at) => {
        for (let number = 0; isRunning; ) {
          const entry = { title: `Finding ${number}`, content: `The code ZQ${number}X means a full queue.` };
          const reply = await servers[at].learn(entry).catch(() => undefined);
          if (reply?.body.success)
            acknowledged.set(number, (acknowledged.get(number++) ?? new Set()).add(reply.body.id));
          // Or the writers of a dead replica would take the cores that its restart needs.
          else await sleep(50);
          await servers[at].search('full queue').catch(() => {});
        }
      });
      const progress = (from = acknowledged.size) =>
        eventually(() => expect(acknowledged.size).toBeGreaterThan(from + 8));
      try {
        await progress();
        await servers[0].stop('SIGKILL');
        await progress();
        servers[0] = await serve(variables);
        await eventually(async () => expect((await servers[0].health()).ready).toBe(true));
        await postgres.crash();
        expect(await servers[1].request('/health')).toMatchObject({
          status: 503,
          body: { alive: true, ready: false, down: ['store'] },
        });
        expect((await servers[1].learn(GATEWAY)).status).toBe(503);
        const meanwhile = await servers[1].search('ZQ1X');
        expect([meanwhile.results[0].title, meanwhile.notices.join()]).toEqual([
          'Finding 1',
          expect.stringContaining('may lack the latest'),
        ]);
        await postgres.start();
        await progress();
      } finally {
        isRunning = false;
        await Promise.all(writers);
      }
      const rows = await sql('SELECT id, title FROM knowledge_entries');
      for (const [number, ids] of acknowledged)
        expect(rows.filter(({ title }) => title === `Finding ${number}`).map(({ id }) => id)).toEqual([...ids]);
      for (const server of servers) {
        await eventually(async () => expect((await server.request('/status')).body.learned).toBe(rows.length));
        await server.hasAllVectors();
        expect(await server.health()).toMatchObject({ ready: true, down: [] });
      }
    },
  );

  it('harvest and embed once between them, and a new one embeds nothing', async () => {
    const { env, sql } = await newDatabase();
    const provider = kept(await startProvider('openai'));
    const variables = { ...env, ...provider.env, MXPERT_DOCS: manual(200), HARVEST_AUTO_RUN: 'true' };
    const [first, second] = await Promise.all([serve(variables), serve(variables)]);
    await eventually(async () => expect(await sql('SELECT FROM mxpert_harvests')).toHaveLength(1));
    for (const server of [first, second]) await server.hasAllVectors();
    const { id } = (await first.learn(GATEWAY)).body;
    expect((await second.search('gateway uploads', 'vector')).results[0].id).toBe(id);

    const third = await serve(variables);
    await third.hasAllVectors();
    // A round of upkeep that falls between the storing of an entry and of its vectors embeds that entry too.
    const inputs = provider.inputs.filter((text) => !text.includes(GATEWAY.title));
    expect(inputs.length).toBeGreaterThan(400);
    expect(new Set(inputs).size).toBe(inputs.length);
    expect(await sql('SELECT FROM mxpert_harvests')).toHaveLength(1);
  });

  it('give the vector of a row that SQL added to all, and take over the work of one that died', async () => {
    const { env, sql } = await newDatabase();
    const provider = kept(await startProvider('openai'));
    const variables = { ...env, ...provider.env };
    provider.server.outage = () => 'hang';
    const first = await serve(variables);
    await eventually(async () =>
      expect(await sql('SELECT FROM mxpert_leases WHERE expires_at > now()')).toHaveLength(1),
    );
    await first.stop('SIGKILL');
    provider.server.outage = undefined;
    const second = await serve(variables);
    const insert = 'INSERT INTO knowledge_entries (title, content) VALUES ($1, $2) RETURNING id';
    const [{ id }] = await sql(insert, Object.values(GATEWAY));
    await second.hasAllVectors();
    const { find } = await replica(variables);
    expect(await find('gateway uploads', 'vector')).toEqual([id]);
    expect(provider.inputs.filter((text) => text.includes('ZorbTimeout'))).toHaveLength(1);
  });

  it('search the service by meaning, within the filters, before they have copied it', async () => {
    const project = await newSupabase();
    const variables = { ...project.env, ...kept(await startProvider('openai')).env };
    const first = await replica(variables);
    await first.base.harvest({ from: manual(200), sources: [], dryRun: false, prune: false }).done;
    const { id } = await first.learn(GATEWAY);
    await first.reindex();
    project.server.outage = ({ path }) => (path.endsWith('list_vectors') ? 'hang' : undefined);
    const { ask } = await replica(variables, { serving: true });
    expect(await ask('turn the valve twice', { mode: 'vector', origin: 'learned' })).toMatchObject({
      vectorSearchUsed: true,
      results: [{ id }],
      notices: [expect.stringContaining('still copying')],
    });
  });

  it('answer while Pinecone or the embedder is down, name it, and catch up', async () => {
    const [pinecone, provider] = [kept(await startPinecone()), kept(await startProvider('openai'))];
    const server = await serve({ ...(await newDatabase()).env, ...pinecone.env, ...provider.env });
    await server.hasAllVectors();
    for (const [part, entry, setOutage] of [
      ['vectors', GATEWAY, pinecone.setOutage],
      ['embedder', PRINTER, (outage) => Object.assign(provider.server, { outage })],
    ]) {
      const before = pinecone.ids().length;
      setOutage(unavailable);
      const { id } = (await server.learn(entry)).body;
      const { results, notices } = await server.search(entry.title);
      expect([results[0].id, notices.join()]).toEqual([id, expect.stringMatching(/answered 503|is not answering/)]);
      expect(await server.request('/health')).toMatchObject({ status: 200, body: { ready: true, down: [part] } });
      setOutage(undefined);
      await eventually(() => expect(pinecone.ids()).toHaveLength(before + 2));
      await eventually(async () => expect((await server.health()).down).toEqual([]));
    }
  });
});
