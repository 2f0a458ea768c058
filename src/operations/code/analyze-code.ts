import { join } from 'node:path';
import * as z from 'zod';
import type { CodeHealth } from '../../code/health/analyze.ts';
import type { AppFacts } from '../../code/health/mendix.ts';
import type { Scan } from '../../code/health/scanner.ts';
import { folderOf } from '../../code/sources/paths.ts';
import { UserError } from '../../platform/errors.ts';
import { describeProgress } from '../../platform/job.ts';
import { codeFacts } from '../app/code-facts.ts';
import { upTo } from '../arguments.ts';
import type { Context } from '../context.ts';
import { cursorArgument } from '../cursor.ts';
import { runAppTask } from '../invoke.ts';
import { defineOperation, type Input } from '../operation.ts';
import { type CallInput, paginate, type View } from '../reply.ts';
import { healthText, TOPICS } from './analyze-code-text.ts';
import { workspaceArgument, workspaceFolder } from './shared.ts';

const input = {
  path: upTo(1000).trim().optional().describe('Glob, or a file for who imports it'),
  show: z.enum(TOPICS).optional(),
  include_marketplace: z.boolean().optional(),
  workspace: workspaceArgument,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

export const analyzeCode = defineOperation({
  tool: 'analyze_code',
  title: 'Code health',
  command: 'metrics',
  route: 'POST /analyze-code',
  description: 'Health of source code: complex functions, imports and cycles, dead files, test gaps, duplicates.',
  input,
  positional: ['path'],
  example: 'metrics src --show dead',
  readOnly: true,
  async run({ path, include_marketplace, workspace }: Arguments, context: Context): Promise<CodeHealth> {
    const root = await workspaceFolder(workspace, false, context);
    const { scannerFor } = await import('../../code/health/scanner.ts');
    const { analyzeHealth } = await import('../../code/health/analyze.ts');
    const { readCodeSettings } = await import('../../code/sources/settings.ts');
    const job = scannerFor(root).scan(readCodeSettings(root, context.settings, process.env));
    const scan = await context.follow(job);
    // With some files unread, those that they import would pass for dead.
    if (!scan) {
      const message = `${describeProgress(job.progress)}. The work goes on: ask again in a moment.`;
      throw new UserError(message, { kind: 'unavailable' });
    }
    return analyzeHealth(scan, { path, includeMarketplace: include_marketplace, apps: await appsIn(scan, context) });
  },
  render(health: CodeHealth, given: Arguments, view: View): string {
    const call = (changes: CallInput): string => view.call('metrics', { ...given, cursor: undefined, ...changes });
    const next = (cursor: string): string => call({ cursor });
    return paginate({ ...healthText(health, given.show, call), cursor: given.cursor, next }, view);
  },
});

async function appsIn({ root, appFiles }: Scan, context: Context): Promise<Map<string, AppFacts>> {
  const apps = new Map<string, AppFacts>();
  for (const file of appFiles) {
    const facts = await runAppTask(codeFacts, { mpr: join(root, file) }, context);
    const folder = folderOf(file);
    apps.set(folder, apps.has(folder) ? { ...facts, whyUnknown: 'its folder has several .mpr files' } : facts);
  }
  return apps;
}
