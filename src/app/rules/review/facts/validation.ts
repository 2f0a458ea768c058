import { treeOf } from '../../../language/reading.ts';
import type { Node } from '../../../language/syntax/tree.ts';
import type { App } from '../../../model/app.ts';
import type { Activity, Flow } from '../../../model/flows/flow.ts';

/**
 * The objects that an activity gives validation feedback on, itself or in the flows with a verdict that it calls. Each is
 * a variable, or `Variable/Association`.
 */
export function validatedBy({ action }: Activity, app: App, entered: Set<Flow> = new Set()): string[] {
  if (action.kind === 'validation feedback') return [action.variable];
  if (action.kind !== 'call microflow' && action.kind !== 'call nanoflow') return [];
  const callee = app.contentNamed(action.call.target, action.kind === 'call microflow' ? 'microflow' : 'nanoflow');
  if (callee?.returnType?.name !== 'Boolean' || entered.has(callee)) return [];
  entered.add(callee);
  const checked = callee.steps.flatMap((step) =>
    step.kind === 'activity' && !step.disabled ? validatedBy(step, app, entered) : [],
  );
  return action.call.arguments
    .filter(({ parameter }) => checked.includes(parameter))
    .flatMap(({ expression = '' }) => objectIn(treeOf(expression)) ?? []);
}

function objectIn(node: Node): string | undefined {
  if (node.kind !== 'path' || !node.variable || node.steps.length > 2) return undefined;
  return [node.variable, ...node.steps.slice(0, 1)].map(({ text }) => text).join('/');
}
