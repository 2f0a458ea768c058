// analyze_code beside a keyword index of the same files, and its growth. `--files=N` sets the largest project.

import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { analyzeHealth } from '../src/code/health/analyze.ts';
import { Scanner } from '../src/code/health/scanner.ts';
import { readCodeSettings } from '../src/code/sources/settings.ts';
import { CLONES, openWorkspace, settings } from './code/setup.ts';
import { sourceText } from './code/synthetic.ts';
import { cpuTime, printHeading, printTable, verdict } from './measure.ts';
import { flags, scratchFolder } from './run.ts';

const ms = (value: number): string => `${value.toFixed(0)} ms`;

async function analyze(root: string, scanner = new Scanner(root)): Promise<void> {
  await analyzeHealth(await scanner.scan(readCodeSettings(root, settings, {})).done, { apps: new Map() });
}

async function besideIndex(name: string, root: string): Promise<string[]> {
  const [indexed, analyzed]: [number[], number[]] = [[], []];
  let scanner = new Scanner(root);
  for (let round = 0; round < 2; round++) {
    const workspace = openWorkspace(root);
    indexed.push(await cpuTime(() => workspace.index({ force: false }).done));
    await workspace.close();
    scanner = new Scanner(root);
    analyzed.push(await cpuTime(() => analyze(root, scanner)));
  }
  const again = await cpuTime(() => analyze(root, scanner));
  const [ours, index] = [Math.min(...analyzed), Math.min(...indexed)];
  return [name, ms(ours), ms(index), `${(ours / index).toFixed(2)}, ${verdict(ours <= 2 * index)}`, ms(again)];
}

/** Each file imports the next, which makes one chain and one cycle of all, and one far away. Every tenth is dead. */
function project(files: number): string {
  const root = scratchFolder();
  const pathOf = (at: number): string => `part${Math.floor((at % files) / 20)}/file${at % files}.ts`;
  writeFileSync(join(root, 'index.ts'), `import './${pathOf(1)}';`);
  for (let at = 0; at < files; at++) {
    if (at % 20 === 0) mkdirSync(join(root, pathOf(at), '..'));
    const imports = [at + 1, at * 7].map((to) => `import '../${pathOf(to % 10 === 0 ? to + 1 : to)}';\n`);
    writeFileSync(join(root, pathOf(at)), imports.join('') + sourceText(2));
  }
  return root;
}

printHeading('Code health');
const clones = CLONES && existsSync(CLONES) ? readdirSync(CLONES).map((name) => [name, join(CLONES, name)]) : [];
const rows: string[][] = [];
for (const [name, root] of [['1,000 made-up files', project(1000)], ...clones])
  rows.push(await besideIndex(name, root));
printTable(
  'CPU time from cold',
  ['Workspace', 'Analysis', 'Keyword index', 'Ratio, at most 2', 'Again, unchanged'],
  rows,
);

const largest = Number(flags.files ?? 20_000);
const growth: (string | number)[][] = [];
let first = 0;
for (const files of [largest / 10, largest]) {
  const root = project(files);
  const delay = monitorEventLoopDelay();
  delay.enable();
  const each = (await cpuTime(() => analyze(root))) / files;
  delay.disable();
  first ||= each;
  const ratio = `${(each / first).toFixed(2)}, ${verdict(each <= 1.25 * first)}`;
  growth.push([files, ms(each * files), ratio, ms(delay.max / 1e6)]);
}
printTable('Growth', ['Files', 'CPU time', 'Per file, at most 1.25 of the first', 'Longest pause'], growth);
