import { execFileSync } from 'node:child_process';
import { AppLibrary } from '../../src/app/library.ts';
import type { UnitSpec } from '../../test/app/build-app.ts';
import { verdict } from '../measure.ts';
import type { Cost } from './probes.ts';

const RUNS = 5;

/** The best of several runs of each probe, each in a new process, taken in turns so that all meet the same load. */
export function measure(path: string, probes: string[]): Cost[] {
  const run = (probe: string): Cost =>
    JSON.parse(execFileSync(process.execPath, [process.argv[1], `--probe=${probe}`, path], { encoding: 'utf8' }));
  const rounds = Array.from({ length: RUNS }, () => probes.map(run));
  return probes.map((_, index) => {
    const all = (figure: keyof Cost): number[] => rounds.map((round) => round[index][figure]);
    return { ms: Math.min(...all('ms')), cpuMs: Math.min(...all('cpuMs')), megabytes: Math.max(...all('megabytes')) };
  });
}

export const ratio = (part: number, whole: number, most: number): string =>
  `${(part / whole).toFixed(2)} (${verdict(part / whole <= most)})`;

/** Copies of every module under names of the same length, so that each copy's references stay inside it. */
export function multiplied(path: string, times: number): UnitSpec[] {
  const { model } = new AppLibrary().open(path);
  const names = new RegExp(model.modules.flatMap(({ name, builtIn }) => (builtIn ? [] : name)).join('|'), 'g');
  return Array.from({ length: times }, (_, copy) =>
    model.stored.units.map(({ id, containerId, containment, bytes }) => ({
      id: `${copy} ${id}`,
      container: `${copy} ${containerId}`,
      containment,
      bytes: Buffer.from(
        (bytes?.toString('latin1') ?? '').replace(names, (name) => name.slice(0, -1) + copy),
        'latin1',
      ),
    })),
  ).flat();
}
