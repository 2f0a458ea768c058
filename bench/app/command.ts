import { spawnSync } from 'node:child_process';
import { scratchFolder } from '../run.ts';

/** Makes a command end by printing the CPU time of all its threads, in milliseconds. */
const REPORT_CPU = `data:text/javascript,process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  console.error((user + system) / 1000);
})`;

/** A command's CPU time with a new home folder, so that it finds no cache. */
export function cpuOfCommand(program: string, args: string[]): number {
  const home = scratchFolder();
  const env = { ...process.env, MXPERT_HOME: home, HARVEST_AUTO_RUN: 'false' };
  const { stderr } = spawnSync(process.execPath, ['--import', REPORT_CPU, program, ...args], { env, encoding: 'utf8' });
  return Number(stderr.trim().split('\n').at(-1));
}
