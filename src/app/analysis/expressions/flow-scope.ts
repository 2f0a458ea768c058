import type { Variables } from '../../language/schema.ts';
import { INTEGER, type Type, UNKNOWN } from '../../language/types.ts';
import type { App } from '../../model/app.ts';
import type { Flow, Step } from '../../model/flows/flow.ts';
import { graphOf, loopsAround, successorsOf, type Vertex } from '../../model/flows/graph.ts';
import { FlowVariables } from '../flows/variables.ts';
import { typeFor } from './schema.ts';

/** Which variables of a flow exist at each step: those that every path to the step defines. */
export class FlowScope {
  readonly #app: App;
  readonly #flow: Flow;
  readonly #types: FlowVariables;
  readonly #parameters: Set<string>;
  readonly #results = new Set<string>();
  /** By variable: the ids of the steps that some path reaches without it. */
  readonly #lacking = new Map<string, Set<string>>();
  /** An activity that mxpert cannot read may define a variable that it does not see. */
  readonly #isComplete: boolean;

  constructor(app: App, flow: Flow) {
    this.#app = app;
    this.#flow = flow;
    this.#types = new FlowVariables(app, flow);
    this.#parameters = new Set(flow.parameters.map(({ name }) => name));
    for (const step of flow.steps) if (step.kind === 'activity' && step.result) this.#results.add(step.result);
    this.#isComplete = !flow.steps.some((step) => step.kind === 'activity' && step.action.kind === 'unknown');
  }

  /** Without a step: all the variables that the flow has anywhere. */
  variablesAt(step?: Step): Variables {
    const names = (): string[] => {
      const all = [...this.#parameters, ...this.#results, ...this.#localNames(step)];
      return [...new Set(all)].filter((name) => this.#exists(name, step));
    };
    return {
      get: (name: string): Type | undefined => (this.#exists(name, step) ? this.typeAt(name, step) : undefined),
      names,
      complete: this.#isComplete,
    };
  }

  typeAt(name: string, step?: Step): Type {
    if (name === 'currentIndex' && !this.#results.has(name) && !this.#parameters.has(name)) return INTEGER;
    const [only, other] = this.#types.typesAt(name, step?.id);
    return other ? UNKNOWN : typeFor(this.#app, only);
  }

  #exists(name: string, step: Step | undefined): boolean {
    if (this.#parameters.has(name)) return true;
    if (this.#results.has(name) && !(step && this.#stepsLacking(name).has(step.id))) return true;
    return this.#localNames(step).includes(name);
  }

  /** The variables of the loops around a step, and of its own expression over the items of a list. */
  #localNames(step: Step | undefined): string[] {
    const steps = step ? [step, ...loopsAround(this.#flow, step)] : this.#flow.steps;
    return steps.flatMap((each) => {
      if (each.kind === 'loop') return [each.iterator, 'currentIndex'].filter(Boolean);
      if (each.kind !== 'activity') return [];
      if (each.action.kind === 'aggregate') return ['currentObject', 'currentResult'];
      return each.action.kind === 'list operation' ? ['currentObject'] : [];
    });
  }

  #stepsLacking(name: string): Set<string> {
    let ids = this.#lacking.get(name);
    if (ids) return ids;
    const reached = new Set(graphOf(this.#flow).outermost.filter(({ step }) => step.kind === 'start'));
    for (const vertex of reached) {
      const { step, body, exits, onError } = vertex;
      // An activity that fails leaves its result undefined.
      const defines = step.kind === 'activity' && step.result === name;
      if (onError) reached.add(onError);
      if (defines) continue;
      for (const { to } of exits) reached.add(to);
      if (body.length > 0) for (const entry of entriesOf(body)) reached.add(entry);
    }
    ids = new Set([...reached].map(({ step }) => step.id));
    this.#lacking.set(name, ids);
    return ids;
  }
}

/** The body of a loop has no start event: it starts at the step that nothing leads to. */
function entriesOf(body: Vertex[]): Vertex[] {
  const followers = new Set(body.flatMap(successorsOf));
  return body.filter((vertex) => !followers.has(vertex));
}
