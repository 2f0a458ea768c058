import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Parts } from '../../operations/context.ts';
import { log } from '../../platform/log.ts';
import { createMcpServer } from './server.ts';

/** Serves until the client hangs up. Work in hand is dropped: every write is a transaction, and the rest resumes. */
export function serveOverStdio(parts: Parts): Promise<void> {
  serveStdio(() => createMcpServer(parts), { onerror: (error: Error): void => log('warn', error.message) });
  return new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.once('error', () => resolve());
  });
}
