// The far side of AppThread.

import type { MessagePort } from 'node:worker_threads';
import { messageOf, UserError } from '../platform/errors.ts';
import { untilDone } from '../platform/job.ts';
import { shutdown } from '../platform/shutdown.ts';
import { appTasks } from './app/index.ts';
import type { AppOutcome, AppReply, AppRequest } from './app-thread.ts';
import type { Parts } from './context.ts';

export function answerAppRequests(port: MessagePort, parts: Parts): void {
  port.on('message', async (request: AppRequest | 'shutdown') => {
    if (request === 'shutdown') return shutdown.abort();
    const outcome = await outcomeOf(request, parts);
    const reply: AppReply = { ...outcome, id: request.id, opened: (await parts.apps()).opened() };
    port.postMessage(reply);
  });
}

async function outcomeOf({ command, input, access, workspaces }: AppRequest, parts: Parts): Promise<AppOutcome> {
  try {
    const operation = appTasks.find((each) => each.command === command);
    if (!operation) throw new Error(`${command} is no app operation.`);
    return { json: JSON.stringify(await operation.run(input, { ...parts, access, workspaces, follow: untilDone })) };
  } catch (error) {
    const stack = error instanceof Error ? error.stack : undefined;
    return { error: { message: messageOf(error), stack, kind: error instanceof UserError ? error.kind : undefined } };
  }
}
