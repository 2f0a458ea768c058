import { COMMIT, inLoop } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const nanoflowCommitInLoop: ReviewRule = {
  id: 'nanoflow-commit-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A commit in a loop of a nanoflow',
  why: 'Each commit is a request to the server or, offline, a write to the database of the device.',
  fix: 'Collect the objects in a list, and commit that list once after the loop.',
  practice: 'commit-list-after-loop',
  page: 'refguide/performance-best-practices',
  kinds: ['nanoflow'],

  check: inLoop(COMMIT),
};
