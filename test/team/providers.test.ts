// The contract of Embedder, and how a provider is chosen, retried and replaced.
import OpenAI, { AzureOpenAI } from 'openai';
import { describe, expect, it } from 'vitest';
import { LocalEmbedder } from '../../src/embedding/local-embedder.ts';
import { RemoteEmbedder } from '../../src/embedding/remote-embedder.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { hasModel } from '../support/model.ts';
import { cli } from '../support/product.ts';
import { unavailable } from './services/json-server.ts';
import { PROVIDER_KEY, startProvider } from './services/openai.ts';
import { envWith, eventually, GATEWAY, kept, PRINTER, replica } from './support.ts';

const newProvider = async (kind: 'openai' | 'azure') => kept(await startProvider(kind));
const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, at) => sum + value * b[at], 0);

function embedderFor(variables = {}) {
  const settings = readSettings(envWith(variables));
  const [first] = settings.services.providers;
  return kept(first ? new RemoteEmbedder(first, [], settings) : new LocalEmbedder(settings, { inBackground: true }));
}

it.for(['local', 'openai', 'azure'])(
  'the %s embedder gives a unit vector for any text, in order',
  async (kind, { skip }) => {
    skip(kind === 'local' && !hasModel);
    const embedder = embedderFor(kind === 'local' ? {} : (await newProvider(kind)).env);
    await embedder.prepare(() => {});
    expect([embedder.isReady(), embedder.dimensions]).toEqual([true, kind === 'local' ? 384 : 1536]);
    const bulk = embedder.openBulk();
    const vectors = await bulk.embed([GATEWAY.content, PRINTER.content, '', '🙂é漢 '.repeat(5000)]);
    bulk.close();
    expect(vectors.map((vector) => [vector.length, dot(vector, vector)])).toEqual(
      Array(4).fill([embedder.dimensions, expect.closeTo(1, 3)]),
    );
    const query = await embedder.embedQuery('the printer ribbon');
    expect(dot(query, vectors[1])).toBeGreaterThan(dot(query, vectors[0]) + 0.1);
  },
);

describe('a provider', () => {
  it('is faked well enough for the official clients', async () => {
    const [openai, azure] = [await newProvider('openai'), await newProvider('azure')];
    const options = { apiKey: PROVIDER_KEY, maxRetries: 0 };
    for (const [client, model] of [
      [new OpenAI({ ...options, baseURL: openai.env.OPENAI_BASE_URL }), 'text-embedding-3-small'],
      [new AzureOpenAI({ ...options, baseURL: `${azure.server.url}/openai`, apiVersion: '2024-10-21' }), 'search'],
      [
        new OpenAI({
          ...options,
          baseURL: `${azure.server.url}/openai/v1`,
          defaultHeaders: { 'api-key': PROVIDER_KEY },
        }),
        'search',
      ],
    ]) {
      const reply = await client.embeddings.create({ model, input: ['a', 'b'] });
      expect([reply.model, reply.data[1].embedding.length]).toEqual(['text-embedding-3-small', 1536]);
      await expect(client.embeddings.create({ model, input: [''] })).rejects.toBeInstanceOf(OpenAI.BadRequestError);
      await expect(client.embeddings.create({ model: 'x', input: 'a' })).rejects.toBeInstanceOf(OpenAI.NotFoundError);
    }
  });

  it('gets requests within its limits, and as late as Retry-After asks', async () => {
    const { env, server } = await newProvider('openai');
    const times: number[] = [];
    server.outage = () => (times.push(Date.now()) === 1 ? { status: 429, headers: { 'retry-after': '1' } } : undefined);
    const texts = [...Array(2100).fill('a'), ...Array(45).fill('long '.repeat(2000))];
    expect(await embedderFor(env).openBulk().embed(texts)).toHaveLength(texts.length);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  });

  it.each([
    ['hangs', 'hang', /did not answer within/],
    ['gives too few vectors', { body: { model: 'm', data: [] } }, /one usable vector for each text/],
    ['gives zeros', { body: { model: 'm', data: [{ index: 0, embedding: [0, 0] }] } }, /one usable vector/],
    ['is something else', { body: 'Welcome' }, /does not answer as OpenAI does/],
    ['quotes the key', { status: 400, body: { error: { message: `Bad ${PROVIDER_KEY}` } } }, /Bad \*\*\*$/],
  ])('that %s fails with the cause', async (_, reply, cause) => {
    const { env, server } = await newProvider('openai');
    server.outage = () => reply;
    await expect(embedderFor(env).embedQuery('a')).rejects.toThrow(cause);
  });

  it('is stood in for only by one with the same model, and the reply says what happened', async () => {
    const [openai, azure] = [await newProvider('openai'), await newProvider('azure')];
    const both = { ...openai.env, ...azure.env, MXPERT_EMBEDDINGS: 'auto' };
    const [same, other] = [
      await replica(both),
      await replica({ ...both, OPENAI_EMBEDDING_MODEL: 'text-embedding-3-large' }),
    ];
    for (const { reindex } of [same, other]) await reindex();
    expect((await same.base.status()).vectors).toMatchObject({ provider: 'azure', model: 'text-embedding-3-small' });
    azure.server.outage = unavailable;
    expect(await other.ask('commit in a loop')).toMatchObject({
      vectorSearchUsed: false,
      notices: expect.arrayContaining([expect.stringMatching(/^Keywords only: Azure OpenAI answered 503/)]),
    });
    expect(openai.inputs).toEqual([]);
    expect(await same.ask('commit in a loop')).toMatchObject({
      vectorSearchUsed: true,
      qualityReason: expect.stringContaining('approximate'),
      notices: expect.arrayContaining([expect.stringContaining('OpenAI stands in for Azure OpenAI')]),
    });
    expect((await same.base.status()).vectors.provider).toBe('openai');
  });

  it.each(['', 'v1'])('at Azure is by default the model of OpenAI, and a 404 says what to set: %s', async (version) => {
    const azure = await newProvider('azure');
    const env = { ...azure.env, AZURE_OPENAI_EMBEDDING_DEPLOYMENT: '', AZURE_OPENAI_API_VERSION: version };
    azure.deployment = 'text-embedding-ada-002';
    await expect(embedderFor(env).prepare(() => {})).rejects.toThrow(
      /404.*"text-embedding-3-small": set AZURE_OPENAI_EMBEDDING_DEPLOYMENT/,
    );
    azure.deployment = 'text-embedding-3-small';
    const embedder = embedderFor(env);
    await embedder.prepare(() => {});
    expect(embedder.model).toBe('text-embedding-3-small');
  });

  it('has everything embedded again in the background when its deployment changes model', async () => {
    const azure = await newProvider('azure');
    const { base, ask, learn, find, reindex } = await replica(azure.env, { serving: true });
    const { id } = await learn(GATEWAY);
    await reindex();
    azure.deployed = 'text-embedding-3-large';
    expect((await ask('gateway uploads')).notices.join()).toContain('now serves text-embedding-3-large');
    await eventually(async () => expect(await find('gateway uploads', 'vector')).toEqual([id]));
    await base.fillVectors().done;
    const { model, embedded, total } = (await base.status()).vectors;
    expect([model, embedded]).toEqual(['text-embedding-3-large', total]);
  });
});

describe('the settings', () => {
  const shell = {
    DATABASE_URL: 'postgres://127.0.0.1:1/a',
    SUPABASE_URL: 'http://127.0.0.1:1',
    SUPABASE_KEY: 'k',
    PINECONE_API_KEY: 'k',
    OPENAI_API_KEY: 'k',
    AZURE_OPENAI_API_KEY: 'k',
    AZURE_OPENAI_ENDPOINT: 'http://127.0.0.1:1/',
  };
  const auto = { MXPERT_STORE: 'auto', MXPERT_VECTORS: 'auto', MXPERT_EMBEDDINGS: 'auto' };
  const servicesOf = (variables) => readSettings(envWith(variables)).services;

  it('switch nothing on by a key alone, and under auto pick by what is there', () => {
    for (const variables of [shell, auto, { DATABASE_URL: 'mysql://other', OPENAI_API_KEY: ' ' }])
      expect(servicesOf(variables)).toEqual({ store: { kind: 'sqlite' }, providers: [] });
    expect(servicesOf({ ...shell, ...auto })).toMatchObject({
      store: { kind: 'postgres' },
      pinecone: { index: 'mendix-knowledge' },
      providers: [{ kind: 'azure' }, { kind: 'openai', model: 'text-embedding-3-small' }],
    });
  });

  it("read Supabase's keys by their new names and their old, one that writes first", () => {
    const names = ['SECRET_KEY', 'SERVICE_KEY', 'KEY', 'PUBLISHABLE_KEY', 'ANON_KEY'].map((name) => `SUPABASE_${name}`);
    for (const [at, name] of names.entries()) {
      const keys = Object.fromEntries(names.slice(at).map((each) => [each, each.toLowerCase()]));
      const { store } = servicesOf({ MXPERT_STORE: 'auto', SUPABASE_URL: shell.SUPABASE_URL, ...keys });
      expect(store).toMatchObject({ key: name.toLowerCase(), keyVariable: name });
    }
  });

  it.each([
    [{ MXPERT_STORE: 'postgress' }, /MXPERT_STORE cannot be used/],
    [{ MXPERT_STORE: 'postgres', DATABASE_URL: 'mysql://u:hunter2@127.0.0.1/a' }, /needs DATABASE_URL/],
    [{ MXPERT_STORE: 'postgres', DATABASE_URL: 'postgres://u:hunter2@127.0.0.1:1/a' }, /127.0.0.1:1\/a cannot be used/],
    [{ MXPERT_STORE: 'postgres', DATABASE_URL: 'postgres://localhost:1/hunter2@127.0.0.1:1/a' }, /percent-encoded/],
    [{ MXPERT_STORE: 'supabase', SUPABASE_URL: 'http://127.0.0.1:1' }, /Set SUPABASE_KEY/],
    [
      { MXPERT_VECTORS: 'pinecone', PINECONE_API_KEY: 'hunter2\nx', PINECONE_HOST: '127.0.0.1:1' },
      /Set PINECONE_API_KEY/,
    ],
  ])('stop the start when a store is set up wrongly, and show no secret: %o', async (variables, cause) => {
    const { status, stderr } = await cli(['status'], envWith(variables));
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
    expect(stderr).not.toContain('hunter2');
  });

  it('show the provider in the status, and no part of a refused key', async () => {
    const { env } = await newProvider('azure');
    const { stdout, stderr } = await cli(['status'], envWith({ ...env, AZURE_OPENAI_API_KEY: 'hunter2-wrong' }));
    expect(stdout).toMatch(/Embeddings: Azure OpenAI.*check AZURE_OPENAI_API_KEY/);
    expect(stdout + stderr).not.toContain('hunter2');
  });
});
