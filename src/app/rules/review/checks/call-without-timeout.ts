import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const callWithoutTimeout: ReviewRule = {
  id: 'call-without-timeout',
  category: 'correctness',
  severity: 'warning',
  title: 'A call to another system has no timeout',
  why: 'If the other system never answers, the microflow waits for ever and keeps its transaction and connection.',
  fix: 'Set Use timeout on request to Yes.',
  practice: 'rest-timeouts-and-connection-reset',
  page: 'refguide/call-rest-action',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow
      .ofKind('call REST', 'call web service')
      .filter(({ action }) => action.http.timeout === undefined)
      .map((activity) => flow.problem(activity, 'has no timeout.'));
  },
};
