import { type Dispatcher, errors, interceptors } from 'undici';
import { UserError } from './errors.ts';

/** When a request that failed for a passing reason is sent again. */
export interface RetryPolicy {
  attempts: number;
  /** Each later pause is twice as long, unless the server asks for more. */
  firstPauseMs: number;
  /** No attempt starts later than this after the first. */
  pausesMs: number;
  /** Called with a pause that the server has asked for. */
  onAskedToWait?(waitMs: number): void;
}

export function isRetryable(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

/** The wait that a reply asks for: by `Retry-After`, in seconds or as a date, or by OpenAI's `Retry-After-Ms`. */
export function retryAfterMs(headers: Record<string, unknown>): number | undefined {
  const header = String(headers['retry-after'] ?? '').trim();
  const standard = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  const wait = Number(headers['retry-after-ms']) || standard;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** undici's interceptor for one request. Its own policy would try again sooner than a long `Retry-After` allows. */
export function retrying(policy: RetryPolicy): Dispatcher.DispatcherComposeInterceptor {
  const deadline = Date.now() + policy.pausesMs;
  let attempt = 0;
  return interceptors.retry({
    // The last reply is returned as it is, since its body says what is wrong.
    throwOnError: false,
    retry(error: Error, _context: unknown, decide: (error?: Error | null) => void): void {
      const reply = error instanceof errors.RequestRetryError ? error : undefined;
      if (error instanceof UserError || (reply && !isRetryable(reply.statusCode))) {
        decide(error);
        return;
      }
      const asked = retryAfterMs(reply?.headers ?? {});
      const backoff = policy.firstPauseMs * 2 ** attempt++ * (0.75 + Math.random() / 2);
      const pause = Math.max(backoff, asked ?? 0);
      if (asked !== undefined || reply?.statusCode === 429) policy.onAskedToWait?.(pause);
      if (attempt >= policy.attempts || Date.now() + pause > deadline) decide(error);
      else setTimeout(() => decide(null), pause);
    },
  });
}
