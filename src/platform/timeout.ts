import { Job } from './job.ts';

/** The result, or undefined when the time runs out first. The work goes on either way. */
export function withTimeout<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Job(() => work).follow(() => {}, ms);
}
