// `node scripts/check-windows.js PACKAGE FOLDER` uses an installed mxpert as a Windows user would. FOLDER is for the apps, and
// should be on another drive than the temporary folder. `.ci/wine` runs this, since Vitest does not start under Wine.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** Only a fault takes this long. */
const TIMEOUT_MS = 180_000;

const [installed, otherDrive] = process.argv.slice(2);
const bin = join(installed, 'bin', 'mxpert.cjs');
const user = fs.mkdtempSync(join(tmpdir(), 'José Müller '));
const projects = fs.mkdtempSync(join(otherDrive, 'Mendix Projéts 100% #'));
const env = {
  SystemRoot: process.env.SystemRoot,
  NODE_OPTIONS: process.env.NODE_OPTIONS ?? '',
  USERPROFILE: user,
  APPDATA: join(user, 'AppData', 'Roaming'),
  LOCALAPPDATA: join(user, 'AppData', 'Local'),
  MXPERT_MODELS: resolve('.cache/models'),
  MXPERT_EMBEDDINGS: 'none',
  MXPERT_OFFLINE: '1',
  HARVEST_AUTO_RUN: 'false',
};

function write(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
  return path;
}

/** File by file, since Node 22's `cpSync` misspells a path with accents on Windows. */
function copyApp(name, folder) {
  const example = resolve('examples', name);
  for (const path of fs.readdirSync(example, { recursive: true }))
    if (fs.statSync(join(example, path)).isFile()) write(join(folder, path), fs.readFileSync(join(example, path)));
  return folder;
}

const shop = copyApp('shop', join(projects, 'Café shop'));
const before = copyApp('shop-before', join(projects, 'before'));
const start = (args, variables) =>
  spawn(process.execPath, [bin, ...args], { cwd: shop, env: { ...env, ...variables } });

async function run(args, { status = 0, variables } = {}) {
  const child = start(args, variables);
  child.stdin.end();
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  assert.equal(code, status, `mxpert ${args.join(' ')}\n${stdout}\n${stderr}`);
  return stdout + (code === 2 ? stderr : '');
}

const json = async (args, options) => JSON.parse(await run([...args, '--json'], options));

/** A client that starts the server in the user's folder and has `root` open. */
async function connect(context, root, args = []) {
  const client = new Client({ name: 'check', version: '1' }, { capabilities: { roots: {} } });
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: root }] }));
  const server = { command: process.execPath, args: [bin, 'serve', ...args], env, cwd: user, stderr: 'pipe' };
  const transport = new StdioClientTransport(server);
  let log = '';
  transport.stderr.on('data', (chunk) => (log += chunk));
  const fail = (error) => assert.fail(`${error.message}\n${log}`);
  await client.connect(transport, { timeout: TIMEOUT_MS }).catch(fail);
  context.after(() => client.close());
  const call = (name, input = {}) =>
    client.callTool({ name, arguments: input }, { timeout: TIMEOUT_MS }).then(({ content }) => content[0].text, fail);
  return { call, log: () => log };
}

/** Asks again until the reply matches. */
async function eventually(ask, pattern) {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!pattern.test(await ask()) && Date.now() < deadline) await sleep(200);
  assert.match(await ask(), pattern);
}

const docs = dirname(write(join(projects, 'notes', 'Überblick.md'), '# Zorbs\r\n\r\nA zorb rolls downhill.\r\n'));
const lesson = ['--title', 'Zorb gateway timeouts', '--content', 'Raise ZorbTimeout to 90 seconds for long uploads.'];
const COMMANDS = [
  [['harvest', '--from', docs], /1 added/],
  [['ask', 'zorb'], /A zorb rolls downhill/],
  [['read', 'practice:commit-list-after-loop'], /Commit a list once/],
  [['practice', 'commit inside a loop'], /Commit a list once/],
  [['beast-mode', 'GraphQL'], /Research/],
  [['learn', ...lesson], /Stored as/],
  [['entries'], /Zorb gateway/],
  [['export'], /ZorbTimeout/],
  [['report-gap', 'GraphQL subscriptions'], /GraphQL|gap/i],
  [['analytics'], /question/i],
  [['app'], /Shop/],
  [['describe', 'ACT_Order_Ship'], /commit/i],
  [['usages', 'Shop.Order'], /ACT_Order_Ship/],
  [['query', 'SELECT qualified_name FROM entities'], /Shop\.Order/],
  [['access'], /anonymous/i],
  [['check', "toUpperCase('é')"], /String/],
  [['explain', resolve('examples/shop.log')], /MakeLabel/],
  [['review'], /ACT_Order_Ship|commit-in-loop/, 1],
  [['theme'], /main\.scss/],
  [['diff', before, shop], /Shop\./],
  [['inventory'], /widget/i],
  [['upgrade', '--to', '11'], /Dojo/],
  [['handbook', '--output', join(projects, 'Übergabe')], /Open .*Übergabe\\index\.html/],
  [['index'], /holds/],
  [['search', 'MakeLabel'], /javasource\/.*MakeLabel\.java/],
  [['metrics'], /MakeLabel|Java/],
  [['clear-cache'], /Cleared/],
  [['status'], /José Müller.*AppData\\Local\\mxpert/],
];

for (const [args, pattern, status] of COMMANDS)
  test(`mxpert ${args[0]}`, async () => assert.match(await run(args, { status }), pattern));

test('mxpert forget', async () => {
  const [{ id }] = await json(['export']);
  await run(['forget', id]);
  assert.deepEqual(await json(['export']), []);
});

test('mxpert reindex, with the model', async () => {
  const variables = { MXPERT_EMBEDDINGS: 'local' };
  const { vectors } = await json(['reindex'], { variables });
  assert.deepEqual([vectors.modelReady, vectors.embedded], [true, vectors.total]);
  assert.equal((await json(['ask', 'saving many objects is slow'], { variables })).vectorSearchUsed, true);
});

/** Starts a server over HTTP, and gives the address that it prints. */
async function listening(context, args, stream) {
  const server = start([...args, '--port', '0', '--workspace', shop]);
  context.after(() => server.kill());
  for await (const line of createInterface(server[stream]))
    if (line.includes('http:')) return line.match(/http:[^;]+/)[0];
  assert.fail(`mxpert ${args[0]} ended.`);
}

test('mxpert explore', async (context) => {
  assert.match(await (await fetch(await listening(context, ['explore'], 'stdout'))).text(), /<html/);
});

test('mxpert serve --http, which keeps to its workspace', async (context) => {
  const origin = await listening(context, ['serve', '--http'], 'stderr');
  const statusFor = async (project_path) =>
    (await fetch(`${origin}/analyze`, { method: 'POST', body: JSON.stringify({ project_path }) })).status;
  assert.deepEqual(await Promise.all([shop.toLowerCase(), '..\\before', user].map(statusFor)), [200, 403, 403]);
});

test('MCP over stdio takes the roots in place of an unexpanded workspace, and its watcher sees edits', async (context) => {
  // As VS Code spells it.
  const root = pathToFileURL(shop).href.replace(/(?<=\/\/\/)(\w):/, (_, drive) => `${drive.toLowerCase()}%3A`);
  const { call, log } = await connect(context, root, ['--workspace', '%PROJECT%']);
  assert.match(await call('describe_element', { name: 'ACT_Order_Ship' }), /not filled in.*commit/is);
  const search = () => call('semantic_search', { query: 'weighParcel' });
  await search();
  const file = write(
    join(shop, 'javasource', 'Größe', 'Scale.java'),
    'class Scale {\r\n  void weighParcel() {}\r\n}\r\n',
  );
  await eventually(search, /javasource\/Größe\/Scale\.java/);
  fs.renameSync(file, join(dirname(file), 'Balance.java'));
  await eventually(search, /^(?!.*Scale\.java).*Balance\.java/s);
  assert.doesNotMatch(log(), /cannot be watched/);
});

test('an .mpr that Studio Pro holds is waited for or named, and mxpert holds none', async (context) => {
  const folder = copyApp('shop-before', join(projects, 'held'));
  const mpr = join(folder, 'Shop.mpr');
  const { call } = await connect(context, pathToFileURL(folder).href);
  const { DatabaseSync } = createRequire(bin)('@photostructure/sqlite');
  const studioPro = new DatabaseSync(mpr);
  studioPro.exec('BEGIN EXCLUSIVE');
  assert.match(await call('analyze_project'), /is locked/);
  studioPro.exec('ROLLBACK');
  assert.match(await call('analyze_project'), /^\W*Shop/);
  studioPro.close();

  await call('query_project', { sql: 'SELECT 1' });
  // libuv's UV_FS_O_EXLOCK: the file is shared with nobody, and opens only if nobody has it.
  const unshared = fs.openSync(mpr, fs.constants.O_RDWR | 0x10000000);
  assert.match(await run(['app', '--workspace', folder], { status: 2 }), /locked/);
  fs.closeSync(unshared);
  fs.renameSync(write(`${mpr}.new`, fs.readFileSync(join(shop, 'Shop.mpr'))), mpr);
  assert.match(await call('diff_project', { from: shop }), /no change|nothing|same/i);
});

test('two processes share one home', async (context) => {
  const servers = await Promise.all([1, 2].map(() => connect(context, pathToFileURL(shop).href)));
  const topics = ['Quux ledger exports stall', 'Blorp printers drop labels'];
  await Promise.all(
    servers.map(async ({ call }, at) => {
      const entry = { title: topics[at], content: `${topics[at]} until their cache folder is emptied.` };
      assert.match(await call('add_to_knowledge_base', entry), /Stored as/);
      await eventually(() => call('semantic_search', { query: 'MakeLabel' }), /MakeLabel\.java/);
    }),
  );
  assert.match(await servers[0].call('query_mendix_knowledge', { topic: 'blorp' }), /Blorp printers/);
  assert.match(await servers[1].call('query_mendix_knowledge', { topic: 'quux' }), /Quux ledger/);
  assert.match(await run(['clear-cache']), /Cleared/);
  await eventually(() => servers[0].call('semantic_search', { query: 'MakeLabel' }), /MakeLabel\.java/);
});

test('a path may be spelt in any of the ways that Windows allows', async () => {
  for (const path of [shop.toLowerCase(), `"${shop}\\"`, shop.replaceAll('\\', '/'), '..\\Café shop\\SHOP.MPR'])
    assert.equal((await json(['app', '--workspace', path])).name, 'Shop', path);
});

// Wine cannot resolve the links in such a path, so the app's own folder stays short.
test('sources and the home folder may lie deeper than 260 characters', async () => {
  const deep = join(...Array(6).fill('Très long dossier '.repeat(3).trim()));
  const variables = { MXPERT_HOME: join(projects, deep) };
  write(join(shop, 'javasource', deep, 'Crate.java'), 'class Crate { void stackCrates() {} }');
  assert.match(await run(['usages', 'Shop.Order'], { variables }), /ACT_Order_Ship/);
  assert.match(await run(['search', 'stackCrates'], { variables }), /dossier\/Crate\.java/);
  assert.match(await run(['learn', ...lesson], { variables }), /Stored as/);
});

test("mxpert setup writes a packaged Claude Desktop's own copy, and its server answers", async () => {
  const roaming = join(env.LOCALAPPDATA, 'Packages', 'Claude_pzs8sxrjxfjjc', 'LocalCache', 'Roaming');
  const copy = write(join(roaming, 'Claude', 'claude_desktop_config.json'), '{\r\n  "mcpServers": {}\r\n}\r\n');
  const { file, trial } = await json(['setup', 'claude-desktop', '--write', '--workspace', shop]);
  assert.deepEqual([file, trial.answered], [copy, true]);
  assert.equal(JSON.parse(fs.readFileSync(copy, 'utf8')).mcpServers.mxpert.args.at(-1), shop);
  for (const client of ['codex', 'maia'])
    assert.equal((await json(['setup', client, '--write', '--skill'])).trial.answered, true);
});

// It changes the user's settings, so it is for Wine's throwaway Windows only.
test("Windows's proxy setting is followed", { skip: !process.env.WINEPREFIX }, async (context) => {
  const proxy = createServer().on('connect', (_, socket) => socket.end('HTTP/1.1 407 Sign in\r\n\r\n'));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  context.after(() => proxy.close());
  const key = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings';
  const set = (name, type, value) => execFileSync('reg', ['add', key, '/f', '/v', name, '/t', type, '/d', value]);
  set('ProxyServer', 'REG_SZ', `127.0.0.1:${proxy.address().port}`);
  set('ProxyEnable', 'REG_DWORD', '1');
  const variables = {
    MXPERT_OFFLINE: '0',
    MXPERT_EMBEDDINGS: 'local',
    MXPERT_MODELS: user,
    HF_ENDPOINT: 'https://hub.test',
  };
  assert.match(await run(['reindex'], { variables }), /hub\.test .* from Windows's proxy settings, asks you/);
});
