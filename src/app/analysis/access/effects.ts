// What one flow or service does to stored data by itself, and what it starts.

import { lastPart } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import type { Activity, Flow } from '../../model/flows/flow.ts';
import type { MappingElement } from '../../model/services/mappings.ts';
import type { PublishedODataService } from '../../model/services/published.ts';
import { FlowVariables } from '../flows/variables.ts';
import { needsNoAuthentication, type ServiceKind } from './documents.ts';

export const DATA_ACCESSES = ['delete', 'create', 'write', 'read'] as const;
export type DataAccess = (typeof DATA_ACCESSES)[number];

export interface DataEffect {
  /** A commit changes nothing by itself, but it runs event handlers. */
  access: DataAccess | 'commit';
  entity: string;
  /** The bare names of the members that are written. */
  members?: string[];
  /** What a retrieve is limited to. */
  xpath?: string;
  /** The activity, in a flow. */
  stepId?: string;
}

export interface Behavior {
  /** Whether its effects are checked against the user's access rules. */
  appliesEntityAccess: boolean;
  effects: DataEffect[];
  /** The qualified names of the microflows and rules that it runs. */
  calls: string[];
}

type Doing = Pick<Behavior, 'effects' | 'calls'>;

export function behaviorOfFlow(app: App, flow: Flow): Behavior {
  const variables = new FlowVariables(app, flow);
  const behavior: Behavior = { appliesEntityAccess: flow.appliesEntityAccess, effects: [], calls: [] };
  for (const step of flow.steps) {
    if (step.kind === 'decision' && step.rule) behavior.calls.push(step.rule.target);
    if (step.kind !== 'activity' || step.disabled) continue;
    const imported = importedBy(app, 'response' in step.action ? step.action.response.mapping?.target : '');
    const effects = [...effectsOf(step, variables), ...imported.effects];
    behavior.effects.push(...effects.map((effect) => ({ ...effect, stepId: step.id })));
    behavior.calls.push(...calledBy(step), ...imported.calls);
  }
  return behavior;
}

export function behaviorOfService(app: App, element: Element<ServiceKind>): Behavior {
  const service = app.contentOf(element);
  const appliesEntityAccess = !needsNoAuthentication(service);
  if ('versions' in service) {
    const calls = service.versions.flatMap(({ operations }) => operations.map((operation) => operation.element));
    return { appliesEntityAccess, effects: [], calls };
  }
  if ('actions' in service) return { appliesEntityAccess, ...servedBy(service) };
  const operations = service.resources.flatMap((resource) => resource.operations);
  const imports = operations.map(({ importMapping }) => importedBy(app, importMapping));
  return {
    appliesEntityAccess,
    effects: imports.flatMap(({ effects }) => effects),
    calls: [...operations.map(({ microflow }) => microflow), ...imports.flatMap(({ calls }) => calls)],
  };
}

function effectsOf(activity: Activity, variables: FlowVariables): DataEffect[] {
  const { action, id } = activity;
  const made = (): string[] => variables.typesMadeBy(activity).map(({ name }) => name);
  const on = (entities: string[], effect: Omit<DataEffect, 'entity'>): DataEffect[] =>
    entities.map((entity) => ({ ...effect, entity }));
  switch (action.kind) {
    case 'retrieve':
      return on([action.entity], { access: 'read', xpath: action.xpath.trim() || undefined });
    case 'retrieve by association':
      return on(made(), { access: 'read', xpath: `[${action.association} = $${action.variable}]` });
    case 'delete':
      return on(variables.namesAt(action.variable, id), { access: 'delete' });
    case 'create':
    case 'change':
    case 'commit': {
      const entities = action.kind === 'create' ? [action.entity] : variables.namesAt(action.variable, id);
      const changes = action.kind === 'change' ? action.changes : [];
      const members = changes.map(({ attribute, association }) => lastPart(attribute || association));
      return [
        ...(action.kind === 'create' ? on(entities, { access: 'create' }) : []),
        ...(members.length > 0 ? on(entities, { access: 'write', members }) : []),
        ...(action.commit === 'with events' ? on(entities, { access: 'commit' }) : []),
      ];
    }
    default:
      return [];
  }
}

/** A Java action that is given a microflow is taken to run it. */
function calledBy({ action }: Activity): string[] {
  if (action.kind === 'call microflow') return [action.call.target];
  return action.kind === 'call java' ? action.call.arguments.flatMap(({ element }) => element ?? []) : [];
}

function importedBy(app: App, mapping: string = ''): Doing {
  const doing: Doing = { effects: [], calls: [] };
  const visit = ({ entity, obtain, ifNotFound, converter, handler, children }: MappingElement): void => {
    doing.calls.push(...[converter, handler?.microflow ?? ''].filter(Boolean));
    const members = children
      .filter((child) => child.attribute && !child.isKey)
      .map((child) => lastPart(child.attribute));
    if (entity && (obtain === 'create' || ifNotFound === 'create')) doing.effects.push({ access: 'create', entity });
    if (entity && obtain !== 'create' && members.length > 0) doing.effects.push({ access: 'write', entity, members });
    children.forEach(visit);
  };
  app.contentNamed(mapping, 'import mapping')?.elements.forEach(visit);
  return doing;
}

const ODATA_ACCESSES = { read: 'read', count: 'read', insert: 'create', update: 'write', delete: 'delete' } as const;

function servedBy({ resources, actions }: PublishedODataService): Doing {
  const doing: Doing = { effects: [], calls: actions.map(({ element }) => element) };
  for (const { element: entity, capabilities, members: exposed } of resources) {
    const members = exposed.filter(({ element }) => element).map(({ element }) => lastPart(element));
    for (const { verb, microflow } of capabilities) {
      if (microflow) doing.calls.push(microflow);
      else doing.effects.push({ access: ODATA_ACCESSES[verb], entity, ...(verb === 'update' && { members }) });
    }
  }
  return doing;
}
