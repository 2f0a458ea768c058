import type { Activity } from '../../../model/flows/flow.ts';
import { inLoop } from '../facts/loops.ts';
import type { ReviewRule } from '../rule.ts';

export const microflowCallInNanoflowLoop: ReviewRule = {
  id: 'microflow-call-in-nanoflow-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A nanoflow calls a microflow in a loop',
  why: 'Each call is a request from the client to the server, and the user waits for all of them in turn.',
  fix: 'Pass the whole list to one microflow, and loop there.',
  practice: 'nanoflow-or-microflow',
  page: 'refguide/performance-best-practices',
  kinds: ['nanoflow'],

  check: inLoop({
    does: 'calls the server',
    incurredBy: ({ action }: Activity): boolean => action.kind === 'call microflow',
  }),
};
