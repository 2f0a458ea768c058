import type { Context } from '../context.ts';
import { defineOperation } from '../operation.ts';
import type { View } from '../reply.ts';
import { input, type ReviewArguments } from './review-input.ts';
import { type ReviewResult, reviewText } from './review-text.ts';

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
