import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { calledInLoop, EXTERNAL_CALL } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const indirectExternalCallInLoop: ReviewRule = {
  id: 'indirect-external-call-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A loop calls a flow that calls another system',
  why: 'Each call waits for the network while the transaction stays open, and one failure undoes the whole list.',
  fix: 'Send one request for the whole list, or run the calls in a task queue.',
  practice: 'external-calls-in-loops',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: FLOW_KINDS,

  check: calledInLoop(EXTERNAL_CALL),
};
