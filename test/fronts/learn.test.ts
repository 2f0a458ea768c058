import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { BIN, cli, cliJson, connect, productEnv, startCli } from '../support/product.ts';
import { hasSharedData, unpacked } from '../support/shared-data.ts';

const newHome = () => ({ MXPERT_HOME: tempFolder() });
const entry = (name) => ({
  title: `Lesson ${name}`,
  content: `The marker of this lesson is mark${name}x, and nothing else has it.`,
});
const fileWith = (name, text) => join(tempFolder({ [name]: text }), name);

describe('mxpert learn', () => {
  it('reads an export back with nothing lost, as PowerShell saves it too', async () => {
    const [from, to] = [newHome(), newHome()];
    const { id } = await cliJson(
      ['learn', '--title', 'Café 👩‍💻 \u0085', '--content', 'The first wording of it.', '--tags', 'a,b', '--verified'],
      from,
    );
    await cliJson(
      [
        'learn',
        fileWith('a.json', JSON.stringify({ ...entry(1), source: 'wiki', mendixVersion: 10 })),
        '--replaces',
        id,
      ],
      from,
    );
    await cliJson(['ask', 'lesson mark1x'], from);
    const saved = Buffer.from(`\ufeff${(await cli(['export'], from)).stdout.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await cliJson(['learn', fileWith('export.json', saved)], to)).toMatchObject({
      success: true,
      results: [{ id }],
    });
    const exported = await cliJson(['export'], to);
    expect(exported).toEqual(await cliJson(['export'], from));
    expect(exported).toMatchObject([
      {
        mendix_version: '10',
        usage_count: 1,
        history: [{ title: 'Café 👩‍💻 \u0085', tags: ['a', 'b'], verified: true }],
      },
    ]);
  });

  it('reads a folder, and names what it refused and skipped', async () => {
    const env = newHome();
    const folder = tempFolder({
      'a.md':
        '---\ntitle: From front matter\ntags: [x, y]\nmendix_version: 9.10\n---\n\n## Steps\n\nRestart the gateway.\n',
      'deep/b.md': '# From a heading\n\nClear the <cache> folder.\n',
      'c.json': JSON.stringify([entry(1), { title: 'No content' }]),
      'd.json': '{"title": ',
      'e.png': 'picture',
    });
    const { status, stdout } = await cli(['learn', folder], env);
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(
        /^Stored 3 entries; 0 already known, 2 refused.*d\.json is not valid JSON.*c\.json, entry 2: content is required.*Skipped .*e\.png/s,
      ),
    ]);
    expect(await cliJson(['export'], env)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          title: 'From front matter',
          content: '## Steps\n\nRestart the gateway.',
          tags: ['x', 'y'],
          mendix_version: '9.10',
        }),
        expect.objectContaining({ title: 'From a heading', content: 'Clear the <cache> folder.' }),
      ]),
    );
  });

  it('reads stdin, and fails when nothing could be stored', async () => {
    const { child, finished } = startCli(['learn', '-', '--json'], newHome());
    child.stdin.end('# Piped\n\nThis came through a pipe.');
    expect(JSON.parse((await finished).stdout)).toMatchObject({ success: true, title: 'Piped' });
    expect((await cli(['learn', fileWith('bad.json', '[{"title": "Alone"}]')], newHome())).status).toBe(2);
    expect((await cli(['learn', fileWith('deep.json', '['.repeat(100_000))], newHome())).stderr).toMatch(
      /limit of 256 levels/,
    );
  });

  it.skipIf(!hasSharedData)("reads every text in Mendix Expert's knowledge files", async () => {
    const env = newHome();
    const folder = join(unpacked('legacy-knowledge', 'knowledge.tar.xz'), 'knowledge');
    const { errors, skipped } = await cliJson(['learn', folder], env);
    expect([errors, skipped]).toEqual([
      [],
      [{ file: join(folder, 'harvest-state.json'), reason: expect.stringMatching(/not knowledge/) }],
    ]);
    const learned = (await cliJson(['export'], env)).flatMap((stored) => Object.values(stored)).join('\n');
    const textsIn = (value) =>
      typeof value === 'object' && value
        ? Object.entries(value).flatMap(([key, part]) => (/^(_?metadata|headings|id)$/.test(key) ? [] : textsIn(part)))
        : [value];
    for (const name of readdirSync(folder).filter((file) => file !== 'harvest-state.json')) {
      const {
        description: _,
        official_docs: __,
        topic: ___,
        ...file
      } = JSON.parse(readFileSync(join(folder, name), 'utf8'));
      expect(
        textsIn(file).filter((text) => typeof text === 'string' && text.length > 30 && !learned.includes(text)),
      ).toEqual([]);
    }
    expect((await cliJson(['learn', folder], env)).results.every(({ duplicate }) => duplicate)).toBe(true);
  });
});

describe('what was acknowledged', () => {
  it('is all there after four processes have learned 250 entries each while others search', async () => {
    const env = newHome();
    const [reader, ...writers] = await Promise.all([0, 1, 2, 3, 4].map(() => connect(env)));
    const failures = [];
    await Promise.all(
      writers.map(async (writer, number) => {
        for (let at = number * 250; at < (number + 1) * 250; at++) {
          const { text, isError } = await writer.call('add_to_knowledge_base', entry(at));
          const found =
            at % 10 === 0
              ? (await reader.call('query_mendix_knowledge', { topic: `mark${at}x` })).text
              : `Lesson ${at}\n`;
          if (isError || !found.includes(`Lesson ${at}\n`)) failures.push(text, found);
        }
      }),
    );
    await Promise.all([reader, ...writers].map(({ close }) => close()));
    expect([failures, (await cliJson(['export'], env)).length, (await cliJson(['status'], env)).learned]).toEqual([
      [],
      1000,
      1000,
    ]);
  });

  it('is all there after fifty rounds of kill -9 during writes', { timeout: 300_000 }, async () => {
    const env = newHome();
    const acknowledged = [];
    for (let round = 0; round < 50; round++) {
      const server = await serveHttp(env);
      const write = async (writer) => {
        for (let at = 0; ; at++) {
          acknowledged.push((await server.request('/learn', entry(`${round}w${writer}n${at}`))).body.id);
          if (writer === 0 && at === 0) setTimeout(() => server.stop('SIGKILL'), round);
        }
      };
      await Promise.allSettled([0, 1, 2].map(write));
    }
    const stored = new Set((await cliJson(['export'], env)).map(({ id }) => id));
    expect(acknowledged.filter((id) => !stored.has(id))).toEqual([]);
    expect([acknowledged.length >= 50, (await cliJson(['status'], env)).learned]).toEqual([true, stored.size]);
  });

  it.skipIf(process.platform === 'win32')('is nothing when the disk takes no more', async () => {
    const env = newHome();
    await cliJson(['learn', '--title', 'Before', '--content', 'Stored while there was room.'], env);
    const large = fileWith('large.md', `# Large\n\n${'many words here\n'.repeat(10_000)}`);
    // A limit on file size fails a write as a full disk does.
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', 'trap "" XFSZ; ulimit -f 100; exec "$@"', 'sh', process.execPath, BIN, 'learn', large],
      { env: productEnv(env), encoding: 'utf8' },
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(/knowledge\.db cannot be used.*disk has room/)]);
    expect(await cliJson(['export'], env)).toMatchObject([{ title: 'Before' }]);
  });

  it('is in the one file of the store once a command has ended', async () => {
    const env = newHome();
    await cliJson(['learn', '--title', 'Kept', '--content', 'A copy of the file is a backup.'], env);
    const copy = tempFolder({ 'knowledge.db': readFileSync(join(env.MXPERT_HOME, 'knowledge.db')) });
    expect(await cliJson(['export'], { MXPERT_HOME: copy })).toMatchObject([{ title: 'Kept' }]);
  });

  it('is nothing when the home folder cannot be written', async () => {
    const { status, stderr } = await cli(['learn', '--title', 'A', '--content', 'Nowhere to put this.'], {
      MXPERT_HOME: join(fileWith('file', ''), 'home'),
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/folder can be written/)]);
  });
});
