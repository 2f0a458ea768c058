import * as z from 'zod';
import type { UpgradePlan } from '../../app/rules/upgrade/plan.ts';
import { fileArgument, optionalName, projectPathArgument } from '../app/shared.ts';
import { cursorArgument } from '../cursor.ts';
import type { Input } from '../operation.ts';

/** Assistants send 11 and 10.24 as numbers. As a number 10.2 may have been 10.20, so that one must be a string. */
const asText = (value: unknown): unknown =>
  typeof value === 'number' && !/\.[12]$/.test(String(value)) ? String(value) : value;

export const input = {
  to: z.preprocess(asText, optionalName).optional().describe('Such as "11" or "10.24"; default: the newest'),
  rule: optionalName.describe('Lists all places of one rule'),
  project_path: projectPathArgument,
  cursor: cursorArgument,
  format: z.enum(['text', 'markdown']).optional().describe('markdown gives a checklist of every place'),
  output: fileArgument.describe('Write the checklist to this file, and print the plan'),
};
export type UpgradeArguments = Input<typeof input>;

export interface UpgradeResult extends UpgradePlan {
  /** The checklist, unless it went to a file. */
  report?: string;
  written?: string;
}
