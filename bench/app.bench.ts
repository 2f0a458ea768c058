import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AppLibrary } from '../src/app/library.ts';
import { describe } from '../src/app/render/text/describe.ts';
import { writeApp } from '../test/app/build-app.ts';
import { REAL_APPS, realApp } from '../test/app/support.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { PROBES } from './app/probes.ts';
import { measure, multiplied, ratio } from './app/runs.ts';
import { printHeading, printTable, verdict } from './measure.ts';

function speed(): void {
  const rows = ['wallet-mx11', 'atlas-reference-mx11'].flatMap((name) => {
    const [peer, overview, graph, later, check] = measure(realApp(name), [
      'bson',
      'overview',
      'graph',
      'later',
      'check',
    ]);
    return (['ms', 'cpuMs'] as const).map((clock) => [
      `${name}, ${clock === 'ms' ? 'elapsed' : 'CPU'}`,
      peer[clock].toFixed(0),
      `${overview[clock].toFixed(0)}, ${ratio(overview[clock], peer[clock], 1 / 3)}`,
      `${graph[clock].toFixed(0)}, ${ratio(graph[clock], peer[clock], 1 / 2)}`,
      check[clock].toFixed(1),
      `${later[clock].toFixed(1)}, ${ratio(later[clock], check[clock], 2)}`,
      `${later.megabytes.toFixed(0)} (${verdict(later.megabytes < 300)})`,
    ]);
  });
  printTable(
    'Speed in ms, with the ratio to the peer',
    ['App', 'bson.deserialize', 'Overview', 'Reference graph', 'stat of each file', 'Later call', 'Peak MB'],
    rows,
  );
}

function growth(): void {
  const folder = mkdtempSync(join(tmpdir(), 'mxpert-bench-'));
  const [small, large] = [1, 10].map(
    (times) =>
      measure(writeApp(join(folder, String(times)), multiplied(realApp('admin-essentials-mx10'), times)), ['graph'])[0],
  );
  rmSync(folder, { recursive: true });
  printTable(
    'The reference graph at ten times the units',
    ['', 'Once', 'Ten times', 'Growth'],
    [
      ['ms', small.ms.toFixed(0), large.ms.toFixed(0), ratio(large.ms, small.ms, 10)],
      ['Peak MB', small.megabytes.toFixed(0), large.megabytes.toFixed(0), ratio(large.megabytes, small.megabytes, 10)],
    ],
  );
}

function coverage(apps: string[]): void {
  const counts = { activity: [0, 0], widget: [0, 0], document: [0, 0] };
  for (const path of apps) {
    const { model } = new AppLibrary().open(path);
    for (const element of model.elements.filter(({ module }) => !module?.builtIn)) {
      for (const { sort, generic } of describe(model, element).worded) {
        counts[sort][0]++;
        counts[sort][1] += Number(generic);
      }
    }
  }
  const rows = Object.entries(counts).map(([sort, [all, generic]]) => [
    sort,
    all,
    generic,
    verdict(generic < all / 100),
  ]);
  printTable(`The generic form in ${apps.length} apps`, ['', 'Worded', 'Generic', 'Under 1%'], rows);
}

const probe = process.argv[2]?.match(/^--probe=(\w+)$/)?.[1];
const otherApps = process.argv.flatMap((option) => option.match(/^--app=(.+)$/)?.[1] ?? []);
if (probe) console.log(JSON.stringify(PROBES[probe](process.argv[3])));
else if (otherApps.length > 0) coverage(otherApps);
else if (hasSharedData) {
  printHeading('Reading apps');
  speed();
  growth();
  coverage(REAL_APPS.map(realApp));
}
