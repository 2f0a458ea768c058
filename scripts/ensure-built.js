// Runs before `npm start`, `test`, `run bench`, `pack` and `install`, so that each works on a fresh clone.
// It imports no package.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((name) => changedAt(join(folder, name))));

function node(...args) {
  // Stdout belongs to the command that follows.
  const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(2);
}

const packagesIn = (lock) => (changedAt(lock) ? JSON.parse(readFileSync(lock, 'utf8')).packages : {});
const installed = packagesIn('node_modules/.package-lock.json');
const isMissing = ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version;

if (Object.entries(packagesIn('package-lock.json')).some(isMissing)) {
  // `npm install --global FOLDER` hands its own flags down.
  const here = ['--global=false', '--location=project', `--prefix=${process.cwd()}`];
  // npm's own script, because `npm` is a .cmd shim on Windows.
  node(process.env.npm_execpath, 'ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', ...here);
}
const manifests = ['package.json', 'package-lock.json'].map(changedAt);
if (changedAt('dist/mxpert.cjs') < Math.max(newestIn('src'), newestIn('scripts'), ...manifests)) {
  node('scripts/build.js');
}
