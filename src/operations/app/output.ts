import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { codeOf, messageOf, UserError } from '../../platform/errors.ts';

/** Writes a report where the person at the terminal asked for it, and gives its absolute path. */
export function save(given: string, text: string): string {
  const path = resolve(given);
  if (/\.(mpr|mpk|mxunit)$/i.test(path)) throw new UserError(`${given} is the name of a model file. Choose another.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
  } catch (error) {
    throw new UserError(
      `${given} cannot be written (${codeOf(error) ?? messageOf(error)}). Name a file that you may write.`,
    );
  }
  return path;
}
