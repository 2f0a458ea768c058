import type { Part } from '../../knowledge/model/status.ts';
import { oldHealthFields } from '../../operations/compatibility/rest.ts';
import type { Parts } from '../../operations/context.ts';
import { messageOf } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { VERSION } from '../../platform/version.ts';

export interface Health {
  /** `healthy` goes with `ready`. */
  status: 'healthy' | 'starting' | 'unhealthy';
  /** The process answers, so restarting it would mend nothing. */
  alive: true;
  /** It can search and learn. It can do so without vectors or the embedder, but not without the store. */
  ready: boolean;
  /** The parts that do not work. The cause is in the log, since this reply needs no token. */
  down: Part[];
  version: string;
  timestamp: string;
}

export async function checkHealth({ knowledge }: Parts): Promise<Health> {
  const about = { alive: true, version: VERSION, timestamp: new Date().toISOString() } as const;
  try {
    const { counts, down } = await (await knowledge()).readiness();
    if (!counts) return { status: 'starting', ready: false, down, ...about };
    return { status: 'healthy', ready: true, down, ...about, ...oldHealthFields(counts) };
  } catch (error) {
    log('warn', messageOf(error));
    return { status: 'unhealthy', ready: false, down: ['store'], ...about };
  }
}
