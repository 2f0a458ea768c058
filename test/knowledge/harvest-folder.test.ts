import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { INDEX_FILE } from '../../src/knowledge/knowledge-base.ts';
import { Database } from '../../src/platform/sqlite.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { commitAll, DOCS, newKnowledge, page, pathsOf, realDocs, realPages } from './support.ts';

const smallTree = () =>
  tempFolder({
    ...page('/refguide/loops/', 'Loops', 'A loop repeats activities.'),
    ...page('/refguide/queues/', 'Queues', 'A queue runs tasks in the background.'),
    ...page('/howto/install/', 'Install', 'Run the installer.'),
    ...page('/howto/unfinished/', 'Unfinished', 'Not yet.', 'draft: true'),
  });

describe('harvesting a folder', () => {
  it('adds, updates and removes pages, and counts them', async () => {
    const { harvest, ask } = newKnowledge();
    const tree = smallTree();
    expect(await harvest(tree)).toMatchObject({ added: 3, updated: 0, skipped: 1, complete: true });
    writeFiles(tree, page('/refguide/loops/', 'Loops', 'A loop can break early.'));
    rmSync(join(tree, DOCS, 'refguide/queues'), { recursive: true });
    expect(await harvest(tree, { dryRun: true })).toMatchObject({ updated: 1, removed: 1 });
    expect(pathsOf((await ask('queue')).results)).toEqual(['/refguide/queues/']);
    expect(await harvest(tree)).toMatchObject({ added: 0, updated: 1, unchanged: 1, removed: 1 });
    expect((await ask('queue')).results).toEqual([]);
    expect((await ask('loop')).results[0].content).toBe('A loop can break early.');
  });

  it('keeps what follows a # in a title or a description', async () => {
    const { harvest, pages } = newKnowledge();
    await harvest(tempFolder({ 'a.md': '---\ntitle: Fix #204817 in C#\ndescription: See #12\n---\nRestart.' }));
    expect(await pages()).toMatchObject([{ title: 'Fix #204817 in C#', description: 'See #12' }]);
  });

  it('writes nothing to the index when nothing has changed', async () => {
    const { harvest, env } = newKnowledge();
    const tree = smallTree();
    await harvest(tree);
    const watcher = new Database(join(env.MXPERT_HOME, 'cache', INDEX_FILE));
    const before = watcher.get('PRAGMA data_version');
    expect(await harvest(tree)).toMatchObject({ unchanged: 3 });
    expect(watcher.get('PRAGMA data_version')).toEqual(before);
  });

  it('removes only within the origin and the sources that it read', async () => {
    const { harvest, pages } = newKnowledge();
    const tree = smallTree();
    await harvest(tree);
    await harvest(tempFolder(page('/refguide/other/', 'Other', 'From elsewhere.')));
    for (const path of ['refguide/queues', 'howto/install']) rmSync(join(tree, DOCS, path), { recursive: true });
    expect(await harvest(tree, { sources: ['refGuide'] })).toMatchObject({ unchanged: 1, removed: 1 });
    expect(pathsOf(await pages())).toEqual(['/howto/install/', '/refguide/loops/', '/refguide/other/']);
  });

  it('keeps what it has when the source is missing, empty, half copied or partly unreadable', async () => {
    const { harvest, pages } = newKnowledge();
    const names = [...Array(50).keys()].map((number) => `note-${number}.md`);
    const notes = tempFolder(Object.fromEntries(names.map((name) => [name, `About ${name}`])));
    await harvest(notes);
    await expect(harvest(join(notes, 'nowhere'))).rejects.toThrow(/does not exist/);
    await expect(harvest(join(notes, names[0]))).rejects.toThrow(/is a file/);

    writeFiles(notes, { [names[0]]: 'x'.repeat(11 * 1024 * 1024) });
    expect(await harvest(notes)).toMatchObject({
      failed: 1,
      removed: 0,
      complete: false,
      problems: [{ what: expect.stringMatching(/10 MB/) }],
    });
    for (const name of names.slice(0, 25)) rmSync(join(notes, name));
    expect(await harvest(notes)).toMatchObject({ removed: 0, kept: 25, complete: false });
    expect(await harvest(notes, { prune: true })).toMatchObject({ removed: 25 });
    for (const name of names.slice(25)) rmSync(join(notes, name));
    await expect(harvest(notes)).rejects.toThrow(/No pages were found/);
    expect(await pages()).toHaveLength(25);
  });

  it('reads notes however they were saved', async () => {
    const note = '---\ntitle: Café “rules”\n---\n\n## Steps\n\nRestart the naïve gateway.\n';
    const { harvest, pages } = newKnowledge();
    const { failed, problems } = await harvest(
      tempFolder({
        'crlf.md': note.replaceAll('\n', '\r\n'),
        'bom.md': `\ufeff${note}`,
        'utf16le.md': Buffer.from(`\ufeff${note}`, 'utf16le'),
        'utf16be.md': Buffer.from(`\ufeff${note}`, 'utf16le').swap16(),
        'utf16-unmarked.MD': Buffer.from(note, 'utf16le'),
        'ansi.markdown': Buffer.from(note.replace('“', '\x93').replace('”', '\x94'), 'latin1'),
      }),
    );
    const read = (await pages()).map(({ title, markdown }) => [title, markdown]);
    expect(read).toEqual(Array(4).fill(['Café “rules”', '## Steps {#steps}\n\nRestart the naïve gateway.']));
    const what = 'It is not valid UTF-8 text. Save it as UTF-8.';
    expect([failed, ...problems]).toEqual([2, { where: 'ansi.markdown', what }, { where: 'utf16-unmarked.MD', what }]);
  });

  it("names a team's notes as what they are", async () => {
    const { harvest, ask } = newKnowledge();
    const notes = tempFolder({
      'ops/our gateway.md': '# The gateway\n\nZorbified tokens expire hourly.',
      'broken.md': '---\ntitle: "Quux\nurl: /team/quux/\n---\nQuuxing needs a restart.',
      'image.md': Buffer.from([0x89, 0x50, ...Array(40).keys()]),
    });
    expect(await harvest(notes)).toMatchObject({ added: 2, failed: 1, problemCount: 2 });
    const url = pathToFileURL(join(notes, 'ops/our gateway.md')).href;
    expect((await ask('zorbified tokens')).results[0]).toMatchObject({
      title: 'The gateway',
      url,
      category: 'notes',
      source: 'harvested notes',
    });
    expect((await ask('quuxing')).results[0]).toMatchObject({ title: 'Quux', source: 'harvested notes' });
  });

  it("does not take a team's own Hugo site for Mendix's", async () => {
    const { harvest, pages } = newKnowledge();
    const files = { [`${DOCS}/deployment/_index.md`]: '---\ntitle: Ours\n---\nSwitch security off.' };
    await harvest(tempFolder(files));
    await harvest(tempFolder({ ...files, 'hugo.toml': 'baseURL = "https://wiki.example/"' }));
    expect((await pages()).map(({ url }) => url)).toEqual([
      expect.stringMatching(/^file:/),
      'https://wiki.example/docs/deployment/',
    ]);
  });

  it('drops the pages of a folder that is gone when told to prune', async () => {
    const { harvest, pages } = newKnowledge();
    const tree = smallTree();
    await harvest(tree);
    rmSync(tree, { recursive: true });
    expect([(await harvest(tree, { prune: true })).removed, await pages()]).toEqual([3, []]);
  });

  it('lets no snippet reach outside the tree', async () => {
    const { harvest, pages } = newKnowledge();
    const folder = tempFolder({
      'private.md': 'Secret',
      [`tree/${DOCS}/a.md`]: 'Text {{% snippet file="../private.md" %}}',
    });
    expect((await harvest(join(folder, 'tree'))).problems[0].what).toMatch(/snippet .* is missing/);
    expect((await pages())[0].markdown).toBe('Text');
  });
});

describe.skipIf(!hasSharedData)('harvesting the real documentation', () => {
  it('finds every published page, with no shortcode left', async () => {
    const { harvest, pages, base } = newKnowledge();
    expect(await harvest(join(realDocs(), '..'))).toMatchObject({ added: 2771, skipped: 6, failed: 0 });
    expect((await pages()).filter(({ markdown }) => /\{\{[%<]/.test(markdown))).toEqual([]);
    expect((await base.status()).mendixVersions).toEqual([7, 8, 9]);
  });

  it('gives the same pages by git as from the folder, from the published branch', async () => {
    const tree = realPages('refguide/runtime', 'refguide8/runtime', 'releasenotes/sdk');
    const [fromFolder, fromGit] = [newKnowledge(), newKnowledge()];
    await fromFolder.harvest(tree);
    writeFiles(tree, { 'static/attachments/large.png': Buffer.alloc(100_000, 1) });
    commitAll(tree, 'production');
    writeFiles(tree, page('/refguide/unreleased/', 'Unreleased', 'Not out yet.'));
    commitAll(tree, 'development');
    const content = async ({ pages }) => (await pages()).map(({ origin: _, ...rest }) => rest);

    await fromGit.harvest(pathToFileURL(tree).href);
    expect(await content(fromGit)).toEqual(await content(fromFolder));
    expect(await fromGit.harvest(`${pathToFileURL(tree)}#development`)).toMatchObject({ added: 1, updated: 0 });
    expect(git(tree, 'status', '--porcelain')).toBe('');
  });
});

describe('harvesting by git', () => {
  it('says why a repository cannot be read, without its password', async () => {
    const { harvest } = newKnowledge();
    await expect(harvest('http://user:hunter2@127.0.0.1:1/notes.git')).rejects.toThrow(
      /^git ls-remote failed(?!.*hunter2)/,
    );
    await expect(harvest('https://example.invalid/notes.git')).rejects.toThrow(/MXPERT_OFFLINE/);
  });

  it('is tried first for the official documentation, and both ways are named when neither works', async () => {
    await expect(newKnowledge().harvest(undefined)).rejects.toThrow(
      /By git: github.com .*\nBy the site: docs.mendix.com /,
    );
  });
});
