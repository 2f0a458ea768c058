import { groupBy } from '../../../platform/groups.ts';
import { type Pairing, pairUp } from '../../model/pairing.ts';
import { ModelNode } from '../../mpr/node.ts';
import { meaningfulFields, type Value } from './stored-form.ts';

interface Candidate {
  node: ModelNode;
  /** Only steps of one sort can be the same step. */
  sort: string;
  /** Each value in it, with the path of fields that leads there. */
  facts: Set<string>;
}

/** Past this many pairs of edited steps of one sort, they are paired in stored order rather than all compared. */
const MOST_COMPARISONS = 40_000;

/**
 * Finds the counterparts of a flow's objects. Tools other than Studio Pro write a flow anew, with other ids and in
 * another order, so an object without its id goes with the one that says the same, or else the most alike.
 */
export function pairSteps(before: ModelNode[], after: ModelNode[]): Pairing<ModelNode> {
  const byId = pairUp(before, after, [({ id, type }): string => id && type + id]);
  const byContent = pairUp(byId.removed.map(candidateOf), byId.added.map(candidateOf), [
    ({ sort, node }): string => node.name && sort + node.name,
    ({ sort, facts }): string => [sort, ...[...facts].sort()].join('\0'),
  ]);
  const alike = mostAlike(byContent.removed, byContent.added);
  const taken = new Set(alike.flat());
  const isLeft = (candidate: Candidate): boolean => !taken.has(candidate);
  const rest = pairUp(byContent.removed.filter(isLeft), byContent.added.filter(isLeft), [({ sort }): string => sort]);
  const found = [...byContent.pairs, ...alike, ...rest.pairs];
  return {
    pairs: [...byId.pairs, ...found.map(([was, is]): [ModelNode, ModelNode] => [was.node, is.node])],
    removed: rest.removed.map(({ node }) => node),
    added: rest.added.map(({ node }) => node),
  };
}

function candidateOf(node: ModelNode): Candidate {
  const facts = new Set<string>();
  const add = (path: string, value: Value): void => {
    if (Array.isArray(value)) for (const item of value) add(path, item);
    else if (value instanceof ModelNode)
      for (const [field, inner] of meaningfulFields(value)) add(`${path}/${field}`, inner);
    else if (value && !Buffer.isBuffer(value)) facts.add(`${path}=${value}`);
  };
  add('', node);
  return { node, sort: `${node.type} ${node.child('Action')?.type}`, facts };
}

/** Takes the closest pair of one sort, then the closest of what is left, and so on. */
function mostAlike(before: Candidate[], after: Candidate[]): [Candidate, Candidate][] {
  const later = groupBy(after, ({ sort }) => sort);
  const scored = [...groupBy(before, ({ sort }) => sort)].flatMap(([sort, earlier]) => {
    const others = later.get(sort) ?? [];
    if (earlier.length * others.length > MOST_COMPARISONS) return [];
    return earlier.flatMap((was) => others.map((is) => ({ was, is, score: similarity(was.facts, is.facts) })));
  });
  const taken = new Set<Candidate>();
  const pairs: [Candidate, Candidate][] = [];
  for (const { was, is } of scored.sort((a, b) => b.score - a.score)) {
    if (taken.has(was) || taken.has(is)) continue;
    taken.add(was).add(is);
    pairs.push([was, is]);
  }
  return pairs;
}

/** Jaccard's index. */
function similarity(first: Set<string>, second: Set<string>): number {
  let shared = 0;
  for (const fact of first) if (second.has(fact)) shared++;
  return shared / Math.max(1, first.size + second.size - shared);
}
