import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { inLoop, RETRIEVE } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const retrieveInLoop: ReviewRule = {
  id: 'retrieve-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A database retrieve in a loop',
  why: 'It is one query for each item, so the time grows with the list.',
  fix: 'Retrieve the objects once before the loop, and use Find or Filter on that list inside it.',
  practice: 'retrieve-before-loop',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: FLOW_KINDS,

  check: inLoop(RETRIEVE),
};
