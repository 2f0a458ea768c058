import { groupBy } from '../../../../platform/groups.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { catchesErrors, isActivityOf, type Step } from '../../../model/flows/flow.ts';
import { graphOf, successorsOf } from '../../../model/flows/graph.ts';
import type { Problem } from '../../rule.ts';
import { commits, subjectOf } from '../facts/actions.ts';
import type { FlowFacts, VariableUse } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const rollbackAfterCommit: ReviewRule = {
  id: 'rollback-after-commit',
  category: 'correctness',
  severity: 'warning',
  title: 'An object is rolled back just after its commit',
  why: 'Rollback only returns an object to its last commit, so it undoes nothing here.',
  fix: 'Commit only once the change is certain, or raise an error to undo the transaction.',
  practice: 'trace-every-path',
  page: 'refguide/rollback-object',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.ofKind('rollback').flatMap((rollback) => {
      const { variable } = rollback.action;
      const last = lastBefore(rollback, flow, stepsThatMayChange(variable, flow));
      const isCommit = (step: Step): boolean =>
        step.kind === 'activity' && commits(step) && subjectOf(step) === variable && !catchesErrors(step);
      const [commit] = last;
      if (!commit || !last.every(isCommit)) return [];
      return flow.problem(rollback, `comes after \`${flow.label(commit)}\`, with no change between them.`);
    });
  },
};

/** The steps that make, change, commit or hand on an object, and the loops around them. */
function stepsThatMayChange(variable: string, flow: FlowFacts): Set<Step> {
  const onlyReads = ({ step, expression }: VariableUse): boolean =>
    expression ? expression.purpose !== 'argument' : isActivityOf(step, 'retrieve by association', 'rollback');
  const uses = flow.usesOf(variable).filter((use) => use.whole && !onlyReads(use));
  const steps = [...flow.sourcesOf(variable), ...uses.map(({ step }) => step)];
  return new Set(steps.flatMap((step) => [step, ...flow.loopsAround(step)]));
}

/** On each way to a step, the last of the given steps, or else the start of the flow. */
function lastBefore(end: Step, flow: FlowFacts, given: Set<Step>): Step[] {
  const edges = [...graphOf(flow.content).vertices.values()].flatMap((vertex) =>
    successorsOf(vertex).map((next) => ({ from: vertex.step, to: next.step })),
  );
  const incoming = groupBy(edges, ({ to }) => to);
  const found: Step[] = [];
  const passed = new Set([end]);
  for (const step of passed) {
    const earlier = incoming.get(step)?.map(({ from }) => from) ?? flow.loopsAround(step).slice(0, 1);
    if (earlier.length === 0 || given.has(step)) found.push(step);
    else for (const each of earlier) passed.add(each);
  }
  return found;
}
