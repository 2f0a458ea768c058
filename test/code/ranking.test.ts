import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { embeddingTextsOf } from '../../src/code/index/embedding-text.ts';
import type { ModelElement } from '../../src/code/sources/model-element.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { hasModel } from '../support/model.ts';
import { needles, open, realEmbedders, untilDone } from './support.ts';

const embedders = hasModel ? await realEmbedders() : undefined;

test('a definition comes before its uses, and `A.b` finds the one in A', async () => {
  const { paths } = open(
    tempFolder({
      'uses.ts': 'new Basket(Basket.of(Basket));\n'.repeat(8),
      'one.ts': 'export class Basket {\n  clear() {}\n}',
      'two.ts': 'export class Shelf {\n  clear() { clear(clear); }\n}',
    }),
  );
  expect((await paths('Basket'))[0]).toBe('one.ts');
  expect((await paths('Basket.clear()'))[0]).toBe('one.ts');
  expect((await paths('Shelf.clear'))[0]).toBe('two.ts');
});

test.each([
  ['Logger.Write', 'Core/Logger.cs'],
  ['Shop.Core.Logger', 'Core/Logger.cs'],
  ['Core\\Logger', 'Core/Logger.cs'],
  ['--gap', 'theme.css'],
  ['bail!', 'macros.rs'],
])('%s finds its definition', async (query, path) => {
  const root = tempFolder({
    'Core/Logger.cs': 'class Logger {\n  void Write() {}\n}',
    'Log.cs': 'class Log {\n  Logger Logger { get; }\n  void Write() { Logger.Write(); Logger.Write(); }\n}',
    'theme.css': ':root {\n  --gap: 0;\n}',
    'card.css': '.card {\n  gap: var(--gap);\n  margin: var(--gap);\n}',
    'macros.rs': 'macro_rules! bail {\n  () => {};\n}',
    'main.rs': 'fn main() { bail!(); bail!(); }',
  });
  expect((await open(root).paths(query))[0]).toBe(path);
});

test('copies of one text do not crowd out everything else', async () => {
  const copies = Array.from({ length: 60 }, (_, at) => [`css/v${at}x.css`, '.dialog .close { color: red; }']);
  const source = { 'scss/parts.scss': '.dialog {\n  margin: auto;\n  .close { color: $accent; float: right; }\n}' };
  const { workspace } = open(tempFolder({ ...Object.fromEntries(copies), ...source }));
  const { results } = await workspace.search({ query: 'close the dialog' }, untilDone);
  expect(results.map(({ path }) => path)).toContain('scss/parts.scss');
});

test('tests, examples and older versions come later unless asked for', async () => {
  const { paths } = open(tempFolder(needles('a/test/x.ts', 'examples/x.ts', 'api/v1/x.ts', 'api/v2/x.ts')));
  expect((await paths('needle'))[0]).toBe('api/v2/x.ts');
  expect((await paths('tests of the needle'))[0]).toBe('a/test/x.ts');
  expect((await paths('needle in v1'))[0]).toBe('api/v1/x.ts');
});

test('exactMatchBoost decides between the exact text and the better keywords', async () => {
  const root = tempFolder({
    'a.ts': "throw new Error('order is not open');\nconst unrelated = words(to, make, it, longer);",
    'b.ts': 'function orderNotOpen(order) { return not(open(order)); }',
  });
  const { paths } = open(root);
  expect(await paths('order is not open')).toEqual(['a.ts', 'b.ts']);
  writeFiles(root, { 'mxpert.config.json': '{"exactMatchBoost": 0}' });
  expect(await paths('order is not open')).toEqual(['b.ts', 'a.ts']);
});

test('path narrows by glob, folder or name', async () => {
  const { paths } = open(tempFolder(needles('a.ts', 'src/b.ts', 'src/ui/c.css', 'app/[id]/d.ts')));
  expect(await paths('needle', '*.css')).toEqual(['src/ui/c.css']);
  expect(await paths('needle', '.\\src\\*.ts')).toEqual(['src/b.ts']);
  expect((await paths('needle', 'src/')).sort()).toEqual(['src/b.ts', 'src/ui/c.css']);
  expect(await paths('needle', '!*.ts')).toEqual(['src/ui/c.css']);
  expect(await paths('needle', 'app/[id]/d.ts')).toEqual(['app/[id]/d.ts']);
  expect(await paths('needle', '.')).toHaveLength(4);
});

test('path may be pasted: in full, or with brackets in a name', async () => {
  const root = tempFolder(needles('a.ts', 'app/(shop)/[id]/b.ts'));
  const { paths } = open(root);
  for (const path of ['app/(shop)/[id]', 'app/(shop)/**', join(root, 'app'), join(root, 'app', '**', '*.ts')])
    expect(await paths('needle', path), path).toEqual(['app/(shop)/[id]/b.ts']);
});

describe.skipIf(!hasModel)('vectors', () => {
  const files = {
    'a.ts': 'function sellCar(car, truck) { return dealer.price(car); }',
    'b.ts': 'function bakeBread(flour, oven) { return kitchen.heat(oven); }',
  };

  test('find code that shares no word with the query, unless semanticWeight is 0', async () => {
    const root = tempFolder(files);
    const { paths } = open(root, { embedders });
    expect((await paths('automobile vehicle'))[0]).toBe('a.ts');
    expect((await paths('cooking food'))[0]).toBe('b.ts');
    writeFiles(root, { 'mxpert.config.json': '{"semanticWeight": 0}' });
    expect(await paths('automobile vehicle')).toEqual([]);
  });

  test('say when they alone found the results, and do not guess at an identifier', async () => {
    const { workspace, paths } = open(tempFolder(files), { embedders });
    const byMeaningOnly = async (query: string) => (await workspace.search({ query }, untilDone)).byMeaningOnly;
    expect([await byMeaningOnly('automobile vehicle'), await byMeaningOnly('truck')]).toEqual([true, false]);
    expect(await paths('automobileVehicle')).toEqual([]);
  });
});

describe('a Mendix workspace', () => {
  const flow = (module: string, name: string, body: string): ModelElement => ({
    kind: 'microflow',
    name,
    qualifiedName: `${module}.${name}`,
    folders: [module],
    fromMarketplace: module === 'Bought',
    excluded: false,
    content: () => ({ text: `microflow ${module}.${name}()\n  ${body}`, phrases: [], translations: {} }),
    uses: () => body.match(/Own\.\w+/g) ?? [],
  });
  const action = 'class SendResetMail { void run() { smtp.send(resetMail); } }';
  const files = {
    'App.mpr': 'x',
    'javasource/bought/actions/SendResetMail.java': action,
    'javasource/own/actions/SendResetMail.java': action,
  };

  test.each([undefined, embedders])('gives the microflow and the Java action, its own first', async (models) => {
    const elements = [
      flow('Bought', 'ACT_Password_Forgot', 'call java SendResetMail()'),
      flow('Own', 'ACT_Password_Forgot', 'call java SendResetMail()'),
      flow('Own', 'ACT_Invoice_Total', 'return sum($Lines)'),
    ];
    const { search } = open(tempFolder(files), { embedders: models, readAppModel: async () => elements });
    const found = (await search('where do we send the reset mail')).map(({ element, path }) => element ?? path);
    expect(found.filter((name) => name.includes('Forgot'))).toEqual([
      'Own.ACT_Password_Forgot',
      'Bought.ACT_Password_Forgot',
    ]);
    expect(found.find((name) => name.endsWith('.java'))).toBe('javasource/own/actions/SendResetMail.java');
    expect(found.slice(0, 4)).not.toContain('Own.ACT_Invoice_Total');
    expect((await search('reset mail', 'Own.*')).map(({ element }) => element)[0]).toBe('Own.ACT_Password_Forgot');
  });

  test('a flow rises with an element that it uses', async () => {
    const elements = [
      flow('Own', 'Quote', 'the price with discount and tax for the customer'),
      flow('Own', 'First', 'call Own.Other(price)'),
      flow('Own', 'Second', 'call Own.Quote(price)'),
    ];
    const { search } = open(tempFolder({ 'App.mpr': 'x' }), { readAppModel: async () => elements });
    const found = (await search('price with discount')).map(({ element }) => element);
    expect(found).toEqual(['Own.Quote', 'Own.Second', 'Own.First']);
  });

  test("an element's embedding text has its sentences, and neither the code between them nor encoded data", () => {
    const text = `microflow Own.Pay()\n  // See ${'eyJhbGci'.repeat(9)}\n  call 'POST' with body, type 'json', 'Card was refused'`;
    const phrases = [`See ${'eyJhbGci'.repeat(9)}`, 'Card was refused'];
    const element = { name: 'Own.Pay', kind: 'microflow', fromMarketplace: false, uses: [] };
    const chunk = { text, startLine: 1, endLine: 3, symbols: [], types: [], parents: [], phrases };
    expect(embeddingTextsOf({ path: 'App.mpr', role: 'source', element }, chunk)).toEqual([
      'pay',
      'pay. See Card was refused post with body type json',
    ]);
  });

  test('follows a saved model, and survives one that cannot be read', async () => {
    const logged = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const root = tempFolder(files);
    const readAppModel = vi.fn(async () => [flow('Own', 'Old', 'needle')]);
    const { workspace, search, skipped } = open(root, { readAppModel });
    expect(await search('needle')).toMatchObject([{ path: 'App.mpr', element: 'Own.Old', kind: 'microflow' }]);
    readAppModel.mockResolvedValue([flow('Own', 'New', 'needle')]);
    writeFiles(root, { 'App.mpr': 'saved' });
    expect(await search('needle')).toMatchObject([{ element: 'Own.New' }]);
    readAppModel.mockRejectedValue(new Error('It is no app.'));
    writeFiles(root, { 'App.mpr': 'damaged' });
    expect((await workspace.search({ query: 'smtp' }, untilDone)).index).toMatchObject({ files: 2, elements: 0 });
    expect(skipped()).toEqual({ 'App.mpr': 'unreadable' });
    logged.mockRestore();
  });
});
