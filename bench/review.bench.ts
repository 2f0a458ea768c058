import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeApp } from '../test/app/build-app.ts';
import { realApp } from '../test/app/support.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { cpuOfCommand } from './app/command.ts';
import { PROBES } from './app/probes.ts';
import { measure, multiplied, ratio } from './app/runs.ts';
import { printHeading, printTable } from './measure.ts';

const APP = 'paradym-mx10';
const TIMED_APP = 'wallet-mx11';
const CLOCKS = [
  ['Elapsed ms', 'ms'],
  ['CPU ms', 'cpuMs'],
] as const;

/** `--against=PATH` names the `mxpert.cjs` of an earlier build. */
function speed(): void {
  const earlier = process.argv.find((arg) => arg.startsWith('--against='))?.slice('--against='.length);
  const programs = ['dist/mxpert.cjs', ...(earlier ? [earlier] : [])];
  const rounds = Array.from({ length: 3 }, () =>
    programs.map((program) => cpuOfCommand(program, ['--workspace', realApp(TIMED_APP), 'review'])),
  );
  const [now, before] = programs.map((_, index) => Math.min(...rounds.map((round) => round[index])));
  printTable(
    `\`mxpert review\` of ${TIMED_APP} from cold, in CPU ms`,
    ['This build', ...(earlier ? ['Earlier build', 'Ratio'] : [])],
    [[now.toFixed(0), ...(earlier ? [before.toFixed(0), ratio(now, before, 1.5)] : [])]],
  );
}

function growth(): void {
  const folder = mkdtempSync(join(tmpdir(), 'mxpert-bench-'));
  const [once, twice, eightfold] = [1, 2, 8].map(
    (times) => measure(writeApp(join(folder, String(times)), multiplied(realApp(APP), times)), ['review'])[0],
  );
  rmSync(folder, { recursive: true });
  printTable(
    `A review of copies of the modules of ${APP}`,
    ['', 'Once', 'Twice', 'Eight times', '8 against 1', '8 against 2'],
    [...CLOCKS, ['Peak MB', 'megabytes'] as const].map(([title, figure]) => [
      title,
      ...[once, twice, eightfold].map((cost) => cost[figure].toFixed(0)),
      ratio(eightfold[figure], once[figure], 8),
      ratio(eightfold[figure], twice[figure], 4),
    ]),
  );
}

const probe = process.argv[2]?.match(/^--probe=(\w+)$/)?.[1];
if (probe) console.log(JSON.stringify(PROBES[probe](process.argv[3])));
else if (hasSharedData) {
  printHeading('Reviewing apps');
  speed();
  growth();
}
