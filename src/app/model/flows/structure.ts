import { addTo } from '../../../platform/groups.ts';
import { compareText } from '../../../platform/text.ts';
import { endsPath } from './flow.ts';
import { successorsOf, type Vertex } from './graph.ts';

/** A flow as nested blocks in execution order. Every step is in exactly one `step` statement. */
export type Statement =
  | StepStatement
  | { kind: 'goto'; to: Vertex }
  /** A path in a loop ends, and with it this round. */
  | { kind: 'stop' }
  | { kind: 'unreachable'; body: Statement[] };

export interface StepStatement {
  kind: 'step';
  vertex: Vertex;
  /** Of a decision. A branch that ends without a jump goes on after the decision. */
  branches: { cases: string[]; body: Statement[] }[];
  /** Likewise: a handler that ends without a jump goes on after its step. */
  handler: Statement[] | undefined;
  /** Of a loop. */
  body: Statement[];
}

/** For a block that nothing follows, so that each of its paths must say where it goes. */
const ELSEWHERE = Symbol('elsewhere');

/** What runs when a block ends without a jump. Undefined at the end of the flow or of a loop's body. */
type Follow = Vertex | typeof ELSEWHERE | undefined;

/** Orders the steps of a flow or of a loop's body. */
export function structure(vertices: Vertex[]): Statement[] {
  const entered = new Set(vertices.flatMap(successorsOf));
  const unentered = vertices.filter((vertex) => !entered.has(vertex));
  const start = vertices.find(({ step }) => step.kind === 'start') ?? unentered[0] ?? vertices[0];
  if (!start) return [];
  const placed = new Set<Vertex>();
  const members = new Set(vertices);
  const statements = new Region(start, members, placed).statements();
  for (const vertex of [...unentered, ...vertices]) {
    if (!placed.has(vertex))
      statements.push({ kind: 'unreachable', body: new Region(vertex, members, placed).statements() });
  }
  return statements;
}

/**
 * What can be reached from one start. A step with one way in is nested where that way comes from. A step where ways
 * join comes after the last step that all of them pass (its dominator). Any other edge is a jump, so every graph has a form.
 */
class Region {
  readonly #start: Vertex;
  readonly #rank: Map<Vertex, number>;
  readonly #sources = new Map<Vertex, Vertex[]>();
  readonly #joinsAfter = new Map<Vertex, Vertex[]>();

  constructor(start: Vertex, members: Set<Vertex>, placed: Set<Vertex>) {
    this.#start = start;
    const order = reversePostorder(start, members, placed);
    this.#rank = new Map(order.map((vertex, rank) => [vertex, rank]));
    const dominators = new Map<Vertex, Vertex>();
    const common = (first: Vertex, second: Vertex): Vertex => {
      let [a, b] = [first, second];
      while (a !== b) {
        if (this.#isForward(a, b)) b = dominators.get(b) ?? start;
        else a = dominators.get(a) ?? start;
      }
      return a;
    };
    for (const vertex of order) {
      const sources = this.#sources.get(vertex);
      if (sources) {
        const dominator = sources.reduce(common);
        dominators.set(vertex, dominator);
        if (sources.length > 1) addTo(this.#joinsAfter, dominator, vertex);
      }
      for (const next of successorsOf(vertex)) if (this.#isForward(vertex, next)) addTo(this.#sources, next, vertex);
    }
  }

  statements(): Statement[] {
    return this.#sequence(this.#start, undefined);
  }

  #isForward(from: Vertex, to: Vertex): boolean {
    return (this.#rank.get(to) ?? -1) > (this.#rank.get(from) ?? -1);
  }

  #isNested(from: Vertex, to: Vertex): boolean {
    return this.#isForward(from, to) && this.#sources.get(to)?.length === 1;
  }

  #sequence(first: Vertex, follow: Follow): Statement[] {
    const block: Statement[] = [];
    const pending = [first];
    for (let vertex = pending.pop(); vertex; vertex = pending.pop()) {
      pending.push(...(this.#joinsAfter.get(vertex) ?? []).toReversed());
      const after = pending.at(-1) ?? follow;
      const decides = vertex.exits.length > 1 || vertex.exits.some(({ cases }) => cases.length > 0);
      const next = decides ? undefined : vertex.exits[0]?.to;
      const nested = next && this.#isNested(vertex, next);
      block.push({
        kind: 'step',
        vertex,
        branches: decides ? this.#branches(vertex, after) : [],
        handler: vertex.onError && this.#enter(vertex, vertex.onError, next ?? (decides ? ELSEWHERE : after)),
        body: structure(vertex.body),
      });
      if (next && nested) pending.push(next);
      else if (next && next !== after) block.push({ kind: 'goto', to: next });
      else if (vertex.exits.length === 0 && after && !endsPath(vertex.step)) block.push({ kind: 'stop' });
    }
    return block;
  }

  #branches(vertex: Vertex, after: Follow): StepStatement['branches'] {
    return vertex.exits
      .map(({ cases, to }) => ({ cases: cases.toSorted(), body: this.#enter(vertex, to, after) }))
      .sort((a, b) => compareText(a.cases.join(), b.cases.join()));
  }

  #enter(from: Vertex, to: Vertex, follow: Follow): Statement[] {
    if (this.#isNested(from, to)) return this.#sequence(to, follow);
    return to === follow ? [] : [{ kind: 'goto', to }];
  }
}

function reversePostorder(start: Vertex, members: Set<Vertex>, placed: Set<Vertex>): Vertex[] {
  const finished: Vertex[] = [];
  const path = [{ vertex: start, left: successorsOf(start) }];
  placed.add(start);
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.left.pop();
    if (!next) {
      finished.push(top.vertex);
      path.pop();
    } else if (members.has(next) && !placed.has(next)) {
      placed.add(next);
      path.push({ vertex: next, left: successorsOf(next) });
    }
  }
  return finished.reverse();
}
