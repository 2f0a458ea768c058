import * as z from 'zod';
import type { UnreadPart } from '../../app/model/elements.ts';
import { brief, countOf } from '../../platform/text.ts';

import { upTo } from '../arguments.ts';

export const projectPathArgument = upTo(4000).optional().describe('App folder, .mpr or .mpk; default: the workspace');
export const fileArgument = z.string().trim().min(1, 'Give the path of a file.').optional();
export const optionalName = upTo(500).optional();
export const nameArgument = upTo(500)
  .refine((name) => name.trim() !== '', 'Give the name of an element, such as MyModule.Customer.')
  .describe('Module.Name or Module.Entity.Attribute');
export const kindArgument = optionalName.describe('microflow, page, entity…, if the name is held twice');

const MOST_GAPS = 3;

/** The warning that heads every reply which may lack something. */
export function gapWarning(gaps: UnreadPart[]): string {
  if (gaps.length === 0) return '';
  const named = gaps.slice(0, MOST_GAPS).map(({ what, why }) => `${brief(what, 160)} (${brief(why)})`);
  if (gaps.length > MOST_GAPS) named.push(`and ${gaps.length - MOST_GAPS} more`);
  return `Warning: this may be incomplete. ${countOf(gaps.length, 'part')} of the app could not be read: ${named.join('; ')}.`;
}
