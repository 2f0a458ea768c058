// Cold start, queries, updates and memory of code search, each beside its floor in the same run.

import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../src/code/workspace.ts';
import { untilDone } from '../src/platform/job.ts';
import { realApp } from '../test/app/support.ts';
import { cliJson, connect, MODELS } from '../test/support/product.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { CLONES, openWorkspace, realEmbedders } from './code/setup.ts';
import { phrase, recording, sourceText, syntheticProject } from './code/synthetic.ts';
import { cpuTime, mean, median, printHeading, printTable, time, verdict } from './measure.ts';
import { residentMb } from './processes.ts';
import { flags, scratchFolder } from './run.ts';

const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
const ratio = (ours: number, floor: number, most: number): string =>
  `${(ours / floor).toFixed(2)}, ${verdict(ours / floor <= most)}`;
const wants = (part: string): boolean => flags.only?.split(',').includes(part) ?? true;
const embedders = await realEmbedders();

async function coldStart(name: string, root: string): Promise<string[]> {
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    const workspace = openWorkspace(root);
    times.push(await cpuTime(() => workspace.search({ query: 'read the settings' }, untilDone)));
    await workspace.close();
  }
  return [name, ms(Math.min(...times))];
}

async function updateTimes(workspace: Workspace, root: string, paths: string[]): Promise<number[]> {
  const times: number[] = [];
  for (const path of paths.slice(0, 100)) {
    writeFileSync(join(root, path), sourceText(10));
    times.push(await time(() => workspace.indexer.reindexPaths([path]).done));
  }
  return times;
}

async function atScale(files: number) {
  const { root, paths } = syntheticProject(files, 10);
  const { embedder, scan } = recording(embedders.files, files * 10);
  const workspace = openWorkspace(root, { ...embedders, files: embedder }, true);
  const keywords = await cpuTime(() => workspace.indexer.walk({ force: false }).done);
  const vectors = await cpuTime(() => workspace.embeddings?.backfill().done);
  // The first walk cannot trust the times of files that were written a moment ago.
  await workspace.indexer.walk({ force: false }).done;
  const check = await cpuTime(() => workspace.indexer.walk({ force: false }).done);
  const [queries, scans]: [number[], number[]] = [[], []];
  for (let round = 0; round < 80; round++) {
    const query = phrase(5).join(' ');
    queries.push(await cpuTime(() => workspace.search({ query, limit: 10 }, untilDone)));
    const vector = await embedder.embedQuery(query);
    if (round % 4 === 0) scans.push(await cpuTime(() => scan(vector)));
  }
  const { chunks, cacheFolder } = workspace.status();
  const disk = readdirSync(cacheFolder).reduce((sum, name) => sum + statSync(join(cacheFolder, name)).size, 0);
  const updates = await updateTimes(workspace, root, paths);
  await workspace.close();
  return { files, chunks, keywords, vectors, check, query: median(queries), scan: median(scans), disk, updates };
}

async function memory(name: string, root: string, most?: number): Promise<string[]> {
  const env = { MXPERT_HOME: scratchFolder(), MXPERT_MODELS: MODELS };
  // A first server would also embed the practices, in a process that soon ends.
  await cliJson(['reindex'], env);
  const sizes: number[] = [];
  for (const _start of ['indexing', 'restarted']) {
    const server = await connect(env, ['--workspace', root]);
    while (/background|no vector/.test((await server.call('index_codebase')).text));
    for (let round = 0; round < 20; round++) await server.call('semantic_search', { query: phrase(5).join(' ') });
    // The target is in millions of bytes.
    sizes.push((residentMb(server.pid ?? 0) * 2 ** 20) / 1e6);
    await server.close();
  }
  return [name, ...sizes.map((size) => `${size.toFixed(0)} MB`), most ? verdict(Math.max(...sizes) < most) : ''];
}

printHeading('Code search: speed and memory');

if (wants('cold')) {
  const rows = [await coldStart('1,000 synthetic files', syntheticProject(1000, 10).root)];
  if (CLONES && existsSync(CLONES)) rows.push(await coldStart('The seven repositories, whole', CLONES));
  else console.log('\nNo folder of clones (--clones=FOLDER): the cold start on real code is skipped.');
  printTable('Cold start until keywords answer (CPU, best of 5)', ['', 'mxpert'], rows);
}

if (wants('scale')) {
  const runs = [await atScale(200), await atScale(2000), await atScale(20_000)];
  printTable(
    'Cost by size (CPU)',
    [
      'Files',
      'Chunks',
      'Keywords',
      'Vectors',
      'Check for changes',
      'Query p50',
      'Float32 scan',
      'Update p50',
      'Update mean',
      'Disk',
    ],
    runs.map(({ files, chunks, keywords, vectors, check, query, scan, updates, disk }) => [
      files,
      chunks,
      ...[keywords, vectors, check, query, scan, median(updates), mean(updates)].map(ms),
      `${(disk / 1e6).toFixed(0)} MB`,
    ]),
  );
  const [small, , large] = runs;
  printTable(
    'Ratios at 20,000 files',
    ['', 'Ratio'],
    [
      ['Query to scan, at most 0.33', ratio(large.query, large.scan, 1 / 3)],
      ['Update p50 to that at 200 files, at most 3', ratio(median(large.updates), median(small.updates), 3)],
      ['Update mean to that at 200 files, at most 3', ratio(mean(large.updates), mean(small.updates), 3)],
    ],
  );
}

if (wants('memory') && process.platform !== 'win32') {
  const rows = [await memory('1,000 files, 20,000 chunks', syntheticProject(1000, 20).root, 250)];
  if (hasSharedData) rows.push(await memory('A Mendix app of 300 elements', realApp('admin-essentials-mx10')));
  printTable(
    'Resident memory of the server and its children',
    ['', 'After indexing', 'After a restart', 'Under 250 MB'],
    rows,
  );
}
process.exit(0);
