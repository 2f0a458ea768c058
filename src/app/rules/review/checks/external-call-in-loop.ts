import { EXTERNAL_CALL, inLoop } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const externalCallInLoop: ReviewRule = {
  id: 'external-call-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'An external call in a loop',
  why: 'Each call waits for the network while the transaction stays open, and one failure undoes the whole list.',
  fix: 'Send one request for the whole list, or run the calls in a task queue.',
  practice: 'external-calls-in-loops',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: ['microflow'],

  check: inLoop(EXTERNAL_CALL),
};
