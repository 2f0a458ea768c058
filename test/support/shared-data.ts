import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageFile } from '../../src/platform/paths.ts';
import { isAvailable } from './needs.ts';

export const sharedData = (...segments: string[]) => packageFile('..', 'shared', 'data', ...segments);

const runs = (program: string) => spawnSync(program, ['--version']).status === 0;

export const hasSharedData =
  isAvailable(existsSync(sharedData()), '../shared/data is missing') &&
  isAvailable(runs('tar') && runs('xz'), '../shared/data cannot be unpacked without tar and xz');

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
