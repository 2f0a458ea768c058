import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { filesWith, saveNote } from '../knowledge/learner.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { cli, cliJson, connect, MODELS } from '../support/product.ts';

const LOGIN = 'postgres://tester:Winter2026x@db.example.com/quokka';

it('a running server masks what it learns, and keeps nothing of what the command line forgets', async () => {
  const env = { MXPERT_HOME: tempFolder(), MXPERT_MODELS: MODELS };
  const server = await connect(env);
  onTestFinished(server.close);
  const entry = { title: 'Xylofant database', content: `The vorpalune data is at ${LOGIN}` };
  expect((await server.call('add_to_knowledge_base', { ...entry, keep_secrets: true })).isError).toBe(true);
  const { text } = await server.call('add_to_knowledge_base', entry);
  expect(text).toContain('Masked secrets in line 1');
  expect(filesWith(env.MXPERT_HOME, /winter2026x/i)).toEqual([]);

  expect((await server.call('query_mendix_knowledge', { topic: 'xylofant vorpalune' })).text).toContain('tester:***@');
  await cliJson(['forget', text.match(/Stored as ([\w-]+)/)[1]], env);
  // The server saves a question a second after it was asked.
  await sleep(1200);
  expect(filesWith(env.MXPERT_HOME, /xylofant|vorpalune/i)).toEqual([]);
  expect((await server.call('query_mendix_knowledge', { topic: 'database login' })).text).not.toContain('Xylofant');
});

it("a team's server updates an edited note, keeps what a correction leaves out, and always masks", async () => {
  const team = await serveHttp({ MXPERT_HOME: tempFolder() });
  onTestFinished(() => team.stop());
  const local = { MXPERT_HOME: tempFolder(), MXPERT_SERVER: team.url };
  const notes = tempFolder({ 'db.md': '---\ntags: [db]\n---\n# Database\n\nThe first wording.' });
  const [{ id }] = (await cliJson(['learn', notes], local)).results;
  saveNote(notes, 'db.md', `# Database\n\nIt is at ${LOGIN}`);
  expect((await cliJson(['learn', notes], local)).results).toMatchObject([
    { id, version: 2, masked: [{ field: 'content', lines: [3] }] },
  ]);
  await cliJson(['learn', '--replaces', id, '--verified'], local);
  expect((await team.request('/export')).body).toMatchObject([
    { content: expect.stringContaining('tester:***@'), tags: ['db'], verified: true },
  ]);
  const body = Buffer.from('{"title": "Café", "content": "Sent in a Windows code page."}', 'latin1');
  const garbled = await fetch(`${team.url}/learn`, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/json' },
  });
  expect([garbled.status, (await garbled.json()).error]).toEqual([400, expect.stringMatching(/not valid UTF-8/)]);
  expect((await cli(['learn', notes, '--keep-secrets'], local)).stderr).toMatch(/always masks/);
});
