import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type Env, productEnv, startCli } from '../test/support/product.ts';
import { time } from './measure.ts';

/** Megabytes resident in a process and its children. */
export function residentMb(pid: number): number {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  return Math.round(
    rows.filter(([own, parent]) => own === pid || parent === pid).reduce((sum, [, , kb]) => sum + kb, 0) / 1024,
  );
}

export function bareNodeMs(env: Env): Promise<number> {
  return time(() => once(spawn(process.execPath, ['-e', '0'], { env: productEnv(env) }), 'exit'));
}

/** From spawning the server to its answer to `tools/list`. */
export async function startUpMs(env: Env): Promise<number> {
  const start = performance.now();
  const { child, output, finished } = startCli(['serve'], env);
  const send = (message: object): boolean => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
  });
  await once(child.stdout, 'data');
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/list' });
  while (!output.stdout.includes('inputSchema')) await once(child.stdout, 'data');
  const elapsed = performance.now() - start;
  child.stdin.end();
  await finished;
  return elapsed;
}
