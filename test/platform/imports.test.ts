import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/platform/paths.ts';

const SOURCE = packageFile('src');
/** An element has a module, which has entities, which are elements: these types can only refer to each other. */
const RECURSIVE_TYPES = ['elements.ts', 'module.ts', 'domain.ts'].map((name) => join(SOURCE, 'app', 'model', name));

function importsOf(file: string): string[] {
  const specifiers = readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']+\.tsx?)'/g);
  return [...specifiers].map(([, path]) => join(dirname(file), path));
}

test('no import leads in a circle, even of types', () => {
  const circles: string[][] = [];
  const done = new Set<string>();
  const visit = (file: string, trail: string[]): void => {
    if (trail.includes(file)) circles.push(trail.slice(trail.indexOf(file)));
    else if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const file of readdirSync(SOURCE, { recursive: true })) if (/\.tsx?$/.test(file)) visit(join(SOURCE, file), []);
  expect(done.size).toBeGreaterThan(500);
  expect(circles.filter((circle) => !circle.every((file) => RECURSIVE_TYPES.includes(file)))).toEqual([]);
});
