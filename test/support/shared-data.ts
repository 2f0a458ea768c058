import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageFile } from '../../src/platform/paths.ts';

export const sharedData = (...segments: string[]) => packageFile('..', 'shared', 'data', ...segments);

export const hasSharedData = existsSync(sharedData());
if (!hasSharedData) {
  if (process.env.MXPERT_TEST_ALL) throw new Error('../shared/data is missing, and this run must not skip any test.');
  console.warn('../shared/data is missing: what needs real data is skipped.');
}

/** The folder that a shared archive is unpacked in, once for all tests and benchmarks. Copy before you change it. */
export function unpacked(...archive: string[]) {
  const parent = packageFile('.cache', 'data');
  const folder = join(parent, basename(sharedData(...archive), '.tar.xz'));
  if (existsSync(folder)) return folder;
  mkdirSync(parent, { recursive: true });
  const staging = mkdtempSync(`${folder}-`);
  execFileSync('tar', ['-xf', sharedData(...archive), '-C', staging]);
  try {
    renameSync(staging, folder);
  } catch {
    // Another test file was first.
    rmSync(staging, { recursive: true });
  }
  return folder;
}
