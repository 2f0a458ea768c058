// What one flow or service does to stored data by itself, and what it starts.

import { lastPart } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import type { Activity, Flow } from '../../model/flows/flow.ts';
import type { MappingElement } from '../../model/services/mappings.ts';
import type { PublishedODataService } from '../../model/services/published.ts';
import { FlowVariables } from '../flows/variables.ts';
import { needsNoAuthentication, type ServiceKind } from './documents.ts';
import { type MemberRead, readsOfExport, readsOfStep } from './member-reads.ts';
import { type Origin, originOf, originOfResult } from './origins.ts';

export const DATA_ACCESSES = ['delete', 'create', 'write', 'read'] as const;
export type DataAccess = (typeof DATA_ACCESSES)[number];

export interface DataEffect extends Origin {
  /** A commit changes nothing by itself, but it runs event handlers. */
  access: DataAccess | 'commit';
  entity: string;
  /** The bare names of the members that are written or read. A read without them is a retrieve. */
  members?: string[];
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

type Act = Omit<DataEffect, 'entity'>;
type Doing = Pick<Behavior, 'effects' | 'calls'>;

export function behaviorOfFlow(app: App, flow: Flow): Behavior {
  const variables = new FlowVariables(app, flow);
  const behavior: Behavior = { appliesEntityAccess: flow.appliesEntityAccess, effects: [], calls: [] };
  for (const step of flow.steps) {
    if (step.kind === 'decision' && step.rule) behavior.calls.push(step.rule.target);
    if (step.kind === 'activity' && step.disabled) continue;
    if (!flow.appliesEntityAccess)
      behavior.effects.push(...readsOfStep(app, step, variables).map((read) => readEffect(read, flow)));
    if (step.kind !== 'activity') continue;
    const imported = importedBy(app, 'response' in step.action ? step.action.response.mapping?.target : '');
    const effects = [...effectsOf(step, flow, variables), ...imported.effects];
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
  const reads = operations.flatMap(({ exportMapping }) => readsOfExport(app, exportMapping));
  return {
    appliesEntityAccess,
    effects: [...imports.flatMap(({ effects }) => effects), ...reads.map((read) => readEffect(read))],
    calls: [...operations.map(({ microflow }) => microflow), ...imports.flatMap(({ calls }) => calls)],
  };
}

function readEffect({ entity, member, variable }: MemberRead, flow?: Flow): DataEffect {
  return { access: 'read', entity, members: [member], ...(flow && variable && originOf(variable, flow)) };
}

function effectsOf(activity: Activity, flow: Flow, variables: FlowVariables): DataEffect[] {
  const { action, id } = activity;
  const on = (entities: string[], origin: Origin, ...effects: Act[]): DataEffect[] =>
    effects.flatMap((effect) => entities.map((entity) => ({ ...effect, ...origin, entity })));
  const onResult = (...effects: Act[]): DataEffect[] =>
    on(
      variables.typesMadeBy(activity).map(({ name }) => name),
      originOfResult(activity),
      ...effects,
    );
  const onVariable = (name: string, ...effects: Act[]): DataEffect[] =>
    on(variables.namesAt(name, id), originOf(name, flow), ...effects);
  switch (action.kind) {
    case 'retrieve':
    case 'retrieve by association':
      return onResult({ access: 'read' });
    case 'delete':
      return onVariable(action.variable, { access: 'delete' });
    case 'create':
    case 'change':
    case 'commit': {
      const changes = action.kind === 'commit' ? [] : action.changes;
      const members = changes.map(({ attribute, association }) => lastPart(attribute || association));
      const effects = [
        ...(members.length > 0 ? [{ access: 'write' as const, members }] : []),
        ...(action.commit === 'with events' ? [{ access: 'commit' as const }] : []),
      ];
      return action.kind === 'create'
        ? onResult({ access: 'create' }, ...effects)
        : onVariable(action.variable, ...effects);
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
    const write = (values: MappingElement[], origin?: Origin): void => {
      const members = values.filter(({ attribute }) => attribute).map(({ attribute }) => lastPart(attribute));
      if (members.length > 0) doing.effects.push({ access: 'write', entity, members, ...origin });
    };
    if (entity && (obtain === 'create' || ifNotFound === 'create')) {
      doing.effects.push({ access: 'create', entity });
      write(children, { isNew: true });
    }
    if (entity && obtain !== 'create') write(children.filter(({ isKey }) => !isKey));
    children.forEach(visit);
  };
  app.contentNamed(mapping, 'import mapping')?.elements.forEach(visit);
  return doing;
}

const ODATA_EFFECTS = {
  read: (members: string[]): Act[] => [{ access: 'read' }, { access: 'read', members }],
  count: (): Act[] => [{ access: 'read' }],
  insert: (members: string[]): Act[] => [{ access: 'create' }, { access: 'write', members, isNew: true }],
  update: (members: string[]): Act[] => [{ access: 'write', members }],
  delete: (): Act[] => [{ access: 'delete' }],
};

function servedBy({ resources, actions }: PublishedODataService): Doing {
  const doing: Doing = { effects: [], calls: actions.map(({ element }) => element) };
  for (const { element: entity, capabilities, members: exposed } of resources) {
    const members = exposed.filter(({ element }) => element).map(({ element }) => lastPart(element));
    for (const { verb, microflow } of capabilities) {
      if (microflow) doing.calls.push(microflow);
      else doing.effects.push(...ODATA_EFFECTS[verb](members).map((effect) => ({ ...effect, entity })));
    }
  }
  return doing;
}
