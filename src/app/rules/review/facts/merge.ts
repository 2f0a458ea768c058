import type { Inspection } from '../inspection.ts';

/** For a rule that holds one document against another: in a half merged model they may be from different sides. */
export function whileMerging({ isHalfMerged }: Inspection): string | undefined {
  return isHalfMerged ? 'a merge is open, so the model is half merged' : undefined;
}
