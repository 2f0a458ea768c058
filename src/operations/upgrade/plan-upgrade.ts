import type { Harvested } from '../../app/rules/upgrade/harvested.ts';
import { UserError } from '../../platform/errors.ts';
import { save } from '../app/output.ts';
import { planRoute } from '../app/plan-route.ts';
import { findProject, openApp } from '../app/project.ts';
import type { Context } from '../context.ts';
import { runAppTask } from '../invoke.ts';
import { defineOperation } from '../operation.ts';
import type { View } from '../reply.ts';
import { checklistOf } from './checklist.ts';
import { planText } from './plan-text.ts';
import { input, type UpgradeArguments, type UpgradeResult } from './plan-types.ts';

const ANY_LATER_MAJOR = '99';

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
