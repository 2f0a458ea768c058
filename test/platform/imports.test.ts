import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/platform/paths.ts';

function importsOf(file: string): string[] {
  const specifiers = readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g);
  return [...specifiers].map(([, path]) => join(dirname(file), path));
}

test.each(['knowledge', 'code', 'search', 'embedding'])('no import in %s leads in a circle, even of types', (name) => {
  const folder = packageFile('src', name);
  const circles: string[][] = [];
  const done = new Set<string>();
  const visit = (file: string, trail: string[]): void => {
    if (trail.includes(file)) circles.push(trail.slice(trail.indexOf(file)));
    else if (!done.has(file) && file.startsWith(folder))
      for (const next of importsOf(file)) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const file of readdirSync(folder, { recursive: true })) if (file.endsWith('.ts')) visit(join(folder, file), []);
  expect(done.size).toBeGreaterThan(10);
  expect(circles).toEqual([]);
});
