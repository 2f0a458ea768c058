import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { setupFor } from '../../src/fronts/setup/clients.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, productEnv } from '../support/product.ts';

const env = { MXPERT_HOME: tempFolder() };
const fileWith = (text) => join(tempFolder({ 'mcp.json': text }), 'mcp.json');

describe('mxpert setup', () => {
  it.each([
    ['claude-code', 'win32', 'C:\\Users\\a\\.claude.json'],
    ['claude-desktop', 'win32', 'C:\\Users\\a\\AppData\\Roaming\\Claude\\claude_desktop_config.json'],
    ['claude-desktop', 'darwin', '/home/a/Library/Application Support/Claude/claude_desktop_config.json'],
    ['vscode', 'win32', 'C:\\Users\\a\\AppData\\Roaming\\Code\\User\\mcp.json'],
    ['vscode', 'linux', '/home/a/.config/Code/User/mcp.json'],
    ['cursor', 'darwin', '/home/a/.cursor/mcp.json'],
  ])('knows the file of %s on %s', (client, platform, file) => {
    const machine = {
      platform,
      home: platform === 'win32' ? 'C:\\Users\\a' : '/home/a',
      env: {},
      node: 'node',
      script: 'mxpert.cjs',
    };
    expect(setupFor(client, machine, [])).toMatchObject({
      file,
      section: client === 'vscode' ? 'servers' : 'mcpServers',
    });
  });

  it('passes on a path with an @ in it, and names the secrets that it leaves out', () => {
    const env = {
      MXPERT_HOME: '/home/jo@corp/mxpert',
      HTTPS_PROXY: 'jo:hunter2@proxy:8080',
      HTTP_PROXY: 'http://jo:hun/ter2@proxy:8080',
      MXPERT_SERVER: 'https://team.example',
      MXPERT_TOKEN: 'hunter3',
    };
    const { entry, leftOut } = setupFor('cursor', { platform: 'linux', home: '/', env, node: 'node', script: 's' }, []);
    expect(entry.env).toEqual({ MXPERT_HOME: env.MXPERT_HOME, MXPERT_SERVER: env.MXPERT_SERVER });
    expect(leftOut).toEqual(['HTTPS_PROXY', 'HTTP_PROXY', 'MXPERT_TOKEN']);
  });

  it('prints a configuration that connects, with the proxy but never its password', async () => {
    const { stdout } = await cli(['setup', 'claude-desktop'], {
      ...env,
      HTTPS_PROXY: 'http://127.0.0.1:1',
      HTTP_PROXY: 'http://a:hunter2@127.0.0.1:1',
    });
    const entry = JSON.parse(stdout).mcpServers.mxpert;
    expect([entry.env.HTTPS_PROXY, stdout.includes('hunter2')]).toEqual(['http://127.0.0.1:1', false]);
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ ...entry, env: productEnv(entry.env) }));
    expect((await client.listTools()).tools.length).toBeGreaterThan(10);
    await client.close();
  });

  it('merges into a file and keeps the rest, comments included', async () => {
    const file = fileWith(
      '// Mine\r\n{\r\n\t"servers": {\r\n\t\t/* keep */ "other": { "command": "x" }, // too\r\n\t\t"mxpert": { "command": "old", "env": { "MXPERT_TOKEN": "t" } },\r\n\t},\r\n}\r\n',
    );
    await cli(['setup', 'VS Code', '--write', '--file', file], env);
    const once = readFileSync(file, 'utf8');
    expect(once).toMatch(/^\/\/ Mine\r\n.*\/\* keep \*\/ "other": \{ "command": "x" \}, \/\/ too\r\n/s);
    expect(parse(once).servers.mxpert).toMatchObject({ command: process.execPath, env: { MXPERT_TOKEN: 't', ...env } });
    await cli(['setup', 'vscode', '--write', '--file', file], env);
    expect(readFileSync(file, 'utf8')).toBe(once);
  });

  it("creates the user's file when there is none", async () => {
    const home = tempFolder();
    await cli(['setup', 'cursor', '--write'], { ...env, HOME: home, USERPROFILE: home });
    expect(JSON.parse(readFileSync(join(home, '.cursor', 'mcp.json'), 'utf8')).mcpServers.mxpert.args).toContain(
      '--workspace',
    );
  });

  it.each(['{\n"mcpServers": {', '[]', '{"mcpServers": 1}'])('leaves %j as it is', async (text) => {
    const file = fileWith(text);
    expect(await cli(['setup', 'cursor', '--write', '--file', file], env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('was left as it is'),
    });
    expect(readFileSync(file, 'utf8')).toBe(text);
  });
});
