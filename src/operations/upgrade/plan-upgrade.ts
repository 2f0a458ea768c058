import * as z from 'zod';
import type { Harvested } from '../../app/rules/upgrade/harvested.ts';
import type { UpgradePlan } from '../../app/rules/upgrade/plan.ts';
import { UserError } from '../../platform/errors.ts';
import { save } from '../app/output.ts';
import { planRoute } from '../app/plan-route.ts';
import { findProject, openApp } from '../app/project.ts';
import { optionalName, outputArgument, projectPathArgument } from '../app/shared.ts';
import type { Context } from '../context.ts';
import { runAppTask } from '../invoke.ts';
import { defineOperation, type Input } from '../operation.ts';
import { cursorArgument, type View } from '../reply.ts';
import { checklistOf } from './checklist.ts';
import { planText } from './plan-text.ts';

/** Assistants send 11 and 10.24 as numbers. As a number 10.2 may have been 10.20, so that one must be a string. */
const asText = (value: unknown): unknown =>
  typeof value === 'number' && !/\.[12]$/.test(String(value)) ? String(value) : value;

const ANY_LATER_MAJOR = '99';

const input = {
  to: z.preprocess(asText, optionalName).optional().describe('Such as "11" or "10.24"; default: the newest'),
  rule: optionalName.describe('Lists all places of one rule'),
  project_path: projectPathArgument,
  cursor: cursorArgument,
  format: z.enum(['text', 'markdown']).optional().describe('markdown gives a checklist of every place'),
  output: outputArgument.describe('Write the checklist to this file, and print the plan'),
};
export type UpgradeArguments = Input<typeof input>;

export interface UpgradeResult extends UpgradePlan {
  /** The checklist, unless it went to a file. */
  report?: string;
  written?: string;
}

export const planUpgrade = defineOperation({
  tool: 'plan_upgrade',
  title: 'Plan an upgrade',
  command: 'upgrade',
  description:
    'Plan the upgrade of a Mendix app to a later version: the route, and what in this app stops it, changes or is deprecated, with places and fixes. Covers the move to the React client.',
  input,
  cliOnly: ['format', 'output'],
  example: 'upgrade --to 11 --output upgrade.md',
  readOnly: true,
  async run({ to, rule, project_path, format, output }: UpgradeArguments, context: Context): Promise<UpgradeResult> {
    const { harvested, noNotes } = await harvestedFor(project_path, context);
    const plan = await runAppTask(planRoute, { project_path, to, rule, harvested }, context);
    if (noNotes) plan.notChecked.push({ what: 'the release notes', why: noNotes });
    if (output) return { ...plan, written: save(output, checklistOf(plan)) };
    return format === 'markdown' ? { ...plan, report: checklistOf(plan) } : plan;
  },
  render(result: UpgradeResult, asked: UpgradeArguments, view: View): string {
    return result.report ?? planText(result, asked, view);
  },
});

/** The plan is worth having even when the knowledge cannot be reached. */
async function harvestedFor(
  path: string | undefined,
  context: Context,
): Promise<{ harvested?: Harvested; noNotes?: string }> {
  const { mpr, noApp } = await findProject(path, context);
  if (noApp) throw noApp;
  const from = (await context.apps()).versionOf(mpr) ?? (await openApp(path, context)).model.stored.mendixVersion;
  try {
    const { releases, notes, deprecatedPages } = await (await context.knowledge()).releaseHistory(
      from,
      ANY_LATER_MAJOR,
    );
    const harvested = { releases: releases.map(({ version }) => version), notes, deprecatedPages };
    return {
      harvested,
      noNotes: releases.length === 0 ? 'none are harvested, so only the rules were used' : undefined,
    };
  } catch (error) {
    if (error instanceof UserError) return { noNotes: error.message };
    throw error;
  }
}
