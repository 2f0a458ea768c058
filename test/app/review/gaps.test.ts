import { readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'bson';
import { describe, expect, it } from 'vitest';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { cli } from '../../support/product.ts';
import { object, shop, unitFile, writeApp } from '../build-app.ts';
import { commit, overOrders } from './kit.ts';

const env = { MXPERT_HOME: tempFolder() };
const THEME = { 'theme/web/main.scss': '@import "custom-variables";', 'theme/web/custom-variables.scss': '' };

function writeV2(documents = [overOrders('ACT_Run', [commit('Each')])]) {
  const folder = tempFolder(THEME);
  const bytes = serialize(object('Security$ProjectSecurity', { SecurityLevel: 'CheckNothing' }));
  const security = { id: 'security', container: 'root', containment: 'ProjectDocuments', bytes };
  writeApp(folder, [...shop(documents), security], { format: 'v2' });
  return folder;
}

function withSecurityCutShort(documents?: Parameters<typeof writeV2>[0]) {
  const folder = writeV2(documents);
  truncateSync(unitFile(folder, 'security'), 20);
  return folder;
}

describe('a partly read app', () => {
  it('does not pass when its only error is in the unit that was lost', async () => {
    expect((await cli(['review'], env, writeV2([]))).status).toBe(1);
    const folder = withSecurityCutShort([]);
    const { status, stdout, stderr } = await cli(['review'], env, folder);
    expect(status).toBe(2);
    expect(stdout).toMatch(/could not be read[\s\S]*No score.*No findings in what could be read/);
    expect(stdout).not.toContain('100');
    expect(stderr).toContain('--accept-gaps');
    expect((await cli(['review', '--accept-gaps'], env, folder)).status).toBe(0);
  });

  it('has no score when all its unit files are gone', async () => {
    const folder = writeV2();
    for (const name of readdirSync(join(folder, 'mprcontents')))
      rmSync(join(folder, 'mprcontents', name), { recursive: true });
    const { status, stdout } = await cli(['review', '--json'], env, folder);
    expect(status).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject({ complete: false, score: null });
    expect(JSON.parse(stdout).categoryScores).toEqual({});
  });

  it('still has its findings printed, in every format', async () => {
    const run = (...args: string[]) => cli(['review', ...args], env, withSecurityCutShort());
    const [text, html, sarif] = await Promise.all([run(), run('--format', 'html'), run('--format', 'sarif')]);
    for (const { status, stdout } of [text, html, sarif]) {
      expect(status).toBe(2);
      expect(stdout).toContain('Shop.ACT_Run');
    }
    expect(html.stdout).toMatch(/no score[\s\S]*This review is incomplete[\s\S]*<dl><\/dl>/);
    const [{ invocations, properties }] = JSON.parse(sarif.stdout).runs;
    expect(properties).toEqual({ complete: false, score: null, categoryScores: {} });
    expect(invocations[0].executionSuccessful).toBe(false);
    expect(invocations[0].toolExecutionNotifications[0].level).toBe('error');

    const accepted = await run('--format', 'sarif', '--accept-gaps');
    expect(accepted.status).toBe(0);
    expect(JSON.parse(accepted.stdout).runs[0]).toMatchObject({
      invocations: [{ executionSuccessful: true }],
      properties: { score: null },
    });
  });

  it('replaces a baseline only when the gaps are accepted', async () => {
    const folder = withSecurityCutShort();
    writeFiles(folder, { 'b.json': 'as it was' });
    expect(await cli(['review', '--write-baseline', 'b.json'], env, folder)).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('Shop.ACT_Run'),
      stderr: expect.stringContaining('no baseline was written'),
    });
    expect(readFileSync(join(folder, 'b.json'), 'utf8')).toBe('as it was');
    expect((await cli(['review', '--write-baseline', 'b.json', '--accept-gaps'], env, folder)).status).toBe(0);
    expect((await cli(['review', '--baseline', 'b.json'], env, folder)).status).toBe(2);
  });

  it.each([
    [['app'], /Shop/],
    [['usages', 'Shop.ACT_Run'], /ACT_Run/],
    [['diff', './App.mpr'], /No changes in what could be read/],
    [['theme'], /not graded/],
  ])('is described by %j with a warning, and no claim about the whole', async (args, says) => {
    const { status, stdout } = await cli(args, env, withSecurityCutShort());
    expect(status).toBe(0);
    expect(stdout).toContain('could not be read');
    expect(stdout).toMatch(says);
  });
});

it('a protected module and a bundled script are named, and fail nothing', async () => {
  const folder = writeV2();
  writeFiles(folder, { 'modules/Pdf.mxmodule': '', 'javascriptsource/shop/actions/lib.js': ' '.repeat(1_100_000) });
  const { status, stdout } = await cli(['review', '--json'], env, folder);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ complete: true, score: expect.any(Number), incomplete: [{}, {}] });
});
