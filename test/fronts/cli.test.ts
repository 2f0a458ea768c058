import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { operations } from '../../src/operations/index.ts';
import { packageFile } from '../../src/platform/paths.ts';
import { Database } from '../../src/platform/sqlite.ts';
import { page, realDocs } from '../knowledge/support.ts';
import { tempFolder } from '../support/folders.ts';
import { closedAddress, listen } from '../support/loopback.ts';
import { hasModel } from '../support/model.ts';
import { cli, cliJson, MODELS, startCli } from '../support/product.ts';
import { hasSharedData } from '../support/shared-data.ts';

const newHome = (files = {}) => ({ MXPERT_HOME: tempFolder(files) });
const notes = tempFolder(page('/refguide/zorb/', 'Zorbs', 'A zorb rolls downhill \x1b[2J.'));
const firstTitle = async (env) => (await cliJson(['ask', 'zorb', 'downhill'], env)).results[0].title;

describe('the command line', () => {
  it('answers on a new home folder, with the quality first', async () => {
    const { status, stdout } = await cli(['ask', 'Why avoid commits inside a loop?'], newHome());
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^\*\*Answer quality: (good|strong)\.\*\*.*## 1\. Commit a list once.*\n> Do not commit inside a loop/s,
    );
  });

  it.each([
    [['ask'], /TOPIC is required/],
    [['ask', '  '], /It is empty/],
    [['ask', 'x'.repeat(4001)], /limit of 4,000 characters/],
    [['ask', 'loops', '--limit', 'many'], /--limit: .*expected number/],
    [['ask', 'loops', '--mendix-version', 'newest!'], /--mendix-version: Give a Mendix version/],
    [['ask', 'loops', '--detail', 'x'], /Unknown option '--detail'/],
    [['harvest', '--sources', 'blogs'], /--sources: .*releaseNotes/],
    [['harvets'], /Did you mean harvest/],
    [['status', '--workspace', 'nowhere'], /workspace nowhere does not exist/],
  ])('refuses bad arguments with status 2, as JSON too (%#)', async (args, message) => {
    const { status, stdout, stderr } = await cli([...args, '--json'], newHome());
    expect([status, stderr, JSON.parse(stdout)]).toEqual([
      2,
      expect.stringMatching(message),
      { error: expect.stringMatching(message) },
    ]);
  });

  it('shows an example in the help of every command', async () => {
    for (const { command } of operations)
      expect((await cli([command, '--help'], newHome())).stdout).toContain(`Example:\n  mxpert ${command}`);
  });

  it('harvests with no model, says so, and keeps control characters off the terminal', async () => {
    const env = { ...newHome(), MXPERT_DOCS: notes };
    expect(await cli(['harvest'], env)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/1 added.*\nKeywords only: .*MXPERT_OFFLINE/),
    });
    expect((await cli(['ask', 'zorb'], env)).stdout).toContain('A zorb rolls downhill \uFFFD[2J.');
  });

  it('takes settings from the home folder, and warns of bad ones', async () => {
    const config = `\ufeff${JSON.stringify({ docs: notes, keywordWeight: 'heavy', vectorWieght: 1 })}`;
    const { status, stdout, stderr } = await cli(['harvest', '--no-vectors'], newHome({ 'config.json': config }));
    expect([status, stdout]).toEqual([0, expect.stringContaining('1 added')]);
    expect(stderr).toMatch(/Did you mean vectorWeight.*keywordWeight in .* cannot be "heavy"/s);
  });
});

describe('mxpert status', () => {
  it.each([
    [
      'a bad proxy',
      async () => ({ HTTPS_PROXY: 'socks5://127.0.0.1:1' }),
      /HTTPS_PROXY is not the address.*http:\/\/HOST:PORT/,
    ],
    [
      'a missing certificate file',
      async () => ({ NODE_EXTRA_CA_CERTS: 'nowhere.pem' }),
      /nowhere\.pem, which does not exist/,
    ],
    [
      'a hub that is down',
      async () => ({ MXPERT_OFFLINE: '0', HF_ENDPOINT: await closedAddress() }),
      /127.0.0.1:\d+ cannot be reached: it refused.*server is running/,
    ],
    [
      'a blocked hub',
      async () => ({ MXPERT_OFFLINE: '0', HF_ENDPOINT: (await listen((_, response) => response.end('<html>'))).url }),
      /HTML page.*HF_ENDPOINT/,
    ],
  ])('names %s, and the fix', async (_, variables, message) => {
    expect((await cli(['status'], { ...newHome(), ...(await variables()) })).stdout).toMatch(message);
  });
});

describe('the home folder', () => {
  it('can be opened new by four processes at once', async () => {
    const env = newHome();
    const harvest = ['harvest', '--from', notes, '--no-vectors'];
    const [first, second, answer] = await Promise.all(
      [harvest, harvest, ['ask', 'commit in a loop'], ['status']].map((args) => cliJson(args, env)),
    );
    expect([first.added + second.added, answer.resultCount, await firstTitle(env)]).toEqual([1, 5, 'Zorbs']);
  });

  it.skipIf(!hasModel).each([
    ['overwritten', (bytes) => bytes.fill(7)],
    ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
    ['damaged in the middle', (bytes) => bytes.fill(7, 40_000, bytes.length - 20_000)],
  ])('has its cache rebuilt when that is %s', async (_, damage) => {
    const env = { ...newHome(), MXPERT_MODELS: MODELS };
    await cliJson(['harvest', '--from', notes], env);
    const cache = join(env.MXPERT_HOME, 'cache');
    for (const path of readdirSync(cache)
      .filter((name) => name.endsWith('.db'))
      .map((name) => join(cache, name))) {
      const database = new Database(path);
      database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      database.close();
      writeFileSync(path, damage(readFileSync(path)));
    }
    expect(await cliJson(['ask', 'zorb'], env)).toMatchObject({
      vectorSearchUsed: true,
      results: expect.arrayContaining([expect.objectContaining({ title: 'Zorbs' })]),
    });
  });

  it('has a damaged or newer store refused by name and left alone', async () => {
    const damaged = newHome({ 'knowledge.db': 'not a database, but precious'.repeat(99) });
    expect(await cli(['ask', 'loops'], damaged)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/knowledge\.db cannot be used.*left as it is/),
    });
    expect(readFileSync(join(damaged.MXPERT_HOME, 'knowledge.db'), 'utf8')).toMatch(/^not a database/);
    const newer = newHome();
    new Database(join(newer.MXPERT_HOME, 'knowledge.db')).exec('PRAGMA user_version = 99');
    expect(await cli(['ask', 'loops'], newer)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/format 99.*Upgrade mxpert/),
    });
  });

  it.skipIf(!hasSharedData || !hasModel)(
    'still answers after kill -9 at each step of a harvest, and the next one finishes',
    async () => {
      const env = { ...newHome(), MXPERT_MODELS: MODELS };
      await cliJson(['harvest', '--from', notes, '--no-vectors'], env);
      const harvest = ['harvest', '--from', realDocs(), '--sources', 'refGuide'];
      for (const step of ['Reading pages', 'Indexing pages', 'Embedding passages']) {
        const { child, output, finished } = startCli(harvest, env);
        await vi.waitUntil(() => output.stderr.includes(step) || output.stderr.includes('Embedding'), {
          timeout: 60_000,
          interval: 20,
        });
        await new Promise((resolve) => setTimeout(resolve, 150));
        child.kill('SIGKILL');
        await finished;
        expect(await firstTitle(env)).toBe('Zorbs');
      }
      const report = await cliJson([...harvest, '--no-vectors'], env);
      expect([report.unchanged, (await cliJson(['status'], env)).pages]).toEqual([1307, 1308]);
    },
  );
});

it('an install that built nothing is an error, with the fix', () => {
  const clone = tempFolder({
    'bin/mxpert.cjs': readFileSync(packageFile('bin', 'mxpert.cjs')),
    'scripts/build.js': '',
  });
  const versionIn = (folder) =>
    spawnSync(process.execPath, [join(folder, 'bin', 'mxpert.cjs'), '--version'], { encoding: 'utf8' });
  expect(versionIn(clone)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`npm run prepare\` in ${clone}`),
  });
  expect(versionIn(packageFile()).status).toBe(0);
});
