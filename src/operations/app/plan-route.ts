// The part of plan_upgrade that reads the app, and that a server therefore runs on its app thread.
import * as z from 'zod';
import type { Harvested } from '../../app/rules/upgrade/harvested.ts';
import type { UpgradePlan } from '../../app/rules/upgrade/plan.ts';
import type { Context } from '../context.ts';
import type { AppTask, Input } from '../operation.ts';
import { openApp } from './project.ts';
import { optionalName, projectPathArgument } from './shared.ts';

const input = {
  project_path: projectPathArgument,
  to: optionalName,
  rule: optionalName,
  harvested: z.custom<Harvested>().optional(),
};

export const planRoute: AppTask<typeof input, UpgradePlan> = {
  command: 'plan-route',
  async run({ project_path, ...options }: Input<typeof input>, context: Context): Promise<UpgradePlan> {
    const { planUpgrade } = await import('../../app/rules/upgrade/plan.ts');
    return planUpgrade(await openApp(project_path, context), options);
  },
};
