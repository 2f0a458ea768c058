import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { AppLibrary } from '../src/app/library.ts';
import { reviewApp } from '../src/app/rules/review/review.ts';
import { writeApp } from '../test/app/build-app.ts';
import { realApp } from '../test/app/support.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { cpuOfCommand } from './app/command.ts';
import { multiplied, ratio } from './app/runs.ts';
import { printHeading, printTable } from './measure.ts';
import { flags, scratchFolder } from './run.ts';

const APP = 'paradym-mx10';
const TIMED_APP = 'wallet-mx11';
const CLOCKS = [
  ['Elapsed ms', 'ms'],
  ['CPU ms', 'cpuMs'],
] as const;

/** `--released=PATH` names the `mxpert.cjs` of release 0.1.0. */
function speed(): void {
  const earlier = flags.released;
  const programs = ['dist/mxpert.cjs', ...(earlier ? [earlier] : [])];
  const rounds = Array.from({ length: 3 }, () =>
    programs.map((program) => cpuOfCommand(program, ['--workspace', realApp(TIMED_APP), 'review'])),
  );
  const [now, before] = programs.map((_, index) => Math.min(...rounds.map((round) => round[index])));
  printTable(
    `\`mxpert review\` of ${TIMED_APP} from cold, in CPU ms`,
    ['This build', ...(earlier ? ['Release 0.1.0', 'Ratio'] : [])],
    [[now.toFixed(0), ...(earlier ? [before.toFixed(0), ratio(now, before, 1.5)] : [])]],
  );
}

interface Cost {
  ms: number;
  /** Of all the process's threads, the compiler's and the collector's too. */
  cpuMs: number;
  megabytes: number;
}

function costOfReview(path: string): Cost {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  reviewApp(new AppLibrary().open(path), { includeMarketplace: true });
  const { user, system } = process.cpuUsage(usage);
  return {
    ms: performance.now() - start,
    cpuMs: (user + system) / 1000,
    megabytes: process.resourceUsage().maxRSS / 1024,
  };
}

/** The best of five runs, each in a new process. */
function bestCost(path: string): Cost {
  const runs = Array.from(
    { length: 5 },
    (): Cost => JSON.parse(execFileSync(process.execPath, [process.argv[1], '--once', path], { encoding: 'utf8' })),
  );
  const all = (figure: keyof Cost): number[] => runs.map((run) => run[figure]);
  return { ms: Math.min(...all('ms')), cpuMs: Math.min(...all('cpuMs')), megabytes: Math.max(...all('megabytes')) };
}

function growth(): void {
  const folder = scratchFolder();
  const [once, twice, eightfold] = [1, 2, 8].map((times) =>
    bestCost(writeApp(join(folder, String(times)), multiplied(realApp(APP), times))),
  );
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

if (flags.once) console.log(JSON.stringify(costOfReview(flags.once)));
else if (hasSharedData) {
  printHeading('Reviewing apps');
  speed();
  growth();
}
