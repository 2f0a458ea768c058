import { statSync } from 'node:fs';
import { join } from 'node:path';
import { AppLibrary } from '../../src/app/library.ts';
import { unitPath } from '../../src/app/mpr/unit.ts';
import { reviewApp } from '../../src/app/rules/review/review.ts';
import { median } from '../measure.ts';

export interface Cost {
  ms: number;
  /** Of all the process's threads, the compiler's and the collector's too. */
  cpuMs: number;
  megabytes: number;
}

/** The median of `runs` runs, and the process's peak memory. */
function cost(work: () => unknown, runs: number = 1): Cost {
  const times = Array.from({ length: runs }, () => {
    const [start, usage] = [performance.now(), process.cpuUsage()];
    work();
    const { user, system } = process.cpuUsage(usage);
    return { ms: performance.now() - start, cpuMs: (user + system) / 1000 };
  });
  return {
    ms: median(times.map(({ ms }) => ms)),
    cpuMs: median(times.map(({ cpuMs }) => cpuMs)),
    megabytes: process.resourceUsage().maxRSS / 1024,
  };
}

const unitsOf = (path: string) => new AppLibrary().open(path).model.stored.units;

/** Each runs in a process of its own. Its time includes reading the files. */
export const PROBES: Record<string, (path: string) => Cost> = {
  overview: (path) => cost(() => new AppLibrary().open(path).overview()),
  graph: (path) => cost(() => new AppLibrary().open(path).graph),
  review: (path) => cost(() => reviewApp(new AppLibrary().open(path), { includeMarketplace: true })),
  later(path) {
    const library = new AppLibrary();
    return cost(() => library.open(path).usages('Administration.Account.FullName'), 21);
  },
  check(path) {
    const files = unitsOf(path).map(({ id }) => join(path, unitPath(id)));
    return cost(() => files.map((file) => statSync(file, { throwIfNoEntry: false })), 21);
  },
};
