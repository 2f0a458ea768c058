import * as z from 'zod';
import { UserError } from '../../platform/errors.ts';
import { nameArgument, optionalName } from '../app/shared.ts';
import type { Context } from '../context.ts';
import type { AppTask, Input } from '../operation.ts';
import type { Reply } from './views.ts';

const target = { kind: nameArgument, name: nameArgument };
const revisions = { from: z.string().trim().min(1).max(4000), to: z.string().trim().max(4000).optional() };

const input = {
  request: z.discriminatedUnion('view', [
    z.object({ view: z.enum(['app', 'overview', 'modules', 'access', 'review', 'search']) }),
    z.object({ view: z.literal('upgrade'), to: optionalName }),
    z.object({ view: z.literal('contents'), name: nameArgument }),
    z.object({ view: z.enum(['element', 'relations']), ...target }),
    z.object({ view: z.enum(['state', 'commits']) }),
    z.object({ view: z.literal('query'), sql: z.string() }),
    z.object({ view: z.literal('changes'), ...revisions }),
    z.object({ view: z.literal('change'), ...revisions, ...target }),
  ]),
  /** A place in the list of workspaces, so that a page can name no other app. */
  app: z.int().min(0).default(0),
};

/** The data of one page of the explorer. */
export const explorerView: AppTask<typeof input, Reply> & { input: typeof input } = {
  command: 'explorer-view',
  input,
  async run({ request, app }: Input<typeof input>, context: Context): Promise<Reply> {
    const path = context.workspaces[app];
    if (path) return (await import('./live.ts')).liveReply(request, path, context);
    if (app > 0) throw new UserError('This server has no such workspace.', { kind: 'missing' });
    throw new UserError('The explorer is off: this server was started without --workspace.', { kind: 'forbidden' });
  },
};
