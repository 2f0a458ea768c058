// `npm run bench -- [SUITE...] [--option]` runs bench/SUITE.bench.ts, each suite in a process of its own.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleOptions } from './bundle.js';

const suites = readdirSync('bench').flatMap((file) => file.match(/^(.+)\.bench\.ts$/)?.[1] ?? []);
const args = process.argv.slice(2);
const options = args.filter((arg) => arg.startsWith('--'));
const asked = args.filter((arg) => !arg.startsWith('--'));

for (const suite of asked.length > 0 ? asked : suites) {
  if (!suites.includes(suite)) {
    console.error(`There is no suite "${suite}". The suites are: ${suites.join(', ')}.`);
    process.exit(2);
  }
  const outfile = `.cache/bench/${suite}.js`;
  await build({
    ...bundleOptions,
    entryPoints: [`bench/${suite}.bench.ts`],
    outfile,
    external: [...bundleOptions.external, 'playwright-core', '@modelcontextprotocol/client'],
  });
  const { status } = spawnSync(process.execPath, ['--expose-gc', outfile, ...options], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
