/** The kinds of failure, each with its HTTP status. */
export const FAILURE_STATUS = {
  invalid: 400,
  forbidden: 403,
  missing: 404,
  'too-large': 413,
  unavailable: 503,
} as const;
export type FailureKind = keyof typeof FAILURE_STATUS;

/** A failure that the user can put right. Its message names the cause and the fix, and is shown as it is. */
export class UserError extends Error {
  /** What a front that has statuses picks one by. */
  readonly kind: FailureKind;

  constructor(message: string, { kind = 'invalid', cause }: { kind?: FailureKind; cause?: unknown } = {}) {
    super(message, { cause });
    this.kind = kind;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for a failure (`ENOENT`, `ECONNREFUSED`), looked for along the chain of causes. */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'code' in error && typeof error.code === 'string' ? error.code : codeOf(error.cause);
}
