import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeApp } from '../test/app/build-app.ts';
import { realApp } from '../test/app/support.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { PROBES } from './app/probes.ts';
import { measure, multiplied, ratio } from './app/runs.ts';
import { printHeading, printTable } from './measure.ts';

const APP = 'paradym-mx10';
const CLOCKS = [
  ['Elapsed ms', 'ms'],
  ['CPU ms', 'cpuMs'],
] as const;

function speed(): void {
  const [peer, review] = measure(realApp(APP), ['bson', 'review']);
  printTable(
    `A full review of ${APP}, Marketplace modules included, from cold`,
    ['', 'bson.deserialize', 'Review', 'Ratio'],
    CLOCKS.map(([title, clock]) => [
      title,
      peer[clock].toFixed(0),
      review[clock].toFixed(0),
      ratio(review[clock], peer[clock], 1),
    ]),
  );
}

function growth(): void {
  const folder = mkdtempSync(join(tmpdir(), 'mxpert-bench-'));
  const [once, twice, eightfold] = [1, 2, 8].map(
    (times) => measure(writeApp(join(folder, String(times)), multiplied(realApp(APP), times)), ['review'])[0],
  );
  rmSync(folder, { recursive: true });
  printTable(
    'The same review of copies of its modules',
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
