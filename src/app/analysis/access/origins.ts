// Which objects a flow's variable holds, as far as the flow itself says.
import type { Activity, Flow } from '../../model/flows/flow.ts';

export interface Origin {
  /** What the retrieve that gave them is limited to. */
  xpath?: string;
  /** Set if the flow has just created them. */
  isNew?: true;
}

/** Empty for a parameter, and for a variable that is filled in several places. */
export function originOf(variable: string, { steps }: Flow): Origin {
  const names = new Set([variable]);
  for (const name of names) {
    const [step, other] = steps.filter((each) =>
      each.kind === 'loop'
        ? each.iterator === name
        : each.kind === 'activity' && (each.result === name || addsTo(name, each)),
    );
    if (!step || other) break;
    if (step.kind === 'loop') names.add(step.list);
    if (step.kind !== 'activity') continue;
    if (step.action.kind !== 'list operation') return originOfResult(step);
    if (step.action.operation !== 'union') names.add(step.action.variable);
  }
  return {};
}

export function originOfResult({ action }: Activity): Origin {
  if (action.kind === 'create') return { isNew: true };
  if (action.kind === 'retrieve') return { xpath: action.xpath.trim() || undefined };
  return action.kind === 'retrieve by association' ? { xpath: `[${action.association} = $${action.variable}]` } : {};
}

function addsTo(list: string, { action }: Activity): boolean {
  return action.kind === 'change list' && action.variable === list && ['add', 'set'].includes(action.operation);
}
