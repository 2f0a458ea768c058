// `node scripts/check-package.js [--all] [NODE[=NPM]...]` installs mxpert outside the checkout as docs/install.md says, and uses
// it, under each Node executable given. NPM is an npm's `npm-cli.js`. `--all` takes the tarball and a git URL as they are;
// the default is the tarball with parts of its install switched off.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const LIMIT_MB = 200;
const APP = resolve('../shared/data/apps/unit-testing-mx9.tar.xz');
const root = mkdtempSync(join(tmpdir(), 'mxpert-package-'));
const runtimes = process.argv.slice(2).filter((arg) => !arg.startsWith('--'));
const run = (file, args, options) =>
  execFileSync(file, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'], ...options });

function folder(name) {
  mkdirSync(join(root, name), { recursive: true });
  return join(root, name);
}

function install(name, node, npmCli, args) {
  const cwd = folder(name);
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
  const npm = (...words) => (npmCli ? run(node, [npmCli, ...words], { cwd, env }) : run('npm', words, { cwd, env }));
  npm('install', '--prefix', cwd, '--no-audit', '--no-fund', ...args);
  const megabytes =
    readdirSync(cwd, { recursive: true }).reduce((sum, path) => sum + lstatSync(join(cwd, path)).size, 0) / 2 ** 20;
  assert.ok(megabytes < LIMIT_MB, `${name} takes ${megabytes} MB`);
  return { cwd, megabytes: Math.round(megabytes), npm: npm('--version').trim() };
}

async function use(name, node, { cwd, megabytes, npm }) {
  const bin = [join(cwd, 'bin', 'mxpert'), join(cwd, 'node_modules', '.bin', 'mxpert')].find(existsSync);
  const env = {
    ...process.env,
    MXPERT_HOME: mkdtempSync(join(root, 'home-')),
    MXPERT_MODELS: resolve('.cache/models'),
    MXPERT_OFFLINE: '1',
    HARVEST_AUTO_RUN: 'false',
  };
  const json = (...args) => JSON.parse(run(node, [bin, ...args, '--json'], { cwd: folder('workspace'), env }));
  const answer = json('ask', 'Why avoid commits inside a loop?');
  assert.deepEqual([answer.beastModeNeeded, answer.vectorSearchUsed], [false, true]);
  assert.equal(json('search', 'retry a failed upload').results[0].path, 'upload.ts');
  if (existsSync(APP)) assert.match(json('app', '--workspace', folder('app')).mendixVersion, /^9/);
  const client = new Client({ name: 'check', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: node, args: [bin], env, cwd: folder('workspace'), stderr: 'ignore' }),
  );
  assert.match(
    (await client.callTool({ name: 'semantic_search', arguments: { query: 'retry a failed upload' } })).content[0].text,
    /upload\.ts/,
  );
  await client.close();
  console.log(`${name} on Node ${run(node, ['--version']).trim()}, npm ${npm}: works, ${megabytes} MB`);
}

try {
  writeFileSync(
    join(folder('workspace'), 'upload.ts'),
    'export function retryUpload(file: File) {\n  return send(file).catch(() => send(file));\n}\n',
  );
  if (existsSync(APP)) run('tar', ['-xf', APP, '-C', folder('app')]);
  const tarball = join(root, run('npm', ['pack', '--silent', '--pack-destination', root]).trim().split('\n').at(-1));
  const ways = process.argv.includes('--all')
    ? {
        tarball: ['--global', tarball],
        'git URL': ['--global', '--install-links', '--allow-git=all', `git+${pathToFileURL('.')}`],
      }
    : {
        'tarball without scripts': [tarball, '--ignore-scripts'],
        'tarball without optional packages': [tarball, '--omit=optional'],
      };
  for (const [name, args] of Object.entries(ways)) {
    for (const [at, runtime] of (runtimes.length > 0 ? runtimes : [process.execPath]).entries()) {
      const [node, npmCli] = runtime.split('=');
      await use(name, node, install(`${name} ${at}`, node, npmCli, args));
    }
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
