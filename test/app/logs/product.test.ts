import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../../src/platform/paths.ts';
import { tempFolder } from '../../support/folders.ts';
import { serveHttp } from '../../support/http.ts';
import { cli, cliJson, connect, startCli } from '../../support/product.ts';

const SHOP = ['--workspace', packageFile('examples', 'shop')];
const LOG = readFileSync(packageFile('examples', 'shop.log'), 'utf8');
const FRAMES = [
  { element: 'Shop.SUB_Shipment_Book', line: 2, text: '$Label = call java Shop.MakeLabel(Order = $Order)' },
  { element: 'Shop.ACT_Order_Ship', text: 'call Shop.SUB_Shipment_Book(Order = $Order)' },
  { file: 'javasource/shop/actions/MakeLabel.java', line: 20 },
];
const failing = (message: string) => `a.b.CoreException: ${message}\n\tat Shop.ACT_Order_Ship (End : '')`;

function isStoredIn(home: string, word: string) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.some((file) => readFileSync(join(file.parentPath, file.name)).includes(word));
}

test('the command reads a file in UTF-16, and stdin', async () => {
  const env = { MXPERT_HOME: tempFolder() };
  const folder = tempFolder({ 'app.log': Buffer.from(`\uFEFF${LOG.replaceAll('\n', '\r\n')}`, 'utf16le') });
  const fromFile = await cliJson(['explain', join(folder, 'app.log'), ...SHOP], env);
  expect(fromFile).toMatchObject({ frames: FRAMES, knowledge: { answerQuality: expect.any(String) } });
  expect(fromFile.elements).toEqual(expect.arrayContaining(['Shop.MakeLabel', 'Shop.ACT_Order_Ship']));
  expect(fromFile.findings.map(({ rule }) => rule)).toContain('commit-in-loop');
  for (const { element } of fromFile.findings) expect(fromFile.elements).toContain(element);

  const { child, finished } = startCli(['explain', '-', '--json', ...SHOP], env);
  child.stdin.end(LOG);
  expect(JSON.parse((await finished).stdout)).toEqual(fromFile);
});

test.each([
  ['large.log', Buffer.alloc(10 * 1024 * 1024 + 1, 'a'), 'limit of 10 MB'],
  ['empty.log', '\n', 'is empty'],
  ['unmarked.log', Buffer.from(LOG, 'utf16le'), 'UTF-16 without'],
])('the command refuses %s', async (name, content, reason) => {
  const refusal = await cli(['explain', join(tempFolder({ [name]: content }), name)], { MXPERT_HOME: tempFolder() });
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
});

test('REST takes 200 KB without a workspace, refuses more, and reads no file', async () => {
  const server = await serveHttp({ MXPERT_HOME: tempFolder() });
  try {
    const times = Math.floor((200 * 1024) / Buffer.byteLength(LOG));
    expect(await server.request('/explain', { text: LOG.repeat(times) })).toMatchObject({
      status: 200,
      body: { errors: [{ count: times }], frames: [{ element: 'Shop.SUB_Shipment_Book' }, {}, { line: 20 }] },
    });
    expect((await server.request('/explain', { text: LOG.repeat(times + 1) })).status).toBe(413);
    expect((await server.request('/explain', { file: packageFile('examples', 'shop.log') })).status).toBe(400);
  } finally {
    await server.stop();
  }
});

test("an assistant gets the team's note and long logs in pages, and nothing of a log is kept", async () => {
  const env = { MXPERT_HOME: tempFolder() };
  const note =
    '# The carrier refuses the label\n\nWhen the log says "Label printer quota exceeded", raise the quota of the label printer.';
  await cliJson(['learn', join(tempFolder({ 'note.md': note }), 'note.md')], env);
  const server = await connect(env, SHOP);
  try {
    const known = await server.call('explain_error', { text: failing('Label printer quota exceeded') });
    expect(known.text).toContain('raise the quota');

    const text = failing('Zorblax quuxed the wibblefrotz of Müllerstraße');
    expect((await server.call('explain_error', { text })).text).not.toContain('in English');
    const asked = await server.call('query_mendix_knowledge', { topic: text });
    expect(asked.text).toContain('explain_error');
    expect(asked.text).not.toContain('in English');
    expect((await server.call('query_mendix_knowledge', { topic: LOG.repeat(9) })).text).toContain('explain_error');

    const long = Array.from({ length: 40 }, (_, n) => LOG.replaceAll('NullPointer', `Kind${n}`)).join('');
    const first = await server.call('explain_error', { text: long });
    expect(Buffer.byteLength(first.text)).toBeLessThanOrEqual(8000);
    expect(first.text).toContain('40 distinct errors');
    const cursor = first.text.match(/cursor: "(\d+)"/)?.[1];
    expect((await server.call('explain_error', { text: long, cursor })).text).toMatch(/## Error [3-9]/);
    await server.call('query_mendix_knowledge', { topic: 'How do I frobnicate a page?' });
  } finally {
    await server.close();
  }
  await expect.poll(() => isStoredIn(env.MXPERT_HOME, 'frobnicate')).toBe(true);
  expect(isStoredIn(env.MXPERT_HOME, 'wibblefrotz')).toBe(false);
});
