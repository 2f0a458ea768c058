import * as z from 'zod';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { cursorArgument, type View } from '../reply.ts';
import type { ReviewResult } from './review-run.ts';
import { reviewText } from './review-text.ts';
import { optionalName, projectPathArgument } from './shared.ts';

const file = z.string().trim().min(1, 'Give the path of a file.').optional();

const input = {
  project_path: projectPathArgument,
  module_name: optionalName,
  rule: optionalName.describe('A rule or category: lists its findings'),
  include_marketplace: z.boolean().optional(),
  cursor: cursorArgument,
  format: z.enum(['text', 'sarif', 'html']).optional().describe('The form of the report'),
  output: file.describe('Write the SARIF or HTML report to this file, and print the summary'),
  baseline: file.describe('Report only the findings that this file does not hold'),
  write_baseline: file.describe('Accept all present findings, by writing them to this file'),
  accept_gaps: z.boolean().optional().describe('Do not fail when part of the app cannot be read'),
};
export type ReviewArguments = Input<typeof input>;

export const reviewProject = defineOperation({
  tool: 'review_project',
  title: 'Review the app',
  command: 'review',
  description:
    'Review a Mendix app for security, correctness, performance and upkeep (unused elements too). Gives scores and the findings that matter most, with fixes.',
  input,
  cliOnly: ['format', 'output', 'baseline', 'write_baseline', 'accept_gaps'],
  example: 'review --format sarif --output review.sarif',
  readOnly: true,
  async run(asked: ReviewArguments, context: Context): Promise<ReviewResult> {
    return (await import('./review-run.ts')).runReview(asked, context);
  },
  render(result: ReviewResult, asked: ReviewArguments, view: View): string {
    return result.report ?? reviewText(result, asked, view);
  },
  failure: ({ failure }: ReviewResult): string | undefined => failure,
  exitStatus: ({ findings }: ReviewResult): number => Number(findings.some(({ severity }) => severity === 'error')),
});
