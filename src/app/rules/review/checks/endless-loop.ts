import { treeOf, variableOf } from '../../../language/reading.ts';
import { type Node, nodesOf } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { catchesErrors, isActivityOf, type Loop, type Step } from '../../../model/flows/flow.ts';
import { graphOf } from '../../../model/flows/graph.ts';
import type { Problem } from '../../rule.ts';
import { callsOf } from '../facts/actions.ts';
import type { FlowFacts } from '../facts/flow.ts';
import { certainlyFrom } from '../facts/paths.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const endlessLoop: ReviewRule = {
  id: 'endless-loop',
  category: 'correctness',
  severity: 'warning',
  title: 'A loop or a recursion cannot end',
  why: 'Once it starts, it holds a thread until the runtime runs out of memory or stack.',
  fix: 'Change what the condition reads inside the loop, or add a decision that leaves it.',
  practice: 'trace-every-path',
  page: 'refguide/loop',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const loops = flow.loops
      .filter((loop) => !loop.list && neverEnds(loop, flow))
      .map((loop) => flow.problem(loop, 'has no break, and nothing inside it changes its condition.'));
    const first = certainlyFrom(graphOf(flow.content).outermost.find(({ step }) => step.kind === 'start'));
    const recursions = callsOf(flow, inspection.app)
      .filter(({ step, callee }) => callee === element && first.includes(step) && !first.some(catchesErrors))
      .map(({ step }) => flow.problem(step, 'calls the flow itself, before any decision.'));
    return [...loops, ...recursions];
  },
};

function neverEnds(loop: Loop, flow: FlowFacts): boolean {
  const inside = flow.content.steps.filter((step) => flow.loopsAround(step).includes(loop));
  if (catchesErrors(loop) || inside.some(({ kind }) => kind === 'break' || kind === 'raise error')) return false;
  const condition = treeOf(loop.condition);
  if (condition.kind === 'boolean') return condition.value === 'true';
  const nodes = nodesOf(condition);
  const variables = nodes.flatMap((node) => variableOf(node) ?? []);
  // A member, the time and a function's result, such as a list's length, can change in other ways.
  const isPlain = (node: Node): boolean =>
    node.kind === 'path'
      ? variableOf(node) !== undefined
      : node.kind !== 'token' && (node.kind !== 'call' || node.name.text === 'not');
  const changes = (step: Step): boolean =>
    isActivityOf(step, 'change variable', 'change list') && !step.disabled && variables.includes(step.action.variable);
  const holdsList = variables.some((variable) => flow.typesAt(variable, loop).some((type) => type.includes('.')));
  return variables.length > 0 && nodes.every(isPlain) && !holdsList && !inside.some(changes);
}
