// How long /health waits while a request is heavy, as a share of that request's own time.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeApp } from '../test/app/build-app.ts';
import { realApp } from '../test/app/support.ts';
import { serveHttp } from '../test/support/http.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { multiplied, ratio } from './app/runs.ts';
import { median, printHeading, printTable, time } from './measure.ts';
import { scratchFolder } from './run.ts';

if (!hasSharedData) process.exit(0);

const scratch = scratchFolder();
const [app, code] = [join(scratch, 'app'), join(scratch, 'code')];
writeApp(app, multiplied(realApp('admin-essentials-mx10'), 10));
mkdirSync(code);
for (let file = 0; file < 1000; file++) {
  const functions = Array.from({ length: 30 }, (_, at) => `export function f${file}n${at}() {\n  return ${at};\n}\n`);
  writeFileSync(join(code, `${file}.ts`), functions.join('\n'));
}
const entries = Array.from({ length: 1000 }, (_, entry) => ({
  title: `Note ${entry}`,
  content: Array.from({ length: 300 }, (_, word) => `w${entry}x${word}`).join(' '),
}));

const REQUESTS: [string, string, object][] = [
  ['Review of ten copies of an app', '/review', { include_marketplace: true }],
  ['Learning 1,000 entries', '/learn', { entries }],
  ['First index of 1,000 files', '/index', { workspace: code }],
];

const env = { MXPERT_HOME: join(scratch, 'home'), MXPERT_EMBEDDINGS: 'none' };
const server = await serveHttp(env, ['--workspace', app, '--workspace', code]);
while (!(await server.request('/health')).body.ready) await sleep(100);
const rows: string[][] = [];
for (const [name, path, body] of REQUESTS) {
  let status = 0;
  const elapsed = time(async () => {
    ({ status } = await server.request(path, body));
  });
  const waits: number[] = [];
  while (status === 0) waits.push(await time(() => server.request('/health')).finally(() => sleep(20)));
  const [total, longest] = [await elapsed, Math.max(...waits)];
  rows.push([name, ...[status, total, median(waits), longest].map((ms) => ms.toFixed(0)), ratio(longest, total, 0.25)]);
}
await server.stop();
printHeading('A busy server');
printTable('GET /health', ['During', 'Status', 'Request ms', 'p50 ms', 'Longest ms', 'Longest, of the request'], rows);
