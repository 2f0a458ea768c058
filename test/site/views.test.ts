// What the explorer's server and the handbook's files hold, without a browser.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { reviewApp } from '../../src/app/rules/review/review.ts';
import { search } from '../../src/fronts/site/browser/explorer/matching.ts';
import { siteFiles } from '../../src/operations/explorer/static-site.ts';
import { packageFile } from '../../src/platform/paths.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { cli } from '../support/product.ts';
import { SECRET, writeOddApp } from './odd-app.ts';

const READ_TOKEN = 'read-token-0123456789abcdef0123456789';
const AS_READER = { authorization: `Bearer ${READ_TOKEN}` };
const SHOP = packageFile('examples', 'shop');
const env = { MXPERT_HOME: tempFolder(), MXPERT_EMBEDDINGS: 'none' };
const odd = writeOddApp();
let server: Awaited<ReturnType<typeof serveHttp>>;

beforeAll(async () => {
  server = await serveHttp({ ...env, MXPERT_READ_TOKEN: READ_TOKEN }, ['--workspace', SHOP, '--workspace', odd]);
});
afterAll(() => server.stop());

const ask = (request, app = 0, headers = {}) =>
  server.request('/explorer/view', { request, app }, { ...AS_READER, ...headers });

async function filesOf(folder) {
  const open = new AppLibrary().open(folder);
  const files = new Map();
  for await (const { path, text } of siteFiles(open, reviewApp(open))) files.set(path, text);
  return files;
}

/** Each view in a handbook, with the request for it. */
function viewsIn(files) {
  const scripts = [...files].filter(([path]) => path.endsWith('.js'));
  const stored = scripts.flatMap(([, text]) =>
    Object.entries(JSON.parse(JSON.parse(text.slice(text.indexOf('(') + 1, -3)))),
  );
  return stored.map(([key, reply]) => {
    const [view, ...rest] = key.split('/');
    return { request: { view, name: rest.pop(), kind: rest.pop() }, reply };
  });
}

it('has the guards of the rest of the server', async () => {
  const page = await fetch(`${server.url}/explorer`);
  expect(page.headers.get('content-security-policy')).toMatch(
    /^default-src 'none'; script-src 'sha256-[^' ]+';.*frame-ancestors 'none'$/,
  );
  expect(await page.text()).not.toContain('ACT_Order_Ship');
  expect((await server.request('/explorer/view', { request: { view: 'app' } })).status).toBe(401);
  expect((await server.request('/explorer/site')).status).toBe(401);
  expect((await ask({ view: 'app' }, 0, { origin: 'https://example.com' })).status).toBe(403);
  expect((await ask({ view: 'changes', from: packageFile('examples', 'shop-before') })).status).toBe(403);
  expect((await ask({ view: 'app' }, 2)).status).toBe(404);
  expect((await ask({ view: 'everything' })).status).toBe(400);
  expect((await ask({ view: 'query', sql: 'DELETE FROM modules' })).status).toBe(400);
  const misspelt = await ask({ view: 'element', kind: 'microflow', name: 'Shop.ACT_Order_Shp' });
  expect(misspelt.body.error).toContain('Did you mean Shop.ACT_Order_Ship');
});

it('is off without a workspace, and does not start without an app', async () => {
  const bare = await serveHttp(env);
  const { status, body } = await bare.request('/explorer/view', { request: { view: 'app' } });
  await bare.stop();
  expect([status, body.error]).toEqual([403, expect.stringContaining('--workspace')]);
  const refused = await cli(['explore', '--port', '0', '--workspace', tempFolder()], env);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('.mpr')]);
});

it('writes the same files each time, with the data that a server gives', async () => {
  const files = await filesOf(SHOP);
  expect(await filesOf(SHOP)).toEqual(files);
  const views = viewsIn(files).filter(({ request }) => !request.name?.startsWith('System.'));
  for (const { request, reply } of views) expect((await ask(request)).body, JSON.stringify(request)).toEqual(reply);
  expect(views.length).toBeGreaterThan(100);
});

it('has a page for every name that it links', async () => {
  const views = viewsIn(await filesOf(SHOP));
  const pages = new Set(views.map(({ request }) => `${request.kind} ${request.name}`));
  const links = views.flatMap(({ reply }) =>
    Object.entries(reply.links).flatMap(([name, kinds]) => kinds.map((kind) => `${kind} ${name}`)),
  );
  expect(links).toContain('attribute Shop.OrderLine.Shipped');
  expect(links.filter((link) => !pages.has(link))).toEqual([]);
});

it('holds no secret, in a file or in a reply', async () => {
  const files = await filesOf(odd);
  const requests = viewsIn(files)
    .map(({ request }) => request)
    .filter(({ name }) => !name?.startsWith('System.'));
  requests.push(
    { view: 'query', sql: 'SELECT text FROM texts UNION SELECT text FROM activities' },
    { view: 'changes', from: `${SHOP}/` },
  );
  requests.push({ view: 'change', from: `${SHOP}/`, kind: 'microflow', name: 'Shop.Odd' });
  const replies = [];
  for (const request of requests) replies.push(await ask(request, 1));
  expect(replies.filter(({ status }) => status !== 200)).toEqual([]);
  for (const all of [JSON.stringify(replies), [...files.values()].join()]) {
    expect(all).toContain('password = ***');
    expect(all).not.toContain(SECRET.slice(0, 8));
  }
});

it('gives each activity of a workflow its line', async () => {
  const { text, parts } = (await ask({ view: 'element', kind: 'workflow', name: 'Shop.Approve' }, 1)).body.data;
  expect(Object.values(parts).map(({ line }) => text.split('\n')[line - 1].trim().split(':')[0])).toEqual([
    'First',
    'Second',
  ]);
});

it('finds names before texts, and documents before members', async () => {
  const index = (await ask({ view: 'search' })).body.data;
  const found = (query) => search(index, query).map(({ name, excerpt }) => excerpt ?? name);
  expect(found('ORDER')[0]).toBe('Shop.Order');
  expect(found('ship').slice(0, 2).sort()).toEqual(['Shop.ACT_Order_Ship', 'Shop.SUB_Shipment_Book']);
  expect(found('page sales')).toEqual(['Shop.Sales_Report']);
  expect(found('delivery address')).toEqual(['Delivery address']);
});
