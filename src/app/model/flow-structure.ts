import { addTo, compareText } from './elements.ts';
import type { Step } from './flow.ts';

/** A flow as nested blocks in execution order. Every step is in exactly one `step` statement. */
export type Statement =
  | StepStatement
  | { kind: 'goto'; to: Step }
  /** A path in a loop ends, and with it this round. */
  | { kind: 'stop' }
  | { kind: 'unreachable'; body: Statement[] };

export interface StepStatement {
  kind: 'step';
  step: Step;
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
type Follow = Step | typeof ELSEWHERE | undefined;

/** Orders the steps of a flow or of a loop's body. */
export function structure(steps: Step[]): Statement[] {
  const real = steps.filter(({ type }) => type !== 'ExclusiveMerge');
  const entered = new Set(real.flatMap(successorsOf));
  const unentered = real.filter((step) => !entered.has(step));
  const start = real.find(({ type }) => type === 'StartEvent') ?? unentered[0] ?? real[0];
  if (!start) return [];
  const placed = new Set<Step>();
  const members = new Set(steps);
  const statements = new Region(start, members, placed).statements();
  for (const step of [...unentered, ...real]) {
    if (!placed.has(step))
      statements.push({ kind: 'unreachable', body: new Region(step, members, placed).statements() });
  }
  return statements;
}

function successorsOf({ exits, onError }: Step): Step[] {
  return [...exits.map(({ to }) => to), ...(onError ? [onError] : [])];
}

/**
 * What can be reached from one start. A step with one way in is nested where that way comes from. A step where ways
 * join comes after the last step that all of them pass (its dominator). Any other edge is a jump, so every graph has a form.
 */
class Region {
  readonly #start: Step;
  readonly #rank: Map<Step, number>;
  readonly #sources = new Map<Step, Step[]>();
  readonly #joinsAfter = new Map<Step, Step[]>();

  constructor(start: Step, members: Set<Step>, placed: Set<Step>) {
    this.#start = start;
    const order = reversePostorder(start, members, placed);
    this.#rank = new Map(order.map((step, rank) => [step, rank]));
    const dominators = new Map<Step, Step>();
    const common = (first: Step, second: Step): Step => {
      let [a, b] = [first, second];
      while (a !== b) {
        if (this.#isForward(a, b)) b = dominators.get(b) ?? start;
        else a = dominators.get(a) ?? start;
      }
      return a;
    };
    for (const step of order) {
      const sources = this.#sources.get(step);
      if (sources) {
        const dominator = sources.reduce(common);
        dominators.set(step, dominator);
        if (sources.length > 1) addTo(this.#joinsAfter, dominator, step);
      }
      for (const next of successorsOf(step)) if (this.#isForward(step, next)) addTo(this.#sources, next, step);
    }
  }

  statements(): Statement[] {
    return this.#sequence(this.#start, undefined);
  }

  #isForward(from: Step, to: Step): boolean {
    return (this.#rank.get(to) ?? -1) > (this.#rank.get(from) ?? -1);
  }

  #isNested(from: Step, to: Step): boolean {
    return this.#isForward(from, to) && this.#sources.get(to)?.length === 1;
  }

  #sequence(first: Step, follow: Follow): Statement[] {
    const block: Statement[] = [];
    const pending = [first];
    for (let step = pending.pop(); step; step = pending.pop()) {
      pending.push(...(this.#joinsAfter.get(step) ?? []).toReversed());
      const after = pending.at(-1) ?? follow;
      const decides = step.exits.length > 1 || step.exits.some(({ cases }) => cases.length > 0);
      const next = decides ? undefined : step.exits[0]?.to;
      const nested = next && this.#isNested(step, next);
      block.push({
        kind: 'step',
        step,
        branches: decides ? this.#branches(step, after) : [],
        handler: step.onError && this.#enter(step, step.onError, next ?? (decides ? ELSEWHERE : after)),
        body: structure(step.body),
      });
      if (next && nested) pending.push(next);
      else if (next && next !== after) block.push({ kind: 'goto', to: next });
      else if (step.exits.length === 0 && after && !step.type.endsWith('Event')) block.push({ kind: 'stop' });
    }
    return block;
  }

  #branches(step: Step, after: Follow): StepStatement['branches'] {
    return step.exits
      .map(({ cases, to }) => ({ cases: cases.toSorted(), body: this.#enter(step, to, after) }))
      .sort((a, b) => compareText(a.cases.join(), b.cases.join()));
  }

  #enter(from: Step, to: Step, follow: Follow): Statement[] {
    if (this.#isNested(from, to)) return this.#sequence(to, follow);
    return to === follow ? [] : [{ kind: 'goto', to }];
  }
}

function reversePostorder(start: Step, members: Set<Step>, placed: Set<Step>): Step[] {
  const finished: Step[] = [];
  const path = [{ step: start, left: successorsOf(start) }];
  placed.add(start);
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.left.pop();
    if (!next) {
      finished.push(top.step);
      path.pop();
    } else if (members.has(next) && !placed.has(next)) {
      placed.add(next);
      path.push({ step: next, left: successorsOf(next) });
    }
  }
  return finished.reverse();
}
