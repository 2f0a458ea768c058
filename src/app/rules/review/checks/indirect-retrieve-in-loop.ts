import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { calledInLoop, RETRIEVE } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const indirectRetrieveInLoop: ReviewRule = {
  id: 'indirect-retrieve-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A loop calls a flow that queries the database',
  why: 'It is one query for each item, so the time grows with the list.',
  fix: 'Retrieve the objects once before the loop, and pass them to the called flow.',
  practice: 'retrieve-before-loop',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: FLOW_KINDS,

  check: calledInLoop(RETRIEVE),
};
