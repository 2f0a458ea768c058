import type { OpenMerge } from '../diff/merge.ts';

/** What a reply, a handbook and the explorer say first of an app in the middle of a merge. */
export function mergeNotice({ kind, conflicted }: OpenMerge): string {
  if (!conflicted) return 'A merge is open in this app: its model has no conflict left, but is not committed yet.';
  const what = kind.endsWith('merge') ? `A ${kind} is open` : `A ${kind} has stopped on a merge`;
  return `${what}, with conflicts in this app's model. The model is half merged, so elements may only seem missing, broken or unused. Resolve it in Studio Pro.`;
}
