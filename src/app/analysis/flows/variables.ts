import { addTo } from '../../../platform/groups.ts';
import type { App } from '../../model/app.ts';
import type { WorkflowAction } from '../../model/flows/actions.ts';
import type { Activity, Flow, Loop } from '../../model/flows/flow.ts';
import { graphOf, loopsAround, reachedFrom } from '../../model/flows/graph.ts';
import type { Call, DataType } from '../../model/values.ts';

const one = (name: string): DataType => ({ name, isList: false });
const many = (name: string): DataType => ({ name, isList: true });

const BUILT_IN = new Map([
  ['currentUser', one('System.User')],
  ['currentSession', one('System.Session')],
  ['currentDeviceType', one('System.DeviceType')],
  ['latestError', one('System.Error')],
  ['latestSoapFault', one('System.SoapFault')],
  ['latestHttpResponse', one('System.HttpResponse')],
]);

const WORKFLOW_RESULTS = new Map([
  ['call workflow', one('System.Workflow')],
  ['apply jump-to option', one('System.Workflow')],
  ['generate jump-to options', one('System.WorkflowJumpToDetails')],
  ['retrieve workflows', many('System.Workflow')],
  ['retrieve workflow activity records', many('System.WorkflowActivityRecord')],
  ['notify workflow', one('Boolean')],
]);

/** The kind of document that each sort of call runs. An app service's actions are in its contract. */
export const CALLED_KINDS = {
  'call microflow': 'microflow',
  'call nanoflow': 'nanoflow',
  'call java': 'java action',
  'call javascript': 'javascript action',
} as const;

type Definition = Activity | Loop;

/** What the variables of one flow hold. An answer is a list: empty if the type is not known, longer if it is in doubt. */
export class FlowVariables {
  readonly #app: App;
  readonly #flow: Flow;
  readonly #definitions = new Map<string, Definition[]>();
  readonly #types = new Map<Definition, DataType[]>();
  readonly #reached = new Map<Definition, Set<string>>();

  constructor(app: App, flow: Flow) {
    this.#app = app;
    this.#flow = flow;
    for (const step of flow.steps) {
      if (step.kind === 'activity' && step.result) addTo(this.#definitions, step.result, step);
      else if (step.kind === 'loop' && step.iterator) addTo(this.#definitions, step.iterator, step);
    }
  }

  /** The types of a variable, named without `$`, as a step sees it. Without a step: anywhere in the flow. */
  typesAt(variable: string, stepId: string = ''): DataType[] {
    const parameter = this.#flow.parameters.find(({ name }) => name === variable);
    if (parameter) return parameter.type ? [parameter.type] : [];
    const builtIn = BUILT_IN.get(variable);
    if (builtIn) return [builtIn];
    const definitions = this.#definitions.get(variable) ?? [];
    if (definitions.length === 0) return this.#itemTypesAt(variable, stepId);
    // Separate branches may give one name different types.
    const earlier = definitions.length > 1 ? definitions.filter((each) => this.#leadsTo(each, stepId)) : [];
    const types = (earlier.length > 0 ? earlier : definitions).flatMap((each) => this.typesMadeBy(each));
    return [...new Map(types.map((type) => [`${type.name} ${type.isList}`, type])).values()];
  }

  /** The same as names only: of entities, enumerations or primitives, be they in a list or not. */
  namesAt(variable: string, stepId: string = ''): string[] {
    return [...new Set(this.typesAt(variable, stepId).map(({ name }) => name))];
  }

  /** The types of an activity's result, or of a loop's iterator. */
  typesMadeBy(step: Definition): DataType[] {
    const known = this.#types.get(step);
    if (known) return known;
    // A variable that is defined by itself has no type.
    this.#types.set(step, []);
    const found = step.kind === 'loop' ? this.namesAt(step.list, step.id).map(one) : this.#resultOf(step);
    const types = found.filter((type): type is DataType => Boolean(type?.name));
    this.#types.set(step, types);
    return types;
  }

  /** The variables that exist only inside a loop, or inside the expression of a list operation or an aggregate. */
  #itemTypesAt(variable: string, stepId: string): DataType[] {
    if (variable === 'currentIndex') return [one('Integer')];
    if (variable !== 'currentObject' && variable !== 'currentResult') return [];
    const step = graphOf(this.#flow).vertices.get(stepId)?.step;
    if (step?.kind !== 'activity') return [];
    const { action } = step;
    if (action.kind !== 'list operation' && action.kind !== 'aggregate') return [];
    if (variable === 'currentResult') return this.typesMadeBy(step);
    return action.variable === variable ? [] : this.namesAt(action.variable, stepId).map(one);
  }

  #leadsTo(definition: Definition, stepId: string): boolean {
    const { vertices } = graphOf(this.#flow);
    const [from, to] = [vertices.get(definition.id), vertices.get(stepId)];
    if (!from || !to || from === to) return false;
    const around = loopsAround(this.#flow, to.step);
    if (definition.kind === 'loop') return around.includes(definition);
    const reached = this.#reached.get(definition) ?? new Set([...reachedFrom([from])].map(({ step }) => step.id));
    this.#reached.set(definition, reached);
    return [to.step, ...around].some(({ id }) => reached.has(id));
  }

  #resultOf({ id, action }: Activity): (DataType | undefined)[] {
    switch (action.kind) {
      case 'retrieve':
        return [{ name: action.entity, isList: !action.range.first }];
      case 'retrieve by association':
        return this.#across(action.association, this.namesAt(action.variable, id));
      case 'create':
        return [one(action.entity)];
      case 'create list':
        return [many(action.entity)];
      case 'create variable':
        return [action.type];
      case 'cast':
        return this.#castTo(id).map(one);
      case 'list operation':
        if (/^(contains|equals)$/.test(action.operation)) return [one('Boolean')];
        return this.namesAt(action.variable, id).map(/^(head|find)$/.test(action.operation) ? one : many);
      case 'aggregate':
        return [action.resultType ?? this.#aggregated(action.operation, action.attribute)];
      case 'call microflow':
      case 'call nanoflow':
      case 'call java':
      case 'call javascript':
        return this.#returnedBy(action.call, CALLED_KINDS[action.kind], id);
      case 'call REST':
      case 'call web service':
      case 'import':
        return [action.response.type];
      case 'export':
      case 'transform':
        return [one('String')];
      case 'call external action':
        return [action.resultType];
      case 'query database':
        return this.#queriedBy(action.call.target);
      case 'send REST request':
        return this.#answeredBy(action.call.target);
      case 'workflow':
        return [this.#workflowResult(action)];
      default:
        return [];
    }
  }

  #across(association: string, starts: string[]): DataType[] {
    const { domain } = this.#app;
    const ends = domain.associations.get(association);
    const isSet = ends?.type === 'ReferenceSet';
    return domain.across(association, starts).flatMap((name) => {
      if (isSet || ends?.ownership === 'Both') return { name, isList: isSet };
      // Many objects may refer to one. Between objects of one entity, the direction is not stored.
      if (ends?.from === ends?.to) return [one(name), many(name)];
      return { name, isList: name === ends?.from };
    });
  }

  #aggregated(operation: string, attribute: string): DataType | undefined {
    if (operation === 'count') return one('Integer');
    if (operation === 'average') return one('Decimal');
    if (operation === 'all' || operation === 'any') return one('Boolean');
    const type = this.#app.find(attribute, 'attribute')?.type;
    return type ? one(/^(Long|AutoNumber)$/.test(type) ? 'Integer' : type) : undefined;
  }

  #queriedBy(target: string): DataType[] {
    const [module, connection, name] = target.split('.');
    const queries = this.#app.contentNamed(`${module}.${connection}`, 'database connection')?.queries;
    return queries?.find((query) => query.name === name)?.results.map(({ entity }) => many(entity)) ?? [];
  }

  /** Whether the mapping of a response gives one object or a list is not kept, so both are given. */
  #answeredBy(target: string): DataType[] {
    const [module, service, name] = target.split('.');
    const operations = this.#app.contentNamed(`${module}.${service}`, 'consumed rest service')?.operations;
    let element = operations?.find((operation) => operation.name === name)?.responseMapping;
    while (element && !element.entity) element = element.children[0];
    return element ? [one(element.entity), many(element.entity)] : [];
  }

  #workflowResult({ operation, workflow }: WorkflowAction): DataType | undefined {
    if (operation !== 'retrieve workflow context') return WORKFLOW_RESULTS.get(operation);
    return one(this.#app.contentNamed(workflow, 'workflow')?.context.entity ?? '');
  }

  #returnedBy(call: Call, kind: CalledKind, stepId: string): (DataType | undefined)[] {
    const callee = this.#app.contentNamed(call.target, kind);
    const type = callee?.returnType;
    if (!callee || !type?.name.startsWith('<')) return [type];
    // A generic action returns an entity that it was given for the same type parameter, by name or as an object.
    const binding = callee.parameters.filter((each) => each.type?.name.endsWith(type.name)).map(({ name }) => name);
    const given = call.arguments.filter(({ parameter }) => binding.includes(parameter));
    const named = given.flatMap(({ element }) => element ?? []);
    const passed = (): string[] =>
      given.flatMap(({ expression = '' }) => this.namesAt(expression.trim().replace(/^\$/, ''), stepId));
    return (named.length > 0 ? named : passed()).map((name) => ({ name, isList: type.isList }));
  }

  /** The entity is on the edge that leaves the nearest type decision, which need not be right before the cast. */
  #castTo(castId: string): string[] {
    const { edges } = this.#flow;
    const entities: string[] = [];
    const passed = new Set([castId]);
    for (const id of passed) {
      for (const { kind, from, to, cases } of edges) {
        if (kind !== 'sequence' || to.id !== id) continue;
        const named = cases.filter((value) => this.#app.domain.entities.has(value));
        entities.push(...named);
        if (named.length === 0) passed.add(from.id);
      }
    }
    return entities;
  }
}

type CalledKind = (typeof CALLED_KINDS)[keyof typeof CALLED_KINDS];
