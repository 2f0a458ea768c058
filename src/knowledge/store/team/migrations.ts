import { readdirSync, readFileSync } from 'node:fs';
import { packageFile } from '../../../platform/paths.ts';

/** Format N is what the first N files make. Add a file to change it; never edit one that was released. */
const FILES = readdirSync(packageFile('migrations'))
  .filter((name) => name.endsWith('.sql'))
  .sort();

export const FORMAT = FILES.length;

/** Held to the end of the transaction, which also holds behind a pooler. */
export const TAKE_LOCK = "SELECT pg_advisory_xact_lock(hashtext('mxpert migrations'));";

/** The SQL that leads from a format to today's. Run it in one transaction, under the lock. */
export function migrationsFrom(format: number): string {
  const steps = FILES.slice(format).map((name) => readFileSync(packageFile('migrations', name), 'utf8'));
  return [...steps, "NOTIFY pgrst, 'reload schema';"].join('\n');
}
