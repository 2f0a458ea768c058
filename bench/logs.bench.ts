// Whether traces lead back to their activities, and how the time grows with a log. `--apps=FOLDER` takes the apps in a folder.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { explainLog } from '../src/app/logs/explain.ts';
import { traceBack } from '../test/app/logs/real-traces.ts';
import { REAL_APPS, realApp } from '../test/app/support.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { printHeading, printTable, verdict } from './measure.ts';
import { flags } from './run.ts';

const MEGABYTE = 1024 * 1024;
const other = flags.apps;
const shared = hasSharedData ? REAL_APPS.map(realApp) : [];
const folders = other
  ? readdirSync(other, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? join(other, entry.name) : []))
  : shared;
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;

printHeading('Logs');
const samples = [20, 200].flatMap((perApp) => [true, false].map((quotes) => ({ perApp, quotes })));
if (folders.length > 0) {
  printTable(
    'Traces of real activities',
    ['Traces', 'The failure', 'Lead to it', 'To it alone', 'Have a twin', '95% alone'],
    samples.map(({ perApp, quotes }) => {
      const results = traceBack(folders, perApp, quotes);
      const [found, alone] = [results.filter((each) => each.isFound), results.filter((each) => each.isAlone)];
      return [
        results.length,
        quotes ? 'in an expression, if it has one' : 'with its frame alone',
        percent(found.length, results.length),
        percent(alone.length, results.length),
        percent(results.filter((each) => each.hasTwin).length, results.length),
        verdict(alone.length >= 0.95 * results.length),
      ];
    }),
  );
}

const frames = "\tat Shop.ACT_Save (Commit : 'Commit 'Order'')\n\tat com.mendix.Core.run(Core.java:12)\n";
const entry = (message: string): string => `2026-03-02 09:14:07.512 ERROR - Connector: ${message}\n${frames}`;
const LOGS: Record<string, (index: number) => string> = {
  repeats: (index) => entry(`Order ${index} is gone`),
  'all different': (index) => entry(`Order_${index} is gone`),
  'one line': (index) => entry(`Order ${index} is gone`).replace(/\s+/g, ' '),
  'one message': (index) => `Shop.Order_${index} shop$order_${index} password=x${index} "a' (\n`,
  JSON: (index) =>
    `${JSON.stringify({ level: 'ERROR', node: 'Connector', message: `Order ${index}`, cause: frames })}\n`,
};

function cpuSeconds(piece: (index: number) => string, megabytes: number): number {
  const log = Array.from({ length: (megabytes * MEGABYTE) / piece(10_000).length }, (_, index) => piece(index)).join(
    '',
  );
  const before = process.cpuUsage();
  explainLog(log);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

printTable(
  'CPU seconds for a log',
  ['Log', '1 MB', '10 MB', 'Ratio', 'At most 15'],
  Object.entries(LOGS).map(([name, piece]) => {
    const [small, large] = [cpuSeconds(piece, 1), cpuSeconds(piece, 10)];
    return [name, small.toFixed(2), large.toFixed(2), (large / small).toFixed(1), verdict(large <= 15 * small)];
  }),
);
