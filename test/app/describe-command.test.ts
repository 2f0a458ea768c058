import { afterAll, beforeAll, expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { cli, cliJson, connect } from '../support/product.ts';
import { microflow, shop, writeApp } from './build-app.ts';
import { page, template, widget } from './pages/kit.ts';

const env = { MXPERT_HOME: tempFolder() };
const folder = tempFolder();
const workspace = ['--workspace', folder];
const texts = Array.from({ length: 200 }, (_, row) =>
  widget('DynamicText', `text${row}`, { Content: template(`Row ${row} of a page that fills a reply`), Class: 'note' }),
);
writeApp(folder, shop([page(texts), microflow('Pay', [], ['start end']), microflow('Ship', [], ['start end'])]));

let server: Awaited<ReturnType<typeof connect>>;
beforeAll(async () => {
  server = await connect(env, workspace);
});
afterAll(() => server.close());

test('one name gives one element, and several give a list without repeats', async () => {
  expect(await cliJson(['describe', 'Pay', ...workspace], env)).toMatchObject({ name: 'Shop.Pay', kind: 'microflow' });
  expect(await cliJson(['describe', 'Ship', 'Pay,Shop.Pay', ...workspace], env)).toMatchObject({
    elements: [{ name: 'Shop.Ship' }, { name: 'Shop.Pay' }],
    unresolved: [],
  });
});

test('a wrong name is named, the others are described, and the command fails', async () => {
  const { status, stdout } = await cli(['describe', 'Pay', 'Shop.Shipp', ...workspace], env);
  expect(status).toBe(2);
  expect(stdout).toMatch(/1 name that could not be described[\s\S]*Did you mean Shop.Ship[\s\S]*microflow Shop.Pay/);
});

test('a tool call takes a list, and its next page keeps the names and the styling', async () => {
  const first = await server.call('describe_element', { name: ['Home', 'Pay'], styling: true });
  expect(Buffer.byteLength(first.text)).toBeLessThanOrEqual(8000);
  expect(first.text).toMatch(/more characters: .*name: "Home, Pay".*styling: true/);
  const cursor = first.text.match(/cursor: "(\d+)"/)?.[1];
  const second = await server.call('describe_element', { name: 'Home, Pay', styling: true, cursor });
  expect(second.text).toMatch(/^2 elements, continued:[\s\S]*Row 199 .*class 'note'[\s\S]*microflow Shop.Pay/);
});

test.each([
  [' , ', 'Give the name of an element'],
  ['Nothing, Nobody', 'None of the 2 names'],
  [Array.from({ length: 51 }, (_, index) => `N${index}`).join(), 'at most 50 names'],
])('the names "%s" are refused', async (name, message) => {
  expect(await server.call('describe_element', { name })).toMatchObject({
    isError: true,
    text: expect.stringContaining(message),
  });
});
