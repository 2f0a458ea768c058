import * as z from 'zod';
import { cursorArgument } from '../cursor.ts';
import type { Input } from '../operation.ts';
import { fileArgument, optionalName, projectPathArgument } from './shared.ts';

export const input = {
  project_path: projectPathArgument,
  module_name: optionalName,
  rule: optionalName.describe('A rule or category: lists its findings'),
  include_marketplace: z.boolean().optional(),
  cursor: cursorArgument,
  format: z.enum(['text', 'sarif', 'html']).optional().describe('The form of the report'),
  output: fileArgument.describe('Write the SARIF or HTML report to this file, and print the summary'),
  baseline: fileArgument.describe('Report only the findings that this file does not hold'),
  write_baseline: fileArgument.describe('Accept all present findings, by writing them to this file'),
  accept_gaps: z.boolean().optional().describe('Do not fail when part of the app cannot be read'),
};
export type ReviewArguments = Input<typeof input>;
