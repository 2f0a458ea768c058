import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { docsyPage, serveSite } from '../knowledge/site.ts';
import { realPages } from '../knowledge/support.ts';
import { tempFolder } from '../support/folders.ts';
import { hasModel } from '../support/model.ts';
import { BIN, cliJson, connect, MODELS, productEnv, startCli } from '../support/product.ts';
import { hasSharedData, unpacked } from '../support/shared-data.ts';

const newHome = () => ({ MXPERT_HOME: tempFolder() });
const question = { name: 'query_mendix_knowledge', arguments: { topic: 'commit inside a loop' } };

describe('the MCP server', () => {
  let server: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    server = await connect(newHome(), [], { versionNegotiation: { mode: 'auto' } });
  });
  afterAll(() => server.close());

  it('speaks the newest protocol, and lists its tools in under 14 KB', async () => {
    const listed = await server.client.listTools();
    expect(server.client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
    expect(JSON.stringify(listed).length).toBeLessThan(14_000);
    for (const { name } of listed.tools) expect(server.client.getInstructions()).toContain(name);
  });

  it('gives each tool a title, and says which delete and which reach the internet', async () => {
    const { tools } = await server.client.listTools();
    const where = (hint, value) =>
      tools.filter(({ annotations }) => annotations[hint] === value).map(({ name }) => name);
    expect(new Set(tools.map(({ title }) => title).filter(Boolean)).size).toBe(tools.length);
    expect(where('destructiveHint', true)).toEqual(['harvest', 'clear_cache']);
    expect(where('destructiveHint', false)).toEqual(['add_to_knowledge_base', 'index_codebase']);
    expect(where('openWorldHint', true)).toEqual(['harvest']);
    expect(where('openWorldHint', undefined)).toEqual([]);
  });

  it('serves a client of the old SDK', async () => {
    const client = new OldClient({ name: 'old', version: '1' });
    await client.connect(new OldTransport({ command: process.execPath, args: [BIN], env: productEnv(newHome()) }));
    expect((await client.callTool(question)).content[0].text).toContain('Commit a list once');
    await client.close();
  });

  it('has the expert prompt', async () => {
    const { messages } = await server.client.getPrompt({
      name: 'mendix_expert',
      arguments: { question: 'What is a snippet?' },
    });
    expect(messages[0].content.text).toMatch(/query_mendix_knowledge.*What is a snippet\?$/s);
  });

  it('says first when an answer is not good, and what to do', async () => {
    const { text } = await server.call('query_mendix_knowledge', { topic: 'sourdough starter in a loop', limit: null });
    expect(text).toMatch(/^\*\*Answer quality: (weak|partial)\.\*\*.*"sourdough".*\n\nDo not present.*beast_mode/);
    expect((await server.call('beast_mode', { topic: 'GraphQL' })).text).toMatch(
      /> GraphQL.*## Research.*## Verify.*## Save/s,
    );
  });

  it.each([
    ['query_mendix', {}, /Did you mean query_mendix_knowledge/],
    ['query_mendix_knowledge', { topic: 'loops', max_results: 3 }, /no argument "max_results"/],
    ['query_mendix_knowledge', { topik: 'loops' }, /Did you mean topic/],
    ['query_mendix_knowledge', { topic: 'x'.repeat(1_000_000) }, /limit of 4,000/],
    ['harvest', { from: '/' }, /no argument "from"/],
    ['read_knowledge', { ref: 'practice:commit-list-after-lop' }, /Did you mean practice:commit-list-after-loop/],
  ])('gives %s a clear error (%#)', async (name, input, message) => {
    expect(await server.call(name, input)).toEqual({ isError: true, text: expect.stringMatching(message) });
  });
});

describe('long work over MCP', () => {
  it('sends progress, goes on in the background, and is searched meanwhile', async () => {
    const paths = ['/', ...Array.from({ length: 60 }, (_, number) => `/refguide/page-${number}/`)];
    const site = await serveSite(
      new Map(paths.map((path) => [path, docsyPage({ title: path }, '<p>A zorb rolls.</p>')])),
      'Crawl-delay: 0.3',
    );
    const server = await connect({ ...newHome(), MXPERT_DOCS: site.url });
    const steps = [];
    const { content } = await server.client.callTool(
      { name: 'harvest', arguments: {} },
      { onprogress: (progress) => steps.push(progress) },
    );
    expect(content[0].text).toMatch(/goes on in the background/);
    expect(steps.at(-1)).toMatchObject({
      progress: steps.length,
      message: expect.stringMatching(/Reading pages: \d+ of 61/),
    });
    expect((await server.call('query_mendix_knowledge', { topic: 'zorb' })).text).toMatch(
      /A harvest is under way.*A zorb rolls/s,
    );
    await vi.waitFor(async () => expect((await server.call('get_status')).text).toMatch(/61 pages.*finished/s), {
      timeout: 60_000,
      interval: 300,
    });
    await server.close();
  });
});

describe.skipIf(!hasSharedData || !hasModel)('the server on real pages', () => {
  const env = { ...newHome(), MXPERT_MODELS: MODELS };
  beforeAll(() =>
    cliJson(['harvest', '--from', realPages('refguide/runtime', 'refguide8/runtime'), '--no-vectors'], env),
  );

  it('writes only protocol to stdout, and exits in mid-work when stdin closes', async () => {
    const { child, output, finished } = startCli(['serve'], { ...env, LOG_LEVEL: 'debug' });
    const send = (id, method, params) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    send(0, 'initialize', {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'raw', version: '1' },
    });
    for (const id of [1, 2, 3]) send(id, 'tools/call', question);
    await vi.waitFor(async () => expect((await cliJson(['status'], env)).vectors.embedded).toBeGreaterThan(0), {
      timeout: 100_000,
      interval: 200,
    });
    child.stdin.end();
    expect((await finished).status).toBe(0);
    expect(
      output.stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).id)
        .sort(),
    ).toEqual([0, 1, 2, 3]);
    const { vectors } = await cliJson(['status'], env);
    expect(vectors).toMatchObject({ running: false });
    expect(vectors.embedded).toBeLessThan(vectors.total);
  });

  it('takes up the embedding by itself at its next start', async () => {
    const { embedded } = (await cliJson(['status'], env)).vectors;
    const server = await connect(env);
    await vi.waitFor(async () => expect((await cliJson(['status'], env)).vectors.embedded).toBeGreaterThan(embedded), {
      timeout: 100_000,
      interval: 500,
    });
    await server.close();
  });

  it('keeps replies within 8 KB, and gives a long page whole by its cursor', async () => {
    const server = await connect({ ...env, MXPERT_EMBEDDINGS: 'none' });
    for (const input of [{}, { detail_level: 'detailed' }, { limit: 50 }]) {
      const { text } = await server.call('query_mendix_knowledge', { topic: 'database connection settings', ...input });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
      expect(text.includes('did not fit')).toBe('limit' in input);
    }
    const quoted = [];
    for (let cursor = '0'; cursor; ) {
      const { text } = await server.call('read_knowledge', { ref: '/refguide/custom-settings/', cursor });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
      quoted.push(...text.match(/(?<=^> ?)(?! ).*|(?<=^> ) .*/gm));
      cursor = text.match(/cursor: "(\d+)"\)`$/)?.[1];
    }
    await server.close();
    expect(quoted.join('').replace(/\s/g, '')).toBe(
      (await cliJson(['read', '/refguide/custom-settings/'], env)).content.replace(/\s/g, ''),
    );
  });

  it("answers for the version of the workspace's app", async () => {
    const ask = (app) =>
      cliJson(
        [
          'ask',
          'session timeout setting',
          '--origin',
          'docs',
          '--mode',
          'keyword',
          '--workspace',
          unpacked('apps', `${app}.tar.xz`),
        ],
        env,
      );
    const [older, newer] = [await ask('audit-trail-mx8'), await ask('restlab-mx11')];
    expect([older.results[0].mendixVersion, older.notices[0]]).toEqual([
      '8',
      "Answered for Mendix 8, the version of this workspace's app.",
    ]);
    expect([newer.results[0].mendixVersion, newer.notices[0]]).toEqual([
      '9',
      expect.stringMatching(/Mendix 11.*fell back to Mendix 9/),
    ]);
  });
});
