import { AppLibrary } from '../../src/app/library.ts';
import type { UnitSpec } from '../../test/app/build-app.ts';
import { verdict } from '../measure.ts';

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
