import { countOf } from '../../../../platform/text.ts';
import { comparisonsIn, pathsIn, treeOf, variableOf } from '../../../language/reading.ts';
import { nodesOf } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { isActivityOf } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { loadedLists } from '../facts/actions.ts';
import type { FlowFacts, VariableUse } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const retrieveToCount: ReviewRule = {
  id: 'retrieve-to-count',
  category: 'performance',
  severity: 'warning',
  title: 'A list is loaded only to count it',
  why: 'Every object is loaded into memory for one number. The runtime makes a count query only of a microflow retrieve that feeds a single aggregate.',
  fix: 'Give each aggregate a retrieve of its own, in a microflow. To test whether any object exists, retrieve the first only.',
  practice: 'count-and-first-without-loading-list',
  page: 'refguide/aggregate-list',
  kinds: FLOW_KINDS,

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
        const onlyDecides = tests.every(({ step }) => step.kind === 'decision');
        return { ...says(onlyDecides ? 'see whether there are any' : 'see how many there are'), severity: 'info' };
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
  const tree = treeOf(expression?.source ?? '');
  const measured = nodesOf(tree).flatMap((node) =>
    node.kind === 'call' && node.name.text === 'length' ? node.arguments : [],
  );
  const compared = comparisonsIn(tree).flatMap(({ left, right }) => (right.kind === 'empty' ? left : []));
  const tested = new Set([...measured, ...compared].filter((node) => variableOf(node) === variable));
  return tested.size > 0 && pathsIn(tree).every((path) => path.variable?.text !== variable || tested.has(path));
}

function isCountingLoop({ step: loop, expression }: VariableUse, flow: FlowFacts): boolean {
  if (loop.kind !== 'loop' || expression || flow.usesOf(loop.iterator).length > 0) return false;
  const body = flow.activities.filter(({ loopId }) => loopId === loop.id);
  return body.length > 0 && body.every(({ action }) => action.kind === 'change variable' && addsOne(action.value));
}

function addsOne(expression: string): boolean {
  const tree = treeOf(expression);
  if (tree.kind !== 'operation' || !variableOf(tree.first)) return false;
  const [step, more] = tree.rest;
  return !more && step?.operator.text === '+' && step.operand.kind === 'number' && step.operand.value === '1';
}
