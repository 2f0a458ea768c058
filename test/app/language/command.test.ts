import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { expressionsIn } from '../../../src/app/analysis/expressions/expressions.ts';
import { checkRequest } from '../../../src/app/analysis/expressions/request.ts';
import { checkAmong } from '../../../src/app/language/check.ts';
import { AppLibrary } from '../../../src/app/library.ts';
import { packageFile } from '../../../src/platform/paths.ts';
import { tempFolder } from '../../support/folders.ts';
import { serveHttp } from '../../support/http.ts';
import { cli, connect } from '../../support/product.ts';
import { hasSharedData } from '../../support/shared-data.ts';
import { REAL_APPS, realApp } from '../support.ts';

const EXAMPLE = packageFile('examples', 'shop');

describe('a request', () => {
  const app = new AppLibrary().open(EXAMPLE).model;
  const typeOf = (request: Parameters<typeof checkRequest>[1]) => {
    const { problems, type } = checkRequest(app, request);
    return problems[0]?.message ?? type;
  };

  it('takes its variables from a flow, a page or a widget', () => {
    expect(typeOf({ text: '$Order/Address', element: 'ACT_Order_Ship' })).toBe('String');
    expect(typeOf({ text: '$Other', element: 'ACT_Order_Ship' })).toBe('There is no variable $Other here.');
    expect(typeOf({ text: '$currentObject/Address', element: 'Order_Edit' })).toBe('String');
    expect(typeOf({ text: '$currentUser', element: 'Order_Edit' })).toMatch(/only on the server/);
    expect(() => typeOf({ text: '1', element: 'Shop.Order_Edit.nothing' })).toThrow('no widget "nothing"');
  });

  it('knows the members of $latestError without an element', () => {
    expect(typeOf({ text: '$latestError/Message' })).toBe('String');
    expect(typeOf({ text: '$latestError/Foo' })).toBe('System.Error has no attribute Foo.');
    expect(typeOf({ text: "'Failed: ' + $latestError" })).toBe('String');
  });

  it('reads a text as XPath when it has an entity', () => {
    expect(checkRequest(app, { text: "Address = 'a'", entity: 'Order' }).corrected).toBe("[Address = 'a']");
    expect(typeOf({ text: '$currentObject/Address', entity: 'Shop.Order' })).toBe('String');
  });

  it.each(['List of Shop.Order', 'List<Order>', 'Shop.Order[]', '[Shop.Order]'])('takes %s for a list', (type) => {
    expect(typeOf({ text: '$All', variables: { $All: type } })).toBe('List of Shop.Order');
  });

  it('names the nearest entity for a wrong type', () => {
    expect(() => typeOf({ text: '$A', variables: { A: 'Shop.Ordr' } })).toThrow('Did you mean Shop.Order');
    expect(() => checkRequest(undefined, { text: '$A', variables: { A: 'Strng' } })).toThrow('Use one of: String');
  });

  it('checks for a version without an app', () => {
    const text = 'dateTimeToEpoch([%CurrentDateTime%])';
    expect(['8.14', '8', '10'].map((mendixVersion) => checkRequest(undefined, { text, mendixVersion }).valid)).toEqual([
      false,
      true,
      true,
    ]);
  });
});

describe('the built product, without an app', async () => {
  const env = { MXPERT_HOME: tempFolder(), MXPERT_EMBEDDINGS: 'none' };
  const folder = tempFolder();
  const [mcp, http] = await Promise.all([connect(env, ['--workspace', folder]), serveHttp(env)]);
  afterAll(() => Promise.all([mcp.close(), http.stop()]));

  it('exits with 1 for a text that is not valid', async () => {
    const run = (text: string) => cli(['check', text, '--variables', 'Count=Integer,Name=String'], env, folder);
    expect(await run('$Count + length($Name)')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Type: Integer'),
    });
    expect(await run('$Count == 1')).toMatchObject({ status: 1, stdout: expect.stringContaining('1:8 `==`') });
  });

  it.each([
    [['a.mpr'], /a\.mpr/],
    [['a.mpr', 'b.mpr'], /holds 2 Mendix apps/],
  ])('names the cause where %s cannot be read, and fails for an entity', async (files, cause) => {
    const workspace = tempFolder();
    for (const file of files) writeFileSync(join(workspace, file), 'damaged');
    const run = (...more: string[]) => cli(['check', '[Adress = 1]', ...more], env, workspace);
    const named = await run('--entity', 'Shop.Order');
    expect(named.status).not.toBe(0);
    expect(named.stderr).toMatch(cause);
    expect(await run()).toMatchObject({ status: 0, stdout: expect.stringMatching(cause) });
    expect(JSON.parse((await run('--json')).stdout).noApp).toMatch(cause);
  });

  it('takes an entity where there is no app at all', async () => {
    const request = { text: '[Address = 1]', entity: 'Shop.Order' };
    expect((await mcp.call('check_expression', request)).text).toMatch(/^Valid[\s\S]*There is no Mendix app/);
    expect((await http.request('/check', request)).body).toMatchObject({ valid: true, noApp: expect.any(String) });
  });

  it('answers over HTTP on a server without a workspace, and opens no path there', async () => {
    expect((await http.request('/check', { text: "upper('a')" })).body).toMatchObject({
      valid: false,
      problems: [{ start: 0, end: 5, suggestion: 'toUpperCase' }],
    });
    expect((await http.request('/check', { text: '1', project_path: EXAMPLE })).status).toBe(403);
    expect((await http.request('/check', { text: '1'.repeat(100_001) })).status).toBe(413);
  });

  it('keeps a reply short, and says how many problems it leaves out', async () => {
    const { text } = await mcp.call('check_expression', { text: `${"upper('é') + ".repeat(500)}'a'` });
    expect(Buffer.byteLength(text)).toBeLessThan(8000);
    expect(text).toMatch(/500 problems[\s\S]*And \d+ more/);
  });
});

it.skipIf(!hasSharedData).each(REAL_APPS)('has no complaint about %s, and knows the types', (name) => {
  const app = new AppLibrary().open(realApp(name)).model;
  const texts = app.elements.flatMap((element) => (element.excluded ? [] : expressionsIn(app, element)));
  const results = texts.map(({ text, language, environments }) => checkAmong(text, language, environments));
  expect(results.flatMap(({ faults }) => faults.map(({ message }) => message))).toEqual([]);
  expect(results.filter(({ isFullyTyped }) => isFullyTyped).length / texts.length).toBeGreaterThan(0.98);
});
