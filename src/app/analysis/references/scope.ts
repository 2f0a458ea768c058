import type { App } from '../../model/app.ts';
import { groupBy } from '../../model/elements.ts';
import { objectsOf, resultOf } from '../../model/flow.ts';
import {
  attributePathOf,
  casesOf,
  dataTypeOf,
  entityPathOf,
  loopSourceOf,
  pageParametersOf,
  tableMappingsOf,
} from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';

const BUILT_IN = new Map([
  ['currentUser', 'System.User'],
  ['currentSession', 'System.Session'],
  ['latestError', 'System.Error'],
  ['latestSoapFault', 'System.SoapFault'],
  ['latestHttpResponse', 'System.HttpResponse'],
  ['WorkflowInstance', 'System.Workflow'],
]);

const FIXED_RESULTS = new Map([
  ['GetWorkflowActivityRecordsAction', 'System.WorkflowActivityRecord'],
  ['GenerateJumpToOptionsAction', 'System.WorkflowJumpToDetails'],
  ['ApplyJumpToOptionAction', 'System.Workflow'],
  ['WorkflowCallAction', 'System.Workflow'],
  ['GetWorkflowsAction', 'System.Workflow'],
]);

const CALLED = [
  ['Microflow', 'microflow'],
  ['Nanoflow', 'nanoflow'],
  ['JavaAction', 'java action'],
  ['JavaScriptAction', 'javascript action'],
] as const;

/**
 * The entities or enumerations that the variables of one document hold. An answer is a list: two branches of a flow may
 * give one name different types, and an empty list means that the type is not known.
 */
export class Scope {
  readonly #app: App;
  readonly #document: ModelNode;
  readonly #types = new Map<string, string[]>();
  #flowObjects: ModelNode[] | undefined;
  #declarations: Map<string, ModelNode[]> | undefined;
  #makers: Map<string | undefined, ModelNode[]> | undefined;
  #objects: Map<string, ModelNode> | undefined;
  #widgets: Map<string, ModelNode> | undefined;

  constructor(app: App, document: ModelNode) {
    this.#app = app;
    this.#document = document;
  }

  /** The types of a variable, as seen from the object that mentions it. */
  typesOf(variable: string, at: ModelNode): string[] {
    if (variable === 'currentObject') return this.#currentObject(at);
    const builtIn = BUILT_IN.get(variable);
    if (builtIn) return [builtIn];
    const known = this.#types.get(variable);
    if (known) return known;
    // A variable that is defined by itself has no type.
    this.#types.set(variable, []);
    const defined = this.#declared(variable) ?? this.#made(variable);
    const types = [...new Set(defined ?? this.#undeclared(variable))].filter(Boolean);
    this.#types.set(variable, types);
    return types;
  }

  /** The object of a flow that an edge points at. */
  object(id: string): ModelNode | undefined {
    this.#objects ??= new Map(this.#allObjects().map((node) => [node.id, node]));
    return this.#objects.get(id);
  }

  /** The entity that the XPath in this object constrains. */
  constrainedBy(holder: ModelNode): string[] {
    if (holder.type.startsWith('Workflows$'))
      return [holder.type.includes('Group') ? 'System.WorkflowGroup' : 'System.User'];
    if (holder.shortType === 'WidgetValue') {
      const siblings = holder.parent?.parent?.children('Properties') ?? [];
      return siblings.flatMap((property) => entityIn(property.child('Value')));
    }
    // A selector's source leaves the entity to its widget, and a reference set selector to its source.
    const candidates = [holder, holder.child('DataSource'), holder.parent];
    return candidates.map(entityIn).find((entities) => entities.length > 0) ?? [];
  }

  /** The entities that an activity's query on another database returns. */
  queriedBy(action: ModelNode): string[] {
    const [module, connection, name] = action.string('Query').split('.');
    const queries = this.#app.find(`${module}.${connection}`, 'database connection')?.node.children('Queries') ?? [];
    return queries.flatMap((query) => (query.name === name ? tableMappingsOf(query) : [])).flatMap(entityIn);
  }

  #undeclared(variable: string): string[] {
    if (!this.#document.type.startsWith('Forms$')) return [];
    this.#widgets ??= dataWidgets(this.#document, new Map());
    const widget = this.#widgets.get(variable);
    return widget ? sourcesOf(widget).flatMap((source) => this.#supplied(source)) : [];
  }

  #allObjects(): ModelNode[] {
    this.#flowObjects ??= objectsOf(this.#document);
    return this.#flowObjects;
  }

  /** The types of a parameter, or of a page's variable. Nothing else in a document can have its name. */
  #declared(variable: string): string[] | undefined {
    const document = this.#document;
    if (document.type.startsWith('Microflows$')) {
      this.#declarations ??= groupBy(
        this.#allObjects().filter(({ type }) => type === 'Microflows$MicroflowParameter'),
        ({ name }) => name,
      );
    } else {
      const context = document.child('Parameter');
      if (context && variable === (context.name || 'WorkflowContext')) return [context.string('Entity')];
      this.#declarations ??= groupBy(
        [...document.children('Parameters'), ...document.children('Variables')],
        ({ name }) => name,
      );
    }
    return this.#declarations.get(variable)?.map((node) => dataTypeOf(node)?.name ?? '');
  }

  /** The types of a variable that activities or loops bring about. */
  #made(variable: string): string[] | undefined {
    this.#makers ??= groupBy(this.#allObjects(), variableMadeBy);
    return this.#makers.get(variable)?.flatMap((node) => {
      const action = node.child('Action');
      return action ? this.#resultOf(action) : this.typesOf(loopSourceOf(node).list, node);
    });
  }

  #resultOf(action: ModelNode): string[] {
    const source = action.child('RetrieveSource') ?? action;
    if (source.string('Entity')) return [source.string('Entity')];
    if (source.has('AssociationId')) {
      return this.#app.domain.across(
        source.string('AssociationId'),
        this.typesOf(source.string('StartVariableName'), action),
      );
    }
    const fixed = FIXED_RESULTS.get(action.shortType);
    if (fixed) return [fixed];
    const operation = action.child('NewOperation');
    if (operation) return this.typesOf(operation.string('ListName'), action);
    if (action.shortType === 'ExecuteDatabaseQueryAction') return this.queriedBy(action);
    if (action.shortType === 'GetWorkflowDataAction') return this.#contextOf(action.string('Workflow'));
    if (action.shortType === 'CastAction') return this.#castTo(action);
    const type = this.#returnedBy(action.child('MicroflowCall') ?? action.child('NanoflowCall') ?? action);
    if (type?.startsWith('<')) return this.#typeArguments(action);
    return [
      type ?? dataTypeOf(action.child('ResultHandling') ?? action.child('NewResultHandling') ?? action)?.name ?? '',
    ];
  }

  #contextOf(workflow: string): string[] {
    return entityIn(this.#app.find(workflow, 'workflow')?.node.child('Parameter'));
  }

  #returnedBy(call: ModelNode): string | undefined {
    for (const [field, kind] of CALLED) {
      const called = this.#app.find(call.string(field), kind);
      if (called) return dataTypeOf(called.node)?.name;
    }
    return undefined;
  }

  /** A generic action returns an entity that it was given, by name or as an object. */
  #typeArguments(action: ModelNode): string[] {
    const values = action
      .children('ParameterMappings')
      .flatMap((each) => each.child('Value') ?? each.child('ParameterValue') ?? []);
    const named = values.map((value) => value.string('Entity')).filter(Boolean);
    if (named.length > 0) return named;
    return values.flatMap((value) => this.typesOf(value.string('Argument').trim().replace(/^\$/, ''), action));
  }

  /** The entity is on the edge that leaves the type decision, which need not be right before the cast. */
  #castTo(action: ModelNode): string[] {
    const edges = this.#document.children('Flows');
    const direct = edges.filter((edge) => edge.pointer('DestinationPointer') === action.parent?.id).flatMap(casesOf);
    return (direct.length > 0 ? direct : edges.flatMap(casesOf)).filter((value) =>
      this.#app.domain.entities.has(value),
    );
  }

  #currentObject(at: ModelNode): string[] {
    const types: string[] = [];
    for (let inner = at, node: ModelNode | undefined = at; node; inner = node, node = node.parent) {
      const list =
        node.type.startsWith('Microflows$') && (node.string('ListName') || node.string('AggregateVariableName'));
      if (list) return this.typesOf(list, this.#document);
      if (node.shortType === 'ListViewTemplate') return [node.string('Entity')];
      // A pluggable widget's property may see either one of its own sources or the object around the widget.
      if (node.shortType === 'WidgetObject') types.push(...sourcesOf(node).flatMap((source) => this.#supplied(source)));
      const source = node.child('DataSource');
      if (source && node.shortType !== 'WidgetValue' && source.id !== inner.id) {
        types.push(...this.#supplied(source));
        // The conditions of a data widget itself can be about the object around it.
        if (!/Settings$|^Appearance$/.test(inner.shortType)) return types;
      }
    }
    return [...types, ...pageParametersOf(this.#document).flatMap(({ type }) => type?.name ?? [])];
  }

  #supplied(source: ModelNode): string[] {
    if (source.has('ListenTarget')) return this.typesOf(source.string('ListenTarget'), this.#document);
    const returned = this.#returnedBy(source.child('MicroflowSettings') ?? source);
    return returned ? [returned] : entityIn(source);
  }
}

function variableMadeBy(node: ModelNode): string | undefined {
  if (node.type === 'Microflows$LoopedActivity') return loopSourceOf(node).iterator || undefined;
  const action = node.type === 'Microflows$ActionActivity' ? node.child('Action') : undefined;
  return (action && resultOf(action)) || undefined;
}

function entityIn(node: ModelNode | undefined): string[] {
  if (!node) return [];
  const attribute = attributePathOf(node).split('/');
  const entity =
    node.string('Entity') ||
    entityPathOf(node).split('/').at(-1) ||
    attribute.at(-2) ||
    attribute.at(-1)?.replace(/\.[^.]*$/, '');
  return entity ? [entity] : [];
}

function sourcesOf(node: ModelNode): ModelNode[] {
  const properties = (node.child('Object') ?? node).children('Properties');
  return [node, ...properties.flatMap((property) => property.child('Value') ?? [])].flatMap(
    (each) => each.child('DataSource') ?? [],
  );
}

function dataWidgets(node: ModelNode, found: Map<string, ModelNode>): Map<string, ModelNode> {
  if (node.has('Name') && sourcesOf(node).length > 0) found.set(node.name, node);
  for (const inner of node.contents())
    if (inner.type !== 'CustomWidgets$CustomWidgetType' && inner.type !== 'Texts$Text') dataWidgets(inner, found);
  return found;
}
