import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../../src/platform/paths.ts';
import { hasBrowser, launchBrowser } from '../../support/browser.ts';
import { tempFolder } from '../../support/folders.ts';
import { cli, connect } from '../../support/product.ts';
import { call, commit, flow, loop, overOrders, type Spec, writeShop } from './kit.ts';

const env = { MXPERT_HOME: tempFolder() };
const run = (folder: string, ...args: string[]) => cli(['review', ...args], env, folder);
const HOSTILE = '<img src=x onerror=alert(1)></td></svg><script>alert(2)</script>';
const broken: Spec = {
  documents: [
    flow('ACT_Run', [loop([commit('Each')]), call('Shop.Gone'), call('Other.Back')], { Url: 'run' }),
    flow(HOSTILE, [loop([commit(HOSTILE)])]),
  ],
  other: [flow('Back', [call('Shop.ACT_Run')])],
};

describe('mxpert review', () => {
  it('ends with 1 for an error, 0 without, and 2 when it cannot be done, and writes nothing', async () => {
    const folder = writeShop(broken);
    const [all, one, wrong] = await Promise.all([
      run(folder, '--json'),
      run(folder, '--rule', 'commit-in-loop'),
      run(folder, '--output', 'a.txt'),
    ]);
    expect([all.status, one.status, wrong.status]).toEqual([1, 0, 2]);
    expect(JSON.parse(all.stdout).findings[0]).toMatchObject({
      rule: 'broken-reference',
      severity: 'error',
      element: 'Shop.ACT_Run',
      practice: 'practice:repair-broken-references',
      url: 'https://docs.mendix.com/refguide/consistency-errors/',
    });
    expect(one.stdout).toContain('- warning, Shop.ACT_Run: `commit $Each`');
    expect(wrong.stderr).toContain('--format sarif');
    expect(readdirSync(folder)).toEqual(['App.mpr']);
  });

  it('lists live code first, like findings on one line, and unused elements under their root', async () => {
    const documents = [
      flow('ACT_Dead', [loop([commit('Each')]), call('Shop.SUB_Dead')]),
      flow('SUB_Dead', [call('Shop.SUB_Deeper')]),
      flow('SUB_Deeper', [commit('A')]),
      flow('ACT_Live', [loop([commit('Each'), commit('Each'), commit('Other')])], { Url: 'live' }),
    ];
    const { stdout } = await run(writeShop({ documents, entities: [] }), '--cursor', '0');
    expect(stdout).toContain(
      '- warning, Shop.ACT_Live: Each of `commit $Each` (2 times), `commit $Other` commits inside the loop over $Orders.\n' +
        '- warning, Shop.ACT_Dead (unused): `commit $Each` commits',
    );
    expect(stdout).toMatch(/- info, Shop.ACT_Dead: Nothing .*\n {2}- Unused with it: Shop.SUB_Dead, Shop.SUB_Deeper\n/);
  });

  it('fails only on findings that the baseline does not hold', async () => {
    const folder = writeShop({
      ...broken,
      files: { 'mxpert.config.json': '{"review": {"baseline": "ci/accepted.json"}}' },
    });
    expect((await run(folder, '--write-baseline', 'ci/accepted.json')).status).toBe(0);
    expect(await run(folder)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/No new findings[\s\S]*in the baseline/),
    });
    writeShop({ ...broken, other: [flow('Back', [call('Shop.ACT_Run'), call('Other.Lost')])] }, folder);
    const { status, stdout } = await run(folder, '--json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout).findings).toMatchObject([{ rule: 'broken-reference', element: 'Other.Back' }]);
  });

  it('excludes a module in any case of its name, and names one that the app lacks', async () => {
    const files = { 'mxpert.config.json': '{"review": {"excludeModules": ["other", "Shoop"]}}' };
    const { skippedModules, settingsFaults } = JSON.parse((await run(writeShop({ files }), '--json')).stdout);
    expect(skippedModules).toEqual(['Other']);
    expect(settingsFaults).toEqual([expect.stringMatching(/"Shoop", which is no module.*Shop/)]);
  });

  it.each([
    '{"rules": {"commit-in-lop": "error"}}',
    '{"rules": {"commit-in-loop": "eror"}}',
    '{"includeMarketplace": "yes"}',
    '{"rule": {"commit-in-loop": "error"}}',
  ])('does not pass with the settings %s, which may have been meant to fail it', async (review) => {
    const folder = writeShop({ files: { 'mxpert.config.json': `{"review": ${review}}` } });
    expect(await run(folder)).toMatchObject({ status: 2, stdout: expect.stringContaining('Ignored in the settings') });
  });

  it('writes SARIF that passes the official schema', async () => {
    const schema = JSON.parse(
      readFileSync(packageFile('node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'), 'utf8'),
    );
    const ajv = new Ajv({ strict: false, unicodeRegExp: false });
    formats.default(ajv);
    // Ajv reads a later draft than the schema's, which differs in nothing that it uses but these two keys.
    const validate = ajv.compile({ ...schema, $schema: undefined, id: undefined });
    const root = tempFolder();
    writeShop({ ...broken, documents: [...(broken.documents ?? []), new Uint8Array(9)] }, join(root, 'My App'));
    const sarif = JSON.parse((await run(root, '--format', 'sarif')).stdout);
    expect([validate(sarif), validate.errors]).toEqual([true, null]);
    expect(validate({ ...sarif, runs: [{ results: [] }] })).toBe(false);
    const [{ results, tool, invocations }] = sarif.runs;
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('My%20App/App.mpr');
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
    expect(invocations[0].toolExecutionNotifications).toHaveLength(4);
  });

  it.skipIf(!hasBrowser)('writes one HTML page that loads nothing, in which names stay text', async () => {
    const folder = writeShop({ ...broken, otherName: HOSTILE });
    await run(folder, '--output', 'report.html');
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      const requests: string[] = [];
      page.on('request', (request) => requests.push(request.url()));
      await page.goto(pathToFileURL(join(folder, 'report.html')).href);
      expect(await page.locator('img, script').count()).toBe(0);
      expect(await page.locator('td').allTextContents()).toContain(`Shop.${HOSTILE} microflow`);
      expect(
        await page.locator('svg .module').evaluateAll((all) => all.map((each) => each.getAttribute('data-name'))),
      ).toEqual([HOSTILE, 'Shop']);
      expect(await page.locator('svg .edge').count()).toBe(1);
      expect(requests).toHaveLength(1);
    } finally {
      await browser.close();
    }
  });
});

describe('review_project', () => {
  it('sums up within the budget, pages through the findings, and takes no file names', async () => {
    const documents = Array.from({ length: 200 }, (_, index) => overOrders(`Flow${index}`, [commit('Each')]));
    const server = await connect(env, ['--workspace', writeShop({ documents })]);
    try {
      const { text } = await server.call('review_project');
      expect(text).toMatch(
        /\| performance \| \d+ \| 0 \| 200 \| 0 \|[\s\S]*commit-in-loop\*\* in Shop.Flow0 \(unused\) \(and 199 more\)/,
      );
      const pages: string[] = [];
      for (
        let cursor: string | undefined = '0';
        cursor;
        cursor = pages.at(-1)?.match(/more characters: .*cursor\W+(\d+)/)?.[1]
      ) {
        pages.push((await server.call('review_project', { rule: 'commit-in-loop', cursor })).text);
      }
      expect(new Set(pages.join().match(/Shop\.Flow\d+/g)).size).toBe(200);
      expect(Math.max(...[text, ...pages].map((page) => Buffer.byteLength(page)))).toBeLessThanOrEqual(8000);
      expect((await server.call('review_project', { write_baseline: 'a.json' })).isError).toBe(true);
    } finally {
      await server.close();
    }
  });
});
