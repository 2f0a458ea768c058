// Which steps and connections of a flow were added, removed or changed, for its picture.
import type { Edge, Flow, FlowParameter, Step } from '../model/flows/flow.ts';
import { inCanonicalOrder } from '../model/flows/order.ts';
import { type Pairing, pairUp } from '../model/pairing.ts';
import type { Change, Changes } from '../render/pictures/picture.ts';

type Part = Step | FlowParameter;

/** Moving or resizing a step changes nothing. */
function contentOf(part: Part): string {
  return JSON.stringify({ ...part, id: '', loopId: '', position: '', size: '' }).replaceAll('\\r\\n', '\\n');
}

const sortOf = (part: Part): string =>
  'kind' in part ? (part.kind === 'activity' ? part.action.kind : part.kind) : '';
const placeOf = ({ position }: Part): string => `${position.x} ${position.y}`;
const nameOf = (part: Part): string =>
  'kind' in part ? (part.kind === 'activity' && part.result) || part.caption : part.name;

/** Tools other than Studio Pro write a flow anew with other ids, so the likeliest counterpart is taken then. */
const PART_KEYS = [
  (part: Part): string => `${contentOf(part)} ${part.id}`,
  (part: Part): string => `${contentOf(part)} ${placeOf(part)}`,
  contentOf,
  (part: Part): string => `${sortOf(part)} ${part.id}`,
  (part: Part): string => nameOf(part) && `${sortOf(part)} ${nameOf(part)}`,
  (part: Part): string => `${sortOf(part)} ${placeOf(part)}`,
];

/** By the ids of each side. */
export function flowChanges(before: Flow, after: Flow): { before: Changes; after: Changes } {
  const changes = { before: new Map<string, Change>(), after: new Map<string, Change>() };
  const mark = <Item extends { id: string }>(
    pairing: Pairing<Item>,
    differ: (was: Item, is: Item) => boolean,
  ): void => {
    for (const { id } of pairing.removed) changes.before.set(id, 'removed');
    for (const { id } of pairing.added) changes.after.set(id, 'added');
    for (const [was, is] of pairing.pairs.filter((pair) => differ(...pair))) {
      changes.before.set(was.id, 'changed');
      changes.after.set(is.id, 'changed');
    }
  };
  const parts = pairUp(partsOf(before), partsOf(after), PART_KEYS);
  const laterIds = new Map(parts.pairs.map(([was, is]) => [was.id, is.id]));
  const later = (id: string): string => (id ? (laterIds.get(id) ?? `removed ${id}`) : '');
  const loopOf = (part: Part): string => ('loopId' in part ? part.loopId : '');
  mark(parts, (was, is) => contentOf(was) !== contentOf(is) || later(loopOf(was)) !== loopOf(is));

  const earlier = before.edges.map(
    (edge): Edge => ({
      ...edge,
      from: { ...edge.from, id: later(edge.from.id) },
      to: { ...edge.to, id: later(edge.to.id) },
    }),
  );
  const endsOf = ({ from, to }: Edge): string => `${from.id} ${to.id}`;
  const meaningOf = (edge: Edge): string => JSON.stringify([endsOf(edge), edge.cases.toSorted(), edge.isErrorHandler]);
  mark(pairUp(earlier, after.edges, [meaningOf, endsOf]), (was, is) => meaningOf(was) !== meaningOf(is));
  return changes;
}

function partsOf(flow: Flow): Part[] {
  const { parameters, steps } = inCanonicalOrder(flow);
  return [...parameters, ...steps];
}

/** Of a flow that was added or removed as a whole. */
export function allMarked({ parameters, steps }: Flow, change: Change): Changes {
  return new Map([...parameters, ...steps].map(({ id }) => [id, change]));
}
