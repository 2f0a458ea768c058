// `--released=BIN` names the command of release 0.1.0, whose cold `usages` is the yardstick of a first build.

import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { AppLibrary } from '../src/app/library.ts';
import { unitPath } from '../src/app/mpr/unit.ts';
import { writeApp } from '../test/app/build-app.ts';
import { realApp } from '../test/app/support.ts';
import { BIN, connect, productEnv } from '../test/support/product.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { multiplied, ratio } from './app/runs.ts';
import { median, printHeading, printTable, time, verdict } from './measure.ts';
import { flags, scratchFolder } from './run.ts';

const RUNS = 5;
const SQL = "SELECT target, count(DISTINCT source) FROM refs WHERE how = 'calls' GROUP BY 1 ORDER BY 2 DESC LIMIT 10";
const USAGES = ['usages', 'Administration.Account.FullName', '--depth', '10'];
const RELEASED = flags.released;
const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

function command(args: string[], app: string, home: string, bin: string = BIN, nodeOptions: string[] = []) {
  const start = performance.now();
  const options = { cwd: app, env: productEnv({ MXPERT_HOME: home }), encoding: 'utf8' } as const;
  const { status, stderr } = spawnSync(process.execPath, [...nodeOptions, bin, ...args], options);
  if (status !== 0) throw new Error(stderr);
  return { ms: performance.now() - start, megabytes: Number(stderr.match(/^peak (\d+)/m)?.[1]) / 1024 };
}

const firstBuild = (app: string) => command(['query', SQL], app, scratchFolder());
const peakOf = (app: string): number =>
  command(['query', SQL], app, scratchFolder(), BIN, ['--import', REPORT_PEAK]).megabytes;

/** The best time of each, taken in turns so that all meet the same load. */
function bestOf(works: (() => { ms: number })[]): number[] {
  const rounds = Array.from({ length: RUNS }, () => works.map((work) => work().ms));
  return works.map((_, index) => Math.min(...rounds.map((round) => round[index])));
}

function commands(app: string): void {
  const home = scratchFolder();
  const flow = new AppLibrary().open(app).model.ofKind('microflow')[0];
  const afterSave = () => {
    // A byte past the end of a unit changes its file and its hash, and nothing that it holds.
    appendFileSync(join(app, unitPath(flow.unitId)), '\0');
    return command(['query', SQL], app, home);
  };
  const [version, saved, query, usages, first, released] = bestOf([
    () => command(['--version'], app, home),
    afterSave,
    () => command(['query', SQL], app, home),
    () => command(USAGES, app, home),
    () => firstBuild(app),
    ...(RELEASED ? [() => command(USAGES, app, scratchFolder(), RELEASED)] : []),
  ]);
  const peak = peakOf(app);
  printTable(
    'Commands on the wallet app',
    ['', 'ms', 'Against', 'Ratio'],
    [
      ['A repeated query', query.toFixed(0), `--version, ${version.toFixed(0)}`, ratio(query, version, 2)],
      ['A repeated usages --depth 10', usages.toFixed(0), 'the same', ratio(usages, version, 2)],
      [
        'The first build',
        first.toFixed(0),
        `usages of 0.1.0, ${released?.toFixed(0) ?? 'not given'}`,
        released ? ratio(first, released, 3) : '',
      ],
      ['A query after one flow was saved', saved.toFixed(0), 'the first build', (saved / first).toFixed(2)],
      ['Peak MB of the first build', peak.toFixed(0), '300', verdict(peak < 300)],
    ],
  );
}

async function server(app: string): Promise<void> {
  const library = new AppLibrary();
  const { call, close } = await connect({ MXPERT_HOME: scratchFolder() }, ['--workspace', app]);
  const works = [
    () => library.open(app).links(),
    () => call('query_project', { sql: SQL }),
    () => call('find_usages', { name: USAGES[1], depth: 10 }),
  ];
  const times: number[][] = works.map(() => []);
  for (let round = 0; round < 21; round++) {
    for (const [index, work] of works.entries()) times[index].push(await time(work));
  }
  await close();
  const [check, query, usages] = times.map(median);
  printTable(
    `Calls over MCP, against the check for changes (${check.toFixed(1)} ms)`,
    ['', 'ms', 'Ratio'],
    [
      ['query_project', query.toFixed(1), ratio(query, check, 3)],
      ['find_usages', usages.toFixed(1), ratio(usages, check, 3)],
    ],
  );
}

function growth(): void {
  const apps = [1, 10].map((times) => {
    const folder = scratchFolder();
    writeApp(folder, multiplied(realApp('admin-essentials-mx10'), times), { format: 'v2' });
    return folder;
  });
  const [ms, megabytes] = [bestOf(apps.map((app) => () => firstBuild(app))), apps.map(peakOf)];
  printTable(
    'The first build at ten times the units',
    ['', 'Once', 'Ten times', 'Growth'],
    Object.entries({ ms, 'Peak MB': megabytes }).map(([name, [small, large]]) => [
      name,
      small.toFixed(0),
      large.toFixed(0),
      ratio(large, small, 10),
    ]),
  );
}

if (hasSharedData) {
  printHeading('The catalog');
  const wallet = scratchFolder();
  cpSync(realApp('wallet-mx11'), wallet, { recursive: true });
  commands(wallet);
  await server(wallet);
  growth();
}
