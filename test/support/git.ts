import { execFileSync, spawnSync } from 'node:child_process';

const IDENTITY = ['-c', 'user.name=T', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false'];

export function git(folder: string, ...args: string[]) {
  return execFileSync('git', [...IDENTITY, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

/** For a command that may fail, such as a merge with conflicts. */
export function gitStatus(folder: string, ...args: string[]) {
  return spawnSync('git', [...IDENTITY, ...args], { cwd: folder }).status;
}
