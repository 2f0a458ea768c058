import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { setupFor } from '../../src/fronts/setup/clients.ts';
import { withEntry } from '../../src/fronts/setup/formats.ts';
import { operations } from '../../src/operations/index.ts';
import { tempFolder } from '../support/folders.ts';
import { BIN, cli, cliJson, productEnv } from '../support/product.ts';

const env = { MXPERT_HOME: tempFolder() };
const PACKAGED = 'Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude';
const DESKTOP = 'claude_desktop_config.json';
const fileWith = (text) => join(tempFolder({ 'mcp.json': text }), 'mcp.json');

describe('mxpert setup', () => {
  it.each([
    ['claude-code', 'win32', 'C:\\Users\\a\\.claude.json'],
    ['claude-desktop', 'win32', 'C:\\Users\\a\\AppData\\Roaming\\Claude\\claude_desktop_config.json'],
    ['claude-desktop', 'darwin', '/home/a/Library/Application Support/Claude/claude_desktop_config.json'],
    ['vscode', 'win32', 'C:\\Users\\a\\AppData\\Roaming\\Code\\User\\mcp.json'],
    ['vscode', 'linux', '/home/a/.config/Code/User/mcp.json'],
    ['cursor', 'darwin', '/home/a/.cursor/mcp.json'],
    ['codex', 'win32', 'C:\\Users\\a\\.codex\\config.toml'],
    ['gemini', 'linux', '/home/a/.gemini/settings.json'],
    ['kiro', 'win32', 'C:\\Users\\a\\.kiro\\settings\\mcp.json'],
    ['windsurf', 'darwin', '/home/a/.codeium/windsurf/mcp_config.json'],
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
      section: { vscode: 'servers', codex: 'mcp_servers' }[client] ?? 'mcpServers',
    });
  });

  it('gives VS Code no variable for the open folder, which an empty window cannot fill in', () => {
    const machine = { platform: 'linux' as const, home: '/home/a', env: {}, node: 'node', script: 'mxpert.cjs' };
    expect(setupFor('vscode', machine, []).entry.args).toEqual(['mxpert.cjs', 'serve']);
  });

  it.each([
    [[`${PACKAGED}/${DESKTOP}`, `Claude/${DESKTOP}`], PACKAGED],
    [[`${PACKAGED}/Preferences`, `Claude/${DESKTOP}`], 'Claude'],
    [[`${PACKAGED}/Preferences`], PACKAGED],
    [['Packages/Other_1/settings'], 'Claude'],
  ])('among %j takes the file that a packaged Claude Desktop reads', (files, folder) => {
    const root = tempFolder(Object.fromEntries(files.map((file) => [file, '{}'])));
    const env = { LOCALAPPDATA: root, APPDATA: root, XDG_CONFIG_HOME: root };
    const platform = process.platform === 'win32' ? 'win32' : 'linux';
    expect(setupFor('claude-desktop', { platform, home: root, env }, []).file).toBe(join(root, folder, DESKTOP));
  });

  it('passes on a path with an @ in it, and names the secrets that it leaves out', () => {
    const passed = {
      MXPERT_HOME: '/home/jo@corp/mxpert',
      MXPERT_DOCS: 'git@git.example:team/docs.git',
      MXPERT_SERVER: 'https://team.example',
      NODE_USE_SYSTEM_CA: '1',
      NODE_OPTIONS: '--use-system-ca --require @corp/agent',
    };
    const env = {
      ...passed,
      HTTPS_PROXY: 'jo:hunter2@proxy:8080',
      HTTP_PROXY: 'http://jo:hun/ter2@proxy:8080',
      MXPERT_TOKEN: 'hunter3',
    };
    const { entry, leftOut } = setupFor('cursor', { platform: 'linux', home: '/', env, node: 'node', script: 's' }, []);
    expect(entry.env).toEqual(passed);
    expect(leftOut).toEqual(['HTTPS_PROXY', 'HTTP_PROXY', 'MXPERT_TOKEN']);
  });

  it.each([
    ['MXPERT_DOCS', 'https://git.example/docs.git?private_token=k9x2mq7vb4tz8wq1'],
    ['MXPERT_SERVER', 'https://team.example/?a=1&access_token=hunter2'],
    ['HF_ENDPOINT', 'https://hub.example/?sig=k9x2Mq7vb4Tz8wq1'],
    ['NODE_OPTIONS', '--require agent --api-key=k9x2mq7vb4tz8wq1'],
  ])('leaves out and names %s=%s', (name, value) => {
    const machine = { platform: 'linux', home: '/', env: { [name]: value }, node: 'node', script: 's' };
    const { entry, leftOut } = setupFor('cursor', machine, []);
    expect([entry.env, leftOut]).toEqual([undefined, [name]]);
  });

  const linux = { platform: 'linux', home: '/', env: {}, node: 'node', script: 's' };

  it.each([
    ['cursor', '{"mcpServers": {"mxpert": {"args": ["serve", "--workspace", "/a", "--workspace=/b"]}}}'],
    ['codex', '[mcp_servers.mxpert]\nargs = ["old", "serve", "--workspace", "/a", "--workspace", "/b"]\n'],
  ])('keeps the workspaces that %s has saved, unless others are named', (client, text) => {
    const argsWith = (workspaces) => {
      const merged = withEntry(text, setupFor(client, linux, workspaces)).text;
      return (client === 'codex' ? parseToml(merged).mcp_servers : parse(merged).mcpServers).mxpert.args;
    };
    expect(argsWith([])).toEqual(['s', 'serve', '--workspace', '/a', '--workspace', '/b']);
    expect(argsWith(['/c'])).toEqual(['s', 'serve', '--workspace', '/c']);
  });

  it.each([
    ['kiro', '{"mcpServers": {"mxpert": {"disabled": true, "type": "http"}}}', /"disabled": false.*"type": "stdio"/s],
    ['codex', '[mcp_servers.mxpert]\nenabled = false # for now\n', /enabled = true +# for now/],
  ])('switches on the entry of %s, and says so', async (client, text, expected) => {
    const file = fileWith(text);
    expect(await cli(['setup', client, '--write', '--file', file], env)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('was switched off, and is now on'),
    });
    expect(readFileSync(file, 'utf8')).toMatch(expected);
  });

  it.each([
    ['gemini', '{"mcpServers": {"mxpert": {"httpUrl": "https://a.example", "headers": {}}}}', 'httpUrl, headers'],
    ['codex', '[mcp_servers.mxpert]\nurl = "https://a.example"\n', 'url'],
  ])('adds no second transport to the entry of %s, and says why', async (client, text, fields) => {
    const file = fileWith(text);
    expect(await cli(['setup', client, '--write', '--file', file], env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`unless you remove ${fields}.`),
    });
    expect(readFileSync(file, 'utf8')).toBe(text);
  });

  it('keeps a skill that was edited, and says so', async () => {
    const home = tempFolder();
    const run = () => cliJson(['setup', 'cursor', '--write', '--skill'], { ...env, HOME: home, USERPROFILE: home });
    const { skillFile } = await run();
    expect(await run()).toMatchObject({ skillFile, notices: [] });
    writeFileSync(skillFile, 'Mine');
    expect((await run()).notices).toEqual([expect.stringContaining(`${skillFile} differs`)]);
    expect(readFileSync(skillFile, 'utf8')).toBe('Mine');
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
    expect(parse(once).servers.mxpert.args).toEqual([BIN, 'serve']);
    await cli(['setup', 'vscode', '--write', '--file', file], env);
    expect(readFileSync(file, 'utf8')).toBe(once);
  });

  it.each([
    '',
    '# Mine\nmodel = "x" # too\n\n[mcp_servers.other] # keep\ncommand = "x"\n\n[projects.\'C:\\a\']\nweight = 1.0',
    '[mcp_servers.mxpert]\n# Mine\ncommand = \'old\' # too\nargs = []\n[mcp_servers.mxpert.env]\nT = "t"\n\n# Next\n[tui]\na = 1\n',
    '[mcp_servers.mxpert]\ncommand = "old"\nstartup_timeout_sec = 30 # slow\n\n[mcp_servers.other]\ncommand = "x"\n',
    'mcp_servers = { other = { command = "x" } } # Mine\n',
  ])("merges into Codex's %j", (text) => {
    const machine = {
      platform: 'win32',
      home: 'C:\\a',
      env: { NO_PROXY: 'a' },
      node: 'C:\\Zoë\\node.exe',
      script: 's',
    };
    const setup = setupFor('codex', machine, []);
    const merged = withEntry(text, setup).text;
    const before = parseToml(text);
    const old = before.mcp_servers?.mxpert;
    const mxpert = { ...old, command: machine.node, args: ['s', 'serve'], env: { ...old?.env, NO_PROXY: 'a' } };
    expect(parseToml(merged)).toEqual({ ...before, mcp_servers: { ...before.mcp_servers, mxpert } });
    expect(merged.match(/#.*/g)).toEqual(text.match(/#.*/g));
    expect(withEntry(merged, setup).text).toBe(merged);
  });

  it('writes nothing without --write, and with it the file and a skill that names real tools', async () => {
    const home = tempFolder();
    const user = { ...env, HOME: home, USERPROFILE: home };
    const printed = await cli(['setup', 'codex', '--skill'], user);
    expect([printed.status, readdirSync(home)]).toEqual([0, []]);
    expect(printed.stderr).toContain('--write --skill');

    const { file, skillFile, trial } = await cliJson(['setup', 'codex', '--write', '--skill'], user);
    const tools = operations.flatMap(({ tool }) => tool ?? []);
    expect([file, skillFile]).toEqual([join(home, '.codex/config.toml'), join(home, '.codex/skills/mxpert/SKILL.md')]);
    expect(readFileSync(file, 'utf8')).toBe(printed.stdout);
    expect(trial).toEqual({ answered: true, tools: tools.length });
    const named = readFileSync(skillFile, 'utf8').match(/(?<=`)[a-z]+_[a-z_]+(?=`)/g);
    expect([...tools, 'project_path']).toEqual(expect.arrayContaining(named));
  });

  it('says why the server does not start from the entry as the user has it', async () => {
    const file = fileWith('{"mcpServers": {"mxpert": {"env": {"MXPERT_STORE": "floppy"}}}}');
    expect(await cli(['setup', 'gemini', '--write', '--file', file], env)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/did not answer.*MXPERT_STORE cannot be used/),
    });
  });

  it('gives Maia its steps without the token, and tries the server over HTTP', async () => {
    const app = tempFolder();
    const { status, stdout } = await cli(['setup', 'maia', '--write', '--workspace', app], {
      ...env,
      MXPERT_TOKEN: 'hunter2',
      PORT: '5151',
    });
    expect([status, stdout.includes(app), stdout.includes('hunter2')]).toEqual([0, true, false]);
    expect(stdout).toMatch(/mxpert serve --http --workspace.*127.0.0.1:5151\/mcp.*Bearer Token.*server answered/s);
  });

  it.each([
    ['cursor', '{\n"mcpServers": {'],
    ['cursor', '[]'],
    ['cursor', '{"mcpServers": 1}'],
    ['codex', '[mcp_servers'],
  ])('leaves the file of %s as it is: %j', async (client, text) => {
    const file = fileWith(text);
    expect(await cli(['setup', client, '--write', '--file', file], env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('was left as it is'),
    });
    expect(readFileSync(file, 'utf8')).toBe(text);
  });
});
