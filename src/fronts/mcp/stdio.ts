import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Parts } from '../../operations/context.ts';
import { log } from '../../platform/log.ts';
import { createMcpServer } from './server.ts';

/** Serves until the client hangs up. Work in hand is dropped: every write is a transaction, and the rest resumes. */
export async function serveOverStdio(parts: Parts, stopped: Promise<unknown>): Promise<void> {
  serveStdio(() => createMcpServer(parts, 'owner'), { onerror: (error: Error): void => log('warn', error.message) });
  parts.startMaintenance();
  const hungUp = new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.once('error', resolve);
  });
  await Promise.race([hungUp, stopped]);
}
