import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { calledInLoop, DELETE } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const indirectDeleteInLoop: ReviewRule = {
  id: 'indirect-delete-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A loop calls a flow that deletes',
  why: 'Each delete is a separate trip to the database, so the time grows with the list.',
  fix: 'Let the called flow add the objects to a list, and delete that list after the loop.',
  practice: 'delete-list-after-loop',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: FLOW_KINDS,

  check: calledInLoop(DELETE),
};
