import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Parts } from '../../operations/context.ts';
import { messageOf } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { createMcpServer } from './server.ts';

/** The handshake comes first, and a client that only lists the tools costs nothing. */
const SETTLE_MS = 1000;

/** Serves until the client hangs up. Work in hand is dropped: every write is a transaction, and the rest resumes. */
export function serveOverStdio(parts: Parts): Promise<void> {
  serveStdio(() => createMcpServer(parts), { onerror: (error: Error): void => log('warn', error.message) });
  setTimeout(() => resumeWork(parts), SETTLE_MS).unref();
  return new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.once('error', () => resolve());
  });
}

async function resumeWork({ knowledge }: Parts): Promise<void> {
  try {
    await (await knowledge()).resume();
  } catch (error) {
    log('warn', messageOf(error));
  }
}
