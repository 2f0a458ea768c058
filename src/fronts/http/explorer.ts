import { basename } from 'node:path';
import type { Hono } from 'hono';
import { parseInput } from '../../operations/arguments.ts';
import type { Parts } from '../../operations/context.ts';
import { explorerView } from '../../operations/explorer/task.ts';
import { runAppTask } from '../../operations/invoke.ts';
import { UserError } from '../../platform/errors.ts';
import { untilDone } from '../../platform/job.ts';
import { isRecord } from '../../platform/json.ts';
import type { HttpEnv } from './guards.ts';
import { readJson } from './rest.ts';

/** What the explorer's page asks for. These routes serve that page alone, and are no part of the REST API. */
export function addExplorerData(app: Hono<HttpEnv>, parts: Parts, { hasDashboard }: { hasDashboard: boolean }): void {
  app.get('/explorer/site', (c) => c.json({ apps: parts.workspaces.map((path) => basename(path)), hasDashboard }));
  app.post('/explorer/view', async (c) => {
    const given = await readJson(c);
    if (!isRecord(given)) throw new UserError('The request must be a JSON object.');
    const input = parseInput(explorerView.input, given, (name) => name);
    return c.json(await runAppTask(explorerView, input, { ...parts, access: c.get('access'), follow: untilDone }));
  });
}
