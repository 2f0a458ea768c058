import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { COMMIT, calledInLoop } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const indirectCommitInLoop: ReviewRule = {
  id: 'indirect-commit-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A loop calls a flow that commits',
  why: 'Each commit is a separate trip to the database, so the time grows with the list.',
  fix: 'Let the called flow change without committing, and commit the list once after the loop.',
  practice: 'commit-list-after-loop',
  page: 'refguide/performance-best-practices',
  kinds: FLOW_KINDS,

  check: calledInLoop(COMMIT),
};
