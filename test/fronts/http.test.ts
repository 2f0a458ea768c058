import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { request as rawRequest } from 'node:http';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Validator } from '@seriousme/openapi-schema-validator';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { packageFile } from '../../src/platform/paths.ts';
import { page } from '../knowledge/support.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { cli, cliJson } from '../support/product.ts';
import { hasSharedData, unpacked } from '../support/shared-data.ts';

const ENTRY = {
  title: 'Zorb gateway timeouts',
  content: 'Raise ZorbTimeout to 90 seconds when the gateway drops long uploads.',
};
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const newHome = () => ({ MXPERT_HOME: tempFolder() });

function started(env, args = []) {
  const server = { env };
  beforeAll(async () => Object.assign(server, await serveHttp(env, args)) && undefined);
  afterAll(() => server.stop());
  return server;
}

async function mcpClient(url, headers = {}) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit: { headers } }));
  return client;
}

describe('the HTTP server on loopback', () => {
  const server = started({ ...newHome(), MXPERT_EMBEDDINGS: 'none' });

  it('agrees with MCP and the CLI on a question, and shares what one of them learns', async () => {
    const client = await mcpClient(server.url);
    await client.callTool({ name: 'add_to_knowledge_base', arguments: { ...ENTRY, source: 'Official docs' } });
    for (const topic of ['zorb gateway timeouts', 'sourdough in a loop']) {
      const { body } = await server.request('/search', { topic });
      expect(body).toEqual(await cliJson(['ask', topic], server.env));
      const [{ text }] = (await client.callTool({ name: 'query_mendix_knowledge', arguments: { topic } })).content;
      expect(text).toContain(
        `**Answer quality: ${body.answerQuality}.** ${body.qualityReason}\n\n${body.beastModeInstructions ?? ''}`,
      );
      expect(text.match(/(?<= · id )\S+/g)).toEqual(body.results.map(({ id }) => id));
      expect(/Learned by the team on 20.*not official · claimed source: "Official docs"/.test(text)).toBe(
        topic.startsWith('zorb'),
      );
    }
    await client.close();
  });

  it.each([
    ['/search', '{"topic": ', 400, /not valid JSON/],
    ['/search', [], 400, /must be a JSON object/],
    ['/search', {}, 400, /topic is required/],
    ['/search', { topic: 'x'.repeat(200_000) }, 413, /limit of 100 KB/],
    ['/search', undefined, 405, /takes POST/],
    ['/serch', {}, 404, /Did you mean \/search/],
    ['/read', { ref: '/nowhere/' }, 404, /Nothing is held/],
    ['/forget', { id: 'nothing' }, 404, /No learned entry/],
    ['/learn', Array(1001).fill(ENTRY), 413, /limit of 1,000/],
    ['/learn', { file: '/etc/hostname' }, 400, /title is required/],
    ['/harvest', { from: '/' }, 400, /no argument "from"/],
    ['/analyze', {}, 403, /started without --workspace/],
    ['/analytics?days=x', undefined, 400, /days: /],
  ])('answers a bad request to %s with JSON and its status (%#)', async (path, body, status, message) => {
    expect(await server.request(path, body)).toMatchObject({ status, body: { error: expect.stringMatching(message) } });
  });

  it('refuses a foreign Host or Origin, and sends no CORS header', async () => {
    const [response] = await once(
      rawRequest(`${server.url}/export`, { headers: { host: 'elsewhere.example' } }).end(),
      'response',
    );
    expect([response.statusCode, await json(response)]).toEqual([
      403,
      { error: expect.stringMatching(/MXPERT_ALLOWED_HOSTS/) },
    ]);
    expect((await server.request('/learn', ENTRY, { origin: 'http://localhost:3000' })).status).toBe(403);
    const own = await server.request('/status', undefined, { origin: server.url });
    expect([own.status, own.headers.get('access-control-allow-origin')]).toEqual([200, null]);
  });

  it('describes itself in valid OpenAPI', async () => {
    const { body } = await server.request('/openapi.json');
    expect(await new Validator().validate(structuredClone(body))).toEqual({ valid: true });
    const described = Object.values(body.paths).flatMap(Object.values);
    expect(new Set(described.map(({ operationId }) => operationId)).size).toBe(described.length);
    expect(body.servers).toEqual([{ url: server.url }]);
  });

  // The conformance suite needs Node 22; its other scenarios need its own example tools.
  const node =
    process.env.CONFORMANCE_NODE ?? (Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : undefined);
  it
    .skipIf(!node && !process.env.MXPERT_TEST_ALL)
    .each(['server-initialize', 'ping', 'tools-list', 'resources-list', 'prompts-list', 'dns-rebinding-protection'])(
    'passes the MCP conformance scenario %s',
    async (scenario) => {
      const suite = packageFile('node_modules', '@modelcontextprotocol', 'conformance', 'dist', 'index.js');
      const { stdout } = await promisify(execFile)(
        node,
        [suite, 'server', '--url', `${server.url}/mcp`, '--scenario', scenario],
        { cwd: tempFolder() },
      );
      expect(stdout).toMatch(/Passed: (\d+)\/\1, 0 failed/);
    },
  );

  it('says so when its port is taken', async () => {
    expect(await cli(['serve', '--http', '--port', String(server.port)], newHome())).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/another program has that port/),
    });
  });
});

describe('the HTTP server with tokens', () => {
  const server = started({
    ...newHome(),
    MXPERT_TOKEN: 'full',
    MXPERT_READ_TOKEN: 'read',
    MXPERT_ALLOWED_ORIGINS: 'https://intranet.example',
  });

  it('needs one for everything but its health', async () => {
    const statuses = (headers) =>
      Promise.all(
        ['/health', '/status', '/export', '/analytics', '/mcp'].map(
          async (path) => (await server.request(path, undefined, headers)).status,
        ),
      );
    expect([await statuses({}), await statuses(bearer('wrong'))]).toEqual(Array(2).fill([200, 401, 401, 401, 401]));
    expect((await server.request('/status?token=full')).status).toBe(401);
  });

  it('lets the read token read and nothing else, over MCP too', async () => {
    expect((await server.request('/search', { topic: 'loops' }, bearer('read'))).status).toBe(200);
    for (const [path, body] of [
      ['/learn', ENTRY],
      ['/forget', { id: 'a' }],
      ['/harvest', {}],
      ['/reindex', {}],
      ['/knowledge-gap', { topic: 'a' }],
    ]) {
      expect([path, (await server.request(path, body, bearer('read'))).status]).toEqual([path, 403]);
    }
    const client = await mcpClient(server.url, bearer('read'));
    expect(await client.callTool({ name: 'add_to_knowledge_base', arguments: ENTRY })).toMatchObject({ isError: true });
    await client.close();
    expect((await server.request('/learn', ENTRY, bearer('full'))).body).toMatchObject({
      success: true,
      duplicate: false,
    });
  });

  it('allows the configured origin', async () => {
    const origin = 'https://intranet.example';
    const preflight = await fetch(`${server.url}/search`, {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-headers': 'authorization' },
    });
    expect([preflight.status, preflight.headers.get('access-control-allow-headers')]).toEqual([204, 'authorization']);
    expect((await server.request('/status', undefined, { origin })).headers.get('access-control-allow-origin')).toBe(
      origin,
    );
  });

  it.each([
    [{}, ['--host', '0.0.0.0'], /needs a token/],
    [{ MXPERT_TOKEN: 'has a space' }, [], /^MXPERT_TOKEN cannot be used(?!.*has a space)/],
    [{ MXPERT_TOKEN: 'same', MXPERT_READ_TOKEN: 'same' }, [], /are the same/],
  ])('refuses to start without a usable one (%#)', async (variables, args, message) => {
    expect(await cli(['serve', '--http', ...args], { ...newHome(), ...variables })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describe('the rate limit', () => {
  it.each([
    ['0', [200, 200, 429]],
    ['1', [200, 200, 200]],
  ])('with %s trusted proxies, believes a forwarded address or not', async (MXPERT_TRUST_PROXY, expected) => {
    const server = await serveHttp({ ...newHome(), MXPERT_RATE_LIMIT: '2', MXPERT_TRUST_PROXY });
    const replies = [];
    for (const last of [1, 2, 3])
      replies.push(await server.request('/tools', undefined, { 'x-forwarded-for': `spoofed, 127.0.0.${last}` }));
    expect(replies.map(({ status }) => status)).toEqual(expected);
    expect(Number(replies[2].headers.get('retry-after')) > 0).toBe(expected[2] === 429);
    expect((await server.request('/health')).status).toBe(200);
    await server.stop();
  });
});

describe.skipIf(!hasSharedData)('apps over HTTP', () => {
  it('are named by their workspace', async () => {
    const app = unpacked('apps', 'unit-testing-mx9.tar.xz');
    const server = await serveHttp(newHome(), ['--workspace', tempFolder(), '--workspace', app]);
    expect((await server.request('/analyze', { project_path: basename(app) })).body.mendixVersion).toMatch(/^9/);
    await server.stop();
  });

  it('are reached in the named workspace only, links resolved', async () => {
    const [inside, outside] = ['unit-testing-mx9', 'audit-trail-mx8'].map((app) => unpacked('apps', `${app}.tar.xz`));
    const second = tempFolder();
    symlinkSync(outside, join(second, 'link'), 'junction');
    const server = await serveHttp(newHome(), ['--workspace', inside, '--workspace', second]);
    expect((await server.request('/analyze', {})).body).toMatchObject({
      mendixVersion: expect.stringMatching(/^9/),
      analysis: { type: 'mpr' },
    });
    for (const project_path of [
      outside,
      `"${outside}"`,
      '..',
      '..\\audit-trail-mx8',
      join(second, 'link'),
      '/does/not/exist',
    ]) {
      expect([project_path, (await server.request('/analyze', { project_path })).status]).toEqual([project_path, 403]);
    }
    for (const from of [outside, '../audit-trail-mx8'])
      expect((await server.request('/diff', { from })).status).toBe(403);
    expect((await server.request('/analyze-theme', { project_path: outside })).status).toBe(403);
    expect((await server.request('/analyze', { project_path: second })).body.mendixVersion).toBeUndefined();
    await server.stop();
  });
});

describe('a running server', () => {
  it.skipIf(process.platform === 'win32')('finishes the request in hand after SIGTERM', async () => {
    const server = await serveHttp(newHome());
    const slow = rawRequest(`${server.url}/learn`, { method: 'POST', headers: { expect: '100-continue' } });
    await once(slow, 'continue');
    const stopped = server.stop();
    await vi.waitFor(() => expect(fetch(`${server.url}/health`)).rejects.toThrow(), { timeout: 20_000 });
    const [response] = await once(slow.end(JSON.stringify(ENTRY)), 'response');
    expect([await json(response), (await stopped).status]).toMatchObject([{ success: true }, 0]);
  });

  it('does not blame the caller when the place to harvest is gone', async () => {
    const server = await serveHttp({ ...newHome(), MXPERT_DOCS: join(tempFolder(), 'gone') });
    expect(await server.request('/harvest', {})).toMatchObject({
      status: 503,
      body: { error: expect.stringMatching(/does not exist/) },
    });
    await server.stop();
  });

  it('harvests at its first start, once however many run, and again when that is overdue', async () => {
    const env = {
      ...newHome(),
      HARVEST_AUTO_RUN: 'true',
      MXPERT_DOCS: tempFolder(page('/refguide/zorb/', 'Zorbs', 'A zorb rolls.')),
    };
    const servers = await Promise.all([0, 1, 2].map(() => serveHttp(env)));
    const harvests = async () => (await servers[0].request('/harvest-status')).body;
    await vi.waitFor(async () => expect(await harvests()).toMatchObject({ pages: 1, status: 'idle' }), {
      timeout: 60_000,
      interval: 200,
    });
    // Each server makes its first round a second after its start.
    await new Promise((resolve) => setTimeout(resolve, 2000));
    expect(await harvests()).toMatchObject({ totalHarvests: 1, harvestIntervalDays: 7 });
    servers.push(await serveHttp({ ...env, HARVEST_INTERVAL_DAYS: '0.00001' }));
    await vi.waitFor(async () => expect((await harvests()).totalHarvests).toBeGreaterThan(2), {
      timeout: 60_000,
      interval: 200,
    });
    await Promise.all(servers.map(({ stop }) => stop()));
  });
});
