import { oldHealthFields } from '../../operations/compatibility/rest.ts';
import type { Parts } from '../../operations/context.ts';
import { messageOf } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { VERSION } from '../../platform/version.ts';

export interface Health {
  status: 'healthy' | 'unhealthy';
  version: string;
  timestamp: string;
  /** The part that does not work. The cause is in the log, since this reply needs no token. */
  down?: string;
}

export async function checkHealth({ knowledge }: Parts): Promise<Health> {
  const about = { version: VERSION, timestamp: new Date().toISOString() };
  try {
    return { status: 'healthy', ...about, ...oldHealthFields(await (await knowledge()).glance()) };
  } catch (error) {
    log('warn', messageOf(error));
    return { status: 'unhealthy', ...about, down: 'store' };
  }
}
