// The members whose values a step or an export mapping reads.
import { lastPart } from '../../../platform/text.ts';
import { pathsIn, treeOf } from '../../language/reading.ts';
import type { App } from '../../model/app.ts';
import type { Step } from '../../model/flows/flow.ts';
import type { MappingElement } from '../../model/services/mappings.ts';
import { expressionsOf } from '../flows/operands.ts';
import type { FlowVariables } from '../flows/variables.ts';

export interface MemberRead {
  entity: string;
  /** A bare name. */
  member: string;
  /** The variable that holds the object, unless an association leads to it. */
  variable?: string;
}

export function readsOfStep(app: App, step: Step, variables: FlowVariables): MemberRead[] {
  const along = (variable: string, steps: string[]): MemberRead[] =>
    variables.namesAt(variable, step.id).flatMap((entity) => readsAlong(app, { entity, variable }, steps));
  const reads = expressionsOf(step)
    .flatMap(({ source, purpose }) => pathsIn(treeOf(source, purpose === 'constraint' ? 'xpath' : 'expression')))
    .flatMap(({ variable, steps }) => {
      const names = steps.map(({ text }) => text);
      return variable ? along(variable.text, names) : [];
    });
  if (step.kind !== 'activity') return reads;
  const { action } = step;
  if (action.kind === 'aggregate') reads.push(...along(action.variable, [lastPart(action.attribute)]));
  if (action.kind === 'retrieve by association') reads.push(...along(action.variable, [action.association]));
  if (action.kind === 'download') reads.push(...along(action.variable, ['Contents']));
  const body = 'body' in action ? action.body : undefined;
  return body?.kind === 'mapping' ? [...reads, ...readsOfExport(app, body.mapping, body.variable)] : reads;
}

export function readsOfExport(app: App, mapping: string, root?: string): MemberRead[] {
  const readsOf = ({ entity, children }: MappingElement, variable?: string): MemberRead[] =>
    children.flatMap((child) =>
      entity && child.attribute
        ? readsAlong(app, { entity, variable }, [lastPart(child.attribute)])
        : readsOf(child, entity ? undefined : variable),
    );
  return app.contentNamed(mapping, 'export mapping')?.elements.flatMap((element) => readsOf(element, root)) ?? [];
}

/** The steps of a path are members, and after an association the entity that it leads to. */
function readsAlong({ domain }: App, start: Omit<MemberRead, 'member'>, steps: string[]): MemberRead[] {
  let holder = start;
  return steps.flatMap((name) => {
    if (domain.entities.has(name)) holder = { entity: name };
    const owner = domain.associations.get(name)?.from ?? domain.attribute(holder.entity, name)?.owner.qualifiedName;
    const isMember = domain.lineage(holder.entity).some(({ qualifiedName }) => qualifiedName === owner);
    // No stored rule speaks of the members of System.User, so none can be said to hide one.
    return isMember && owner !== 'System.User' ? { ...holder, member: lastPart(name) } : [];
  });
}
