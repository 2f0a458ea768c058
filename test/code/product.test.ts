import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CodeWorkspaces } from '../../src/code/workspaces.ts';
import { realApp } from '../app/support.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { hasModel } from '../support/model.ts';
import { BIN, cli, cliJson, connect, type Env, MODELS, productEnv, startCli } from '../support/product.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { manyFiles, needles, realEmbedders, settings } from './support.ts';

const PATIENTLY = { timeout: 60_000, interval: 20 };
const freshHome = () => ({ MXPERT_HOME: tempFolder() });

async function serve(env: Env, ...roots: string[]) {
  const server = await connect(
    env,
    roots.flatMap((root) => ['--workspace', root]),
  );
  onTestFinished(() => server.close());
  return server;
}

test('a reply has the path, lines, relevance and a fenced snippet, and the next one has the edit', async () => {
  const root = tempFolder({ 'src/mail.ts': '\nexport function sendMail() {\n  return "```";\n}\n' });
  const { call, client } = await serve(freshHome(), root);
  const { text } = await call('semantic_search', { query: 'send mail' });
  expect(text).toMatch(/### 1\. src\/mail\.ts:2-4 \(relevance \d\d%\)\n````typescript\nexport function sendMail/);
  expect(text).toContain('Keywords only');
  writeFiles(root, { 'src/mail.ts': 'export function sendMailTwice() {}' });
  expect((await call('semantic_search', { query: 'send mail' })).text).toContain('sendMailTwice');
  expect(readdirSync(root)).toEqual(['src']);

  const ours = (await client.listTools()).tools.filter(({ name }) =>
    /^(semantic_search|index_codebase|clear_cache)$/.test(name),
  );
  expect(ours).toHaveLength(3);
  expect(JSON.stringify(ours).length).toBeLessThan(1500);
});

test('a long answer fits the budget and leads to the rest', async () => {
  const { call } = await serve(freshHome(), tempFolder({ ...manyFiles(40), 'long.txt': 'haystack é '.repeat(80_000) }));
  const ranks: number[] = [];
  for (let next: object | undefined = { maxResults: 40 }; next; ) {
    const { text } = await call('semantic_search', { query: 'haystack', ...next });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
    ranks.push(...[...text.matchAll(/^### (\d+)\./gm)].map(([, rank]) => Number(rank)));
    const [, maxResults, cursor] = text.match(/more: .*maxResults: (\d+), cursor: "(\d+)"/) ?? [];
    next = cursor ? { maxResults: Number(maxResults), cursor } : undefined;
  }
  expect(ranks).toEqual(Array.from({ length: 40 }, (_, at) => at + 1));
});

test('bad arguments and folders out of reach are refused with the fix', async () => {
  const [first, second, outside] = [
    tempFolder(needles('a.ts')),
    tempFolder(needles('b.ts')),
    tempFolder(needles('c.ts')),
  ];
  symlinkSync(outside, join(first, 'link'), 'junction');
  const { call } = await serve(freshHome(), first, second);
  expect((await call('semantic_search', { query: 'needle', workspace: second })).text).toContain('b.ts:1-1');
  for (const [input, message] of [
    [{ workspace: outside }, /not a folder within reach.*--workspace/],
    [{ workspace: 'link' }, /not a folder within reach/],
    [{ workspace: '..' }, /not a folder within reach/],
    [{ query: ' ' }, /query: It is empty/],
    [{ query: 'x'.repeat(4001) }, /4,000 characters/],
    [{ maxResults: 0 }, /maxResults/],
  ] as const) {
    expect(await call('semantic_search', { query: 'needle', ...input })).toEqual({
      isError: true,
      text: expect.stringMatching(message),
    });
  }
});

test.each(['legacy', 'auto'] as const)("a client's roots are searched (%s protocol)", async (mode) => {
  const [root, started] = [tempFolder(needles('opened.ts')), tempFolder()];
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: { roots: {} }, versionNegotiation: { mode } },
  );
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
  const env = productEnv(freshHome());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'serve'], env, cwd: started }),
  );
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()?.startsWith('2026')).toBe(mode === 'auto');
  for (const workspace of [undefined, root]) {
    const { content } = await client.callTool({ name: 'semantic_search', arguments: { query: 'needle', workspace } });
    expect(JSON.stringify(content)).toContain('opened.ts:1-1');
  }
});

test('an empty workspace says why', async () => {
  const ofName = async (files: Record<string, string>) =>
    (await cli(['search', 'x'], freshHome(), tempFolder(files))).stdout;
  expect(await ofName({})).toContain('it has no files');
  expect(await ofName({ '.gitignore': '*', 'a.ts': 'x' })).toMatch(
    /everything in it is skipped.*1 ignored \(a\.ts\).*Check \.gitignore/,
  );
});

test('a home folder is indexed only when forced', async () => {
  const home = tempFolder(needles('a.ts'));
  const env = { ...freshHome(), HOME: home, USERPROFILE: home };
  expect(await cli(['search', 'needle'], env, home)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect((await cliJson(['index', '--force'], env, home)).files).toBe(1);
  expect((await cliJson(['search', 'needle'], env, home)).results).toHaveLength(1);
});

test('one index serves every spelling of a workspace, and clearing it leaves the rest of the home folder', async () => {
  const env = freshHome();
  const root = tempFolder(needles('src/a.ts'));
  const link = join(tempFolder(), 'link');
  symlinkSync(root, link, 'junction');
  const status = () => new CodeWorkspaces({ ...settings, home: env.MXPERT_HOME }, { serving: false }).status(link);
  expect(status()).toBeUndefined();
  const practices = await cliJson(['ask', 'commit in a loop'], env, root);
  expect((await cliJson(['index'], env, root)).changes.indexed).toBe(1);
  expect((await cliJson(['index', '--workspace', `${link}/src/../`], env)).changes.indexed).toBe(0);
  expect(status()).toMatchObject({ state: 'ready', files: 1 });
  await cliJson(['clear-cache'], env, root);
  expect(status()).toMatchObject({ state: 'empty', files: 0 });
  expect(await cliJson(['ask', 'commit in a loop'], env, root)).toEqual(practices);
});

describe('a workspace that takes a while', () => {
  const root = tempFolder(manyFiles(900));

  test('two servers share the work and agree', async () => {
    const env = freshHome();
    const servers = [await serve(env, root), await serve(env, root)];
    const indexed = () => Promise.all(servers.map(async ({ call }) => (await call('index_codebase')).text));
    const whole = expect.stringMatching(/900 files in 5,400 chunks\.\n(This run|Nothing)/);
    await expect.poll(indexed, PATIENTLY).toEqual([whole, whole]);
    const [first, second] = await Promise.all(
      servers.map(({ call }) => call('semantic_search', { query: 'task77n3' })),
    );
    expect(first).toEqual(second);
    expect(first?.text).toContain('1. src/p17/file77.ts');
  });

  test('a run that is killed is resumed', async () => {
    const env = freshHome();
    const workspaces = new CodeWorkspaces({ ...settings, home: env.MXPERT_HOME }, { serving: false });
    const { child, finished } = startCli(['index'], env, root);
    await expect.poll(() => workspaces.status(root)?.files ?? 0, PATIENTLY).toBeGreaterThan(0);
    child.kill('SIGKILL');
    await finished;
    const kept = workspaces.status(root)?.files ?? 0;
    expect(await cliJson(['index'], env, root)).toMatchObject({
      state: 'ready',
      files: 900,
      changes: { indexed: 900 - kept },
    });
  });

  test('the server leaves when its client does, without finishing', async () => {
    const env = freshHome();
    const workspaces = new CodeWorkspaces({ ...settings, home: env.MXPERT_HOME }, { serving: false });
    const server = await serve(env, root);
    server.call('index_codebase').catch(() => {});
    await expect.poll(() => workspaces.status(root), PATIENTLY).toBeDefined();
    await server.close();
    expect(workspaces.status(root)?.files).toBeLessThan(900);
  });
});

test.skipIf(!hasSharedData || !hasModel)("a real app's model is found by meaning", async () => {
  await realEmbedders();
  const env = { ...freshHome(), MXPERT_MODELS: MODELS };
  const app = realApp('unit-testing-mx9');
  expect((await cliJson(['index'], env, app)).vectors.state).toBe('ready');
  const { results, vectorSearchUsed } = await cliJson(
    ['search', 'who is logged in right now', '--limit', '3'],
    env,
    app,
  );
  expect(vectorSearchUsed).toBe(true);
  const hit = results.find(({ element }: { element: string }) => element === 'Administration.ActiveSessions');
  expect(hit).toMatchObject({ path: 'UnitTesting.mpr', kind: 'page', startLine: 1 });
  expect((await cliJson(['describe', hit.element], env, app)).text).toContain(hit.content);
});
