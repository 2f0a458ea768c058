import { groupBy } from '../../../../platform/groups.ts';
import type { Flow, Step } from '../../../model/flows/flow.ts';

/** Each step once, along the paths from the start, with a loop before what is in it. The keyboard follows this order. */
export function inReadingOrder({ steps, edges }: Flow): Step[] {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const sequence = edges.filter(({ kind }) => kind === 'sequence');
  const outgoing = groupBy(sequence, ({ from }) => from.id);
  const reached = new Set(sequence.map(({ to }) => to.id));
  const entries = groupBy(
    steps.filter(({ id }) => !reached.has(id)),
    ({ loopId }) => loopId,
  );
  const order = new Set<Step>();
  const waiting = [...steps.filter(({ kind }) => kind === 'start'), ...steps].reverse();
  for (let step = waiting.pop(); step; step = waiting.pop()) {
    if (order.has(step)) continue;
    order.add(step);
    const next = (outgoing.get(step.id) ?? []).flatMap(({ to }) => byId.get(to.id) ?? []);
    waiting.push(...[...(entries.get(step.id) ?? []), ...next].reverse());
  }
  return [...order];
}
