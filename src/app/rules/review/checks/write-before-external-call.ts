import { groupBy } from '../../../../platform/groups.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { commits, isExternalCall, staysInMemory, subjectOf } from '../facts/actions.ts';
import { certainlyAfter } from '../facts/paths.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const writeBeforeExternalCall: ReviewRule = {
  id: 'write-before-external-call',
  category: 'performance',
  severity: 'info',
  title: 'A flow calls another system while it holds a lock',
  why: 'A changed row stays locked until the microflow ends, so others who write it wait for the other system too.',
  fix: 'Make the call first, and commit after it.',
  practice: 'rest-timeouts-and-connection-reset',
  page: 'refguide/performance-best-practices',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const splitsTransaction = flow.ofKind('call java').some(({ action }) => /Transaction$/i.test(action.call.target));
    if (splitsTransaction || !flow.activities.some(isExternalCall)) return [];
    const found = flow.activities.flatMap((write) => {
      // Nobody else waits for a row that is new.
      const isNew = flow
        .sourcesOf(subjectOf(write))
        .some(({ action }) => action.kind === 'create' || action.kind === 'create list');
      const writes = commits(write) || write.action.kind === 'delete';
      if (!writes || isNew || staysInMemory(write, flow, inspection.app)) return [];
      const call = certainlyAfter(write, flow).find((step) => step.kind === 'activity' && isExternalCall(step));
      return call ? { call, write } : [];
    });
    return [...groupBy(found, ({ call }) => call)].map(([call, writes]) => {
      const names = listOf(writes.map(({ write }) => `\`${flow.label(write)}\``));
      return flow.problem(call, `runs after ${names}, in the same transaction.`);
    });
  },
};
