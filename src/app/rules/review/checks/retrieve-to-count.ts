import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import { loopSourceOf } from '../../../model/versions.ts';
import { loadedLists } from '../facts/actions.ts';
import { type FlowFacts, isLoop, type VariableUse } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type Problem, type Rule } from '../rule.ts';

export const retrieveToCount: Rule = {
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

    return loadedLists(flow).flatMap(({ activity, source, variable, uses }) => {
      const says = (purpose: string): Problem[] => [
        flow.problem(activity.node, `loads every object, only to ${purpose}.`),
      ];
      if (uses.every(isPlainAggregate)) {
        const isOptimized = uses.length === 1 && element.kind !== 'nanoflow';
        return isOptimized ? [] : says(`work out ${countOf(uses.length, 'aggregate')}`);
      }
      // With a constraint this is mostly a check for a duplicate, which finds few objects.
      if (source.string('XpathConstraint').trim() && uses.every((use) => isEmptyTest(use, variable)))
        return says('see whether there are any').map((problem) => ({ ...problem, severity: 'info' }));
      if (uses.every((use) => isPlainAggregate(use) || isEmptyTest(use, variable)))
        return says('see how many there are, or whether there are any');
      return uses.every((use) => isCountingLoop(use, flow)) ? says('count them in a loop') : [];
    });
  },
};

function isPlainAggregate({ node }: VariableUse): boolean {
  return (
    node.shortType === 'AggregateAction' &&
    !node.flag('UseExpression') &&
    /^(Count|Sum|Average|Minimum|Maximum)$/.test(node.string('AggregateFunction'))
  );
}

function isEmptyTest({ text }: VariableUse, variable: string): boolean {
  const rest = text.replace(/length\(\s*\$\w+\s*\)|\$\w+\s*!?=\s*empty/g, '');
  return rest !== text && !rest.includes(`$${variable}`);
}

function isCountingLoop({ node, field }: VariableUse, flow: FlowFacts): boolean {
  const loop = field === 'ListVariableName' ? node.closest(isLoop) : undefined;
  if (!loop || flow.usesOf(loopSourceOf(loop).iterator).length > 0) return false;
  const body = flow.activities.filter(({ loops }) => loop.is(loops[0]));
  return body.length > 0 && body.every(({ action }) => /^\s*\$\w+\s*\+\s*1\s*$/.test(action.string('Value')));
}
