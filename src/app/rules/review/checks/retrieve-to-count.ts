import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import { isActivityOf } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { loadedLists } from '../facts/actions.ts';
import type { FlowFacts, VariableUse } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type ReviewRule } from '../rule.ts';

export const retrieveToCount: ReviewRule = {
  id: 'retrieve-to-count',
  category: 'performance',
  severity: 'warning',
  title: 'A list is loaded only to count it',
  why: 'Every object is loaded into memory for one number. The runtime makes a count query only of a microflow retrieve that feeds a single aggregate.',
  fix: 'Give each aggregate a retrieve of its own, in a microflow. To test whether any object exists, retrieve the first only.',
  practice: 'count-and-first-without-loading-list',
  page: 'refguide/aggregate-list',
  kinds: FLOWS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return loadedLists(flow).flatMap(({ activity, uses }) => {
      const says = (purpose: string): Problem => flow.problem(activity, `loads every object, only to ${purpose}.`);
      const aggregates = uses.flatMap((use) => plainAggregateIn(use) ?? []);
      const tests = uses.filter((use) => isEmptyTest(use, activity.result));
      const workOut = `work out ${countOf(aggregates.length, 'aggregate')}`;
      if (aggregates.length === uses.length) {
        const isOptimized = uses.length === 1 && element.kind !== 'nanoflow';
        return isOptimized ? [] : says(workOut);
      }
      // With a constraint this is mostly a check for a duplicate, which finds few objects.
      if (tests.length === uses.length && activity.action.xpath.trim()) {
        return { ...says('see whether there are any'), severity: 'info' };
      }
      if (aggregates.length + tests.length === uses.length) {
        const onlyCounts = aggregates.every((operation) => operation === 'count');
        return says(
          onlyCounts ? 'see how many there are, or whether there are any' : `${workOut} and see whether there are any`,
        );
      }
      return uses.every((use) => isCountingLoop(use, flow)) ? says('count them in a loop') : [];
    });
  },
};

/** The function of an aggregate that the database could work out. */
function plainAggregateIn({ step }: VariableUse): string | undefined {
  return isActivityOf(step, 'aggregate') && !step.action.expression ? step.action.operation : undefined;
}

function isEmptyTest({ expression }: VariableUse, variable: string): boolean {
  const source = expression?.source ?? '';
  const rest = source.replace(/length\(\s*\$\w+\s*\)|\$\w+\s*!?=\s*empty/g, '');
  return rest !== source && !rest.includes(`$${variable}`);
}

function isCountingLoop({ step: loop, expression }: VariableUse, flow: FlowFacts): boolean {
  if (loop.kind !== 'loop' || expression || flow.usesOf(loop.iterator).length > 0) return false;
  const body = flow.activities.filter(({ loopId }) => loopId === loop.id);
  const addsOne = /^\s*\$\w+\s*\+\s*1\s*$/;
  return body.length > 0 && body.every(({ action }) => action.kind === 'change variable' && addsOne.test(action.value));
}
