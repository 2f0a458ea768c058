import { FAILURE_STATUS, type FailureKind, messageOf, UserError } from '../platform/errors.ts';
import { log } from '../platform/log.ts';
import { maskText } from '../platform/secrets/index.ts';

/** The words for a failed call. What the user cannot put right is also logged, with its stack. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return maskText(error.message);
  log('error', error instanceof Error ? (error.stack ?? error.message) : String(error));
  return `mxpert failed: ${maskText(messageOf(error))}`;
}

export function statusOf(error: unknown): (typeof FAILURE_STATUS)[FailureKind] | 500 {
  return error instanceof UserError ? FAILURE_STATUS[error.kind] : 500;
}
