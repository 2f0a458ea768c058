import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { DELETE, inLoop } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const deleteInLoop: ReviewRule = {
  id: 'delete-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A delete in a loop',
  why: 'Each delete is a separate trip to the database, so the time grows with the list.',
  fix: 'Collect the objects in a list, and delete that list after the loop.',
  practice: 'delete-list-after-loop',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: FLOW_KINDS,

  check: inLoop(DELETE),
};
