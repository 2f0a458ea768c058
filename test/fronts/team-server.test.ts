import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { shop, writeApp } from '../app/build-app.ts';
import { page } from '../knowledge/support.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { listen } from '../support/loopback.ts';
import { cli, cliJson, connect } from '../support/product.ts';

const ENTRY = {
  title: 'Zorb gateway timeouts',
  content: 'Raise ZorbTimeout to 90 seconds when the gateway drops long uploads.',
};
const docs = tempFolder({
  ...page('/refguide7/queue/', 'Queue', 'A queue of old.'),
  ...page('/refguide/queue/', 'Queue', 'A queue.', 'mendix_version: 19'),
});
const teamEnv = {
  MXPERT_HOME: tempFolder(),
  MXPERT_TOKEN: 'the-full-token',
  MXPERT_READ_TOKEN: 'the-read-token',
  MXPERT_DOCS: docs,
  MXPERT_LOG_FORMAT: 'json',
};

describe("a developer's server with a team's behind it", () => {
  const app = tempFolder();
  const local = { MXPERT_HOME: tempFolder(), MXPERT_TOKEN: teamEnv.MXPERT_TOKEN, MXPERT_SERVER: '' };
  let team: Awaited<ReturnType<typeof serveHttp>>;
  let mine: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    writeApp(app, shop([]));
    team = await serveHttp(teamEnv);
    local.MXPERT_SERVER = team.url;
    mine = await connect(local, ['--workspace', app]);
  });
  afterAll(() => Promise.all([mine.close(), team.stop()]));

  it('can serve over HTTP on loopback, as Maia needs', async () => {
    const server = await serveHttp(local, ['--workspace', app]);
    const headers = { authorization: `Bearer ${local.MXPERT_TOKEN}` };
    const client = new Client({ name: 'maia', version: '1' });
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit: { headers } }));
    const call = async (name) => (await client.callTool({ name, arguments: {} })).content[0].text;
    expect(await call('get_status')).toContain(`Team server: ${team.url}`);
    expect(await call('analyze_project')).toContain('Shop');
    // Another mxpert's request is not sent on, so no two servers can make a loop.
    const chained = await server.request('/status', undefined, { ...headers, 'user-agent': 'mxpert/1' });
    expect(chained.body.server).toBeUndefined();
    await client.close();
    await server.stop();
  });

  it('sends knowledge there, with the version of its app, and keeps the app here', async () => {
    expect((await mine.call('harvest')).text).toMatch(/2 added/);
    expect((await mine.call('add_to_knowledge_base', ENTRY)).text).toMatch(/^Stored as/);
    expect(await cliJson(['export'], teamEnv)).toMatchObject([ENTRY]);
    expect((await mine.call('query_mendix_knowledge', { topic: 'zorb gateway' })).text).toContain(ENTRY.content);
    expect((await mine.call('query_mendix_knowledge', { topic: 'queue', origin: 'docs' })).text).toMatch(
      /this workspace's app.*A queue of old/s,
    );
    expect((await mine.call('analyze_project')).text).toContain('Shop');
    expect(await cliJson(['export'], { MXPERT_HOME: local.MXPERT_HOME })).toEqual([]);
  });

  it("gives the team's knowledge as resources too, and repairs the team's index", async () => {
    const read = async (path: string) =>
      JSON.parse((await mine.client.readResource({ uri: `mendix://${path}` })).contents[0].text);
    expect(await read('knowledge/all')).toMatchObject({ general: { items: [ENTRY] } });
    expect(await read('stats/knowledge')).toMatchObject({ totalEntries: 1, pages: 2 });
    expect((await read('stats/search')).analytics.totalSearches).toBe(2);
    expect(await read('staleness/knowledge')).toMatchObject({ count: 0 });
    expect(await cliJson(['reindex'], local)).toMatchObject({ pages: 2 });
  });

  it('refuses an address with a password, and does not show it', async () => {
    const { status, stderr } = await cli(['status'], {
      ...local,
      MXPERT_SERVER: team.url.replace('//', '//u:hunter2@'),
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining('Put the token in MXPERT_TOKEN')]);
    expect(stderr).not.toContain('hunter2');
  });

  it('reads files here, and passes on what the server refuses', async () => {
    const entries = [
      { ...ENTRY, replaces: 'nothing' },
      { ...ENTRY, title: 'Second' },
    ];
    const file = join(tempFolder({ 'a.json': JSON.stringify(entries) }), 'a.json');
    const { status, stdout } = await cli(['learn', file, '--json'], local);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      results: [{ title: 'Second' }],
      errors: [{ entry: expect.stringMatching(/a\.json, entry 1/) }],
    });
    expect((await cli(['forget', 'x'], { ...local, MXPERT_TOKEN: teamEnv.MXPERT_READ_TOKEN })).stderr).toMatch(
      /read token cannot/,
    );
    expect((await cli(['ask', 'zorb'], { ...local, MXPERT_TOKEN: 'wrong' })).stderr).toMatch(
      /did not accept the token/,
    );
  });

  it('is logged there as JSON, without a token or a question', () => {
    const lines = team.output.stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual(
      expect.objectContaining({ level: 'info', method: 'POST', path: '/learn', status: 200 }),
    );
    expect(team.output.stderr).not.toMatch(/the-full-token|the-read-token|zorb/i);
  });

  it('answers from what it has while that server is down, says so, and reports a write as failed', async () => {
    await team.stop();
    expect((await mine.call('query_mendix_knowledge', { topic: 'commit inside a loop' })).text).toMatch(
      /gave no answer.*this machine alone.*Commit a list once/s,
    );
    expect((await mine.call('get_status')).text).toMatch(/gave no answer/);
    await expect(mine.client.readResource({ uri: 'mendix://stats/knowledge' })).rejects.toThrow(/gave no answer/);
    expect(await mine.call('add_to_knowledge_base', ENTRY)).toEqual({
      isError: true,
      text: expect.stringMatching(/^This failed, and was not saved/),
    });
  });

  it("takes a proxy's page for no answer", async () => {
    const { url } = await listen((_, response) => response.end('<html>Sign in</html>'));
    const { status, stderr } = await cli(['learn', '--title', ENTRY.title, '--content', ENTRY.content], {
      ...local,
      MXPERT_SERVER: url,
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/This failed.*Something else answered 200/)]);
  });
});
