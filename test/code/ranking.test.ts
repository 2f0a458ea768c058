import { describe, expect, test, vi } from 'vitest';
import type { ModelElement } from '../../src/code/documents.ts';
import type { Embedder } from '../../src/embedding/embedder.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { needles, open, realEmbedders, untilDone } from './support.ts';

const embedders = await realEmbedders();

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

describe('vectors', () => {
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

  function variant(model: string, before: (texts: string[]) => void = () => {}): Embedder {
    const bulk = embedders.files.openBulk();
    const embed = async (texts: string[]) => {
      before(texts);
      return bulk.embed(texts);
    };
    return {
      model,
      dimensions: embedders.files.dimensions,
      isReady: () => true,
      prepare: async () => {},
      embedQuery: (text) => embedders.files.embedQuery(text),
      openBulk: () => ({ ...bulk, embed }),
      close: () => {},
    };
  }

  test('a chunk that fails is retried, then left to keywords', async () => {
    const logged = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    let failures = 0;
    const failing = variant('failing', (texts) => {
      if (texts.join().includes('oven')) throw new Error(`failure ${++failures}`);
    });
    const { workspace, paths } = open(tempFolder(files), { embedders: { ...embedders, files: failing } });
    expect((await paths('oven'))[0]).toBe('b.ts');
    expect((await paths('automobile vehicle'))[0]).toBe('a.ts');
    expect([failures, workspace.status().vectors.embedded]).toEqual([2, 1]);
    logged.mockRestore();
  });

  test('are made once for a text, and again for another model', async () => {
    const [root, cacheFolder] = [tempFolder(files), tempFolder()];
    const embeddedBy = async (model: string) => {
      const { workspace } = open(root, { cacheFolder, embedders: { ...embedders, files: variant(model) } });
      await workspace.index({ force: true }).done;
      return workspace.vectors?.fill().done;
    };
    expect([await embeddedBy('one'), await embeddedBy('one'), await embeddedBy('two')]).toEqual([2, 0, 2]);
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
    text: () => `microflow ${module}.${name}()\n  ${body}`,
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
    const { search } = open(tempFolder(files), { embedders: models, readModel: async () => elements });
    const found = (await search('where do we send the reset mail')).map(({ element, path }) => element ?? path);
    expect(found.filter((name) => name.includes('Forgot'))).toEqual([
      'Own.ACT_Password_Forgot',
      'Bought.ACT_Password_Forgot',
    ]);
    expect(found.find((name) => name.endsWith('.java'))).toBe('javasource/own/actions/SendResetMail.java');
    expect(found.slice(0, 4)).not.toContain('Own.ACT_Invoice_Total');
    expect((await search('reset mail', 'Own.*')).map(({ element }) => element)[0]).toBe('Own.ACT_Password_Forgot');
  });

  test('follows a saved model, and survives one that cannot be read', async () => {
    const logged = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const root = tempFolder(files);
    const readModel = vi.fn(async () => [flow('Own', 'Old', 'needle')]);
    const { workspace, search, skipped } = open(root, { readModel });
    expect(await search('needle')).toMatchObject([{ path: 'App.mpr', element: 'Own.Old', kind: 'microflow' }]);
    readModel.mockResolvedValue([flow('Own', 'New', 'needle')]);
    writeFiles(root, { 'App.mpr': 'saved' });
    expect(await search('needle')).toMatchObject([{ element: 'Own.New' }]);
    readModel.mockRejectedValue(new Error('It is no app.'));
    writeFiles(root, { 'App.mpr': 'damaged' });
    expect((await workspace.search({ query: 'smtp' }, untilDone)).index).toMatchObject({ files: 2, elements: 0 });
    expect(skipped()).toEqual({ 'App.mpr': 'unreadable' });
    logged.mockRestore();
  });
});
