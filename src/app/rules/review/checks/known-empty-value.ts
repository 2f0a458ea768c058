import { expressionsOf } from '../../../analysis/flows/operands.ts';
import { treeOf } from '../../../language/reading.ts';
import { type Node, ungrouped } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { catchesErrors, isActivityOf, type Step } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { emptyWhen, needs } from '../facts/conditions.ts';
import type { FlowFacts } from '../facts/flow.ts';
import { certainlyFrom } from '../facts/paths.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const knownEmptyValue: ReviewRule = {
  id: 'known-empty-value',
  category: 'correctness',
  severity: 'warning',
  title: 'A value is used on the path where it is empty',
  why: 'Changing an empty object, and ordering or multiplying an empty value, are errors at run time. An empty object has no members to copy.',
  fix: "End the path for the empty case, or check whether the decision's branches are swapped.",
  practice: 'check-for-empty',
  page: 'refguide/special-checks',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.decisions.flatMap((decision) => {
      if (decision.kind !== 'decision' || !decision.expression.includes('empty')) return [];
      return (flow.vertexOf(decision)?.exits ?? []).flatMap(({ cases, to }) => {
        const [outcome, other] = cases;
        if (other || (outcome !== 'true' && outcome !== 'false')) return [];
        return emptyWhen(treeOf(decision.expression), outcome === 'true').flatMap((value) => {
          const failing = firstFailure(value, certainlyFrom(to), flow);
          return failing
            ? flow.problem(failing, `uses ${value} after \`${flow.label(decision)}\` found it empty.`)
            : [];
        });
      });
    });
  },
};

/** The first step that fails on an empty variable or member, unless an earlier one may fill it. */
function firstFailure(value: string, steps: Step[], flow: FlowFacts): Step | undefined {
  const [variable = '', member] = value.slice(1).split('/');
  // A new object is never empty, so that path never runs.
  if (!member && flow.sourcesOf(variable).some(({ action }) => action.kind === 'create')) return undefined;
  for (const step of steps) {
    if (catchesErrors(step)) return undefined;
    const expressions = expressionsOf(step).filter(
      ({ source, purpose }) => purpose !== 'constraint' && source.includes(`$${variable}`),
    );
    if (expressions.some(({ source }) => needs(treeOf(source), value))) return step;
    if (!member && isActivityOf(step, 'change') && step.action.variable === variable) return step;
    const copies = !member && isActivityOf(step, 'create', 'change');
    if (copies && expressions.some(({ source }) => isMemberOf(treeOf(source), variable))) return step;
    if (step.kind === 'loop' || mayFill(step, variable, member !== undefined)) return undefined;
  }
  return undefined;
}

/** A member can also be set through another variable, or by whatever is called. */
function mayFill(step: Step, variable: string, isMember: boolean): boolean {
  if (step.kind !== 'activity') return false;
  if (isMember)
    return !isActivityOf(step, 'validation feedback', 'show message', 'log', 'change variable', 'create variable');
  return (
    step.result === variable ||
    (isActivityOf(step, 'change variable', 'change list') && step.action.variable === variable)
  );
}

function isMemberOf(grouped: Node, variable: string): boolean {
  const node = ungrouped(grouped);
  return node.kind === 'path' && node.variable?.text === variable && node.steps.length > 0;
}
