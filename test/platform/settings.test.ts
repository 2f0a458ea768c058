import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../src/platform/errors.ts';
import { parseJson } from '../../src/platform/json.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { readWorkspaceSettings } from '../../src/platform/workspace-settings.ts';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/product.ts';

const read = (content: string | Uint8Array) => readSettings({ MXPERT_HOME: tempFolder({ 'config.json': content }) });
const readWorkspace = (content: string) =>
  readWorkspaceSettings(tempFolder({ 'mxpert.config.json': content }), { workspaceDefaults: {} });

describe('parseJson', () => {
  it('reads all JSON as JSON.parse does', () => {
    fc.assert(
      fc.property(fc.json(), (text) => void expect(parseJson(text, 'It')).toEqual(JSON.parse(text))),
      { seed: 1 },
    );
    expect(Object.keys(parseJson('{"__proto__": {"a": 1}}', 'It') as object)).toEqual(['__proto__']);
  });

  it('refuses a text that is cut short, and one that is too deep', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.nat(), (value, cut) => {
        const text = JSON.stringify([value], null, 1);
        expect(() => parseJson(text.slice(0, cut % text.length), 'It')).toThrow(UserError);
      }),
      { seed: 1 },
    );
    expect(() => parseJson('['.repeat(100_000), 'It')).toThrow(/limit of 256 levels/);
  });
});

describe('a settings file', () => {
  const commented = '// Team\n{\n "token": "abc", /* ours */\n "server": "https://a.test/", // VPN\n}\n';

  it.each([
    ['comments and a trailing comma', commented],
    ['UTF-16', Buffer.from(`\ufeff${commented.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['an accent of a code page in a comment', Buffer.from(`// café\n${commented}`, 'latin1')],
    ['names in another case', '{"Token": "abc", "mxpert_server": "https://a.test/", "//": "a", "//": "b"}'],
  ])('is read with %s', (_, content) => {
    expect(read(content)).toMatchObject({ token: 'abc', server: 'https://a.test/' });
  });

  it('may hold only a comment', () => {
    expect(read('// nothing yet\n').port).toBe(5050);
  });

  it.each([
    ['{\n"port": 1\n"token": "hunter2"}', /line 3 needs a comma/],
    ["{\n'token': 'hunter2'}", /line 2 .*double quotes/],
    ['{\n"token": “hunter2”}', /line 2 .*straight double quotes/],
    ['{\n"docs": "C:\\Users\\a"}', /line 2 has a single backslash/],
    ['{\n"docs": "C:\\notes"}', /docs in .*line 2, has a control character/],
    ['{\n<<<<<<< HEAD\n"port": 1}', /line 2 is the marker of a merge conflict/],
    ['{"token": "hunter2",\n"token": "b"}', /line 2 has "token" a second time/],
    ['{"token": "hunter2",\n"MXPERT_TOKEN": "b"}', /line 2, is also set as token/],
    ['{"port": 1}\n{"token": "hunter2"}', /line 2 goes on/],
    ['\n["hunter2"]', /line 2, must hold one JSON object/],
    ['{\n"token": ["hunter2"]}', /token in .*line 2, cannot be used/],
    ['{\n"server": "team.example"}', /server in .*line 2, cannot be used/],
    ['{\n"offline": "please"}', /offline in .*line 2, cannot be used/],
    ['{\n"tokn": "hunter2"}', /tokn in .*line 2, is no setting. Write "token"/],
    ['{"env": {\n"MXPERT_TOKEN": "hunter2"}}', /env.MXPERT_TOKEN in .*line 2, is no setting/],
    ['{\n"review": "strict"}', /review in .*line 2, must be an object/],
    ['\0\0\0\0', /line 1 has a NUL character/],
  ])('is refused by its line, without its secret: %j', (content, message) => {
    expect(() => read(content)).toThrow(message);
    expect(() => read(content)).not.toThrow(/hunter2/);
  });

  it('is refused when it is there and cannot be opened', () => {
    const [folder, link] = [tempFolder(), tempFolder()];
    mkdirSync(join(folder, 'config.json'));
    symlinkSync(join(link, 'gone'), join(link, 'config.json'), 'junction');
    for (const home of [folder, link]) expect(() => readSettings({ MXPERT_HOME: home })).toThrow(/cannot be read/);
  });

  it('of a workspace keeps its review gate, or is refused', () => {
    expect(readWorkspace('{"review": {"rules": {"large-flow": "error",},}, // gate\n}')).toEqual({
      review: { rules: { 'large-flow': 'error' } },
    });
    expect(() => readWorkspace('{\n"reveiw": {}}')).toThrow(/line 2, is no setting/);
    expect(() => readWorkspace('{\n"review.rules": {}}')).toThrow(/line 2, is no setting/);
    expect(() => readWorkspace('{\n"review": {"rules": ["large-flow"]}}')).toThrow(/line 2, must have an object/);
  });

  it('name a variable of Smart Coding MCP that has no effect', async () => {
    const old = { SMART_CODING_WORKER_THREADS: '4', SMART_CODING_MAX_RESULTS: '3' };
    const { status, stderr } = await cli(['serve'], { MXPERT_HOME: tempFolder(), ...old });
    expect([status, stderr]).toEqual([0, expect.stringMatching(/No effect.*: SMART_CODING_WORKER_THREADS\.$/m)]);
  });

  it.each(['config.json', 'mxpert.config.json'])('that cannot be read stops a server: %s', async (name) => {
    const folder = tempFolder({ [name]: '{\n"review": {}\n"maxResults": 3}' });
    const { status, stdout, stderr } = await cli(['serve'], { MXPERT_HOME: folder }, folder);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(`${join(folder, name)} is not valid JSON: line 3`);
  });
});
