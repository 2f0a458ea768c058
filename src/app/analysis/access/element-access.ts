// Who can use one element, and by which rule.
import { UserError } from '../../../platform/errors.ts';
import type { App } from '../../model/app.ts';
import type { Entity } from '../../model/domain.ts';
import { type Element, isKind } from '../../model/elements.ts';
import { faultOf } from '../../mpr/unit.ts';
import { GUARDED_KINDS, type GuardedDocument, type GuardedKind, guardOf } from './documents.ts';
import type { ReachFinder } from './reach.ts';
import { type Grant, rightsTo } from './rights.ts';
import type { Role } from './roles.ts';

export type ElementAccess = DataAccessors | DocumentAccessors;

interface Subject {
  name: string;
  kind: string;
}

/** Of an entity, attribute or association. */
export interface DataAccessors extends Subject {
  entity: string;
  /** The bare name of the attribute or association. */
  member?: string;
  persistable: boolean | null;
  /** The entity and its generalizations: a flow that works on one of those reaches its objects too. */
  lineage: string[];
  /** Their objects go by their own rules. */
  specializations: string[];
  /** The rules of the entity, then those of its specializations. */
  grants: (Grant & { role: string; entity: string })[];
}

export interface DocumentAccessors extends Subject {
  excluded: boolean;
  /** Whether it is a service that needs no authentication. */
  open: boolean;
  moduleRoles: string[];
  allowed: { role: string; moduleRoles: string[] }[];
  /** Of a microflow. */
  appliesEntityAccess?: boolean;
  /** Those who make a microflow run, or get a page shown, through a flow. Without a role: anyone, through a service. */
  indirect: { role?: string; path: string[] }[];
}

/** `heir` is the specialization through which an inherited attribute is asked about: its rules count, not the owner's. */
export function accessTo(element: Element, roles: Role[], finder: ReachFinder, heir?: Entity): ElementAccess {
  if (isKind(element, ...GUARDED_KINDS)) return toDocument(element, roles, finder);
  const { app } = finder;
  const entity = heir ?? entityOf(element, app);
  if (entity) return toData(element, entity, roles, app);
  const advice = element.kind.endsWith(' role')
    ? 'Give it as the role'
    : 'Name an entity, attribute, association, page, flow or published service';
  throw new UserError(`The ${element.kind} ${element.qualifiedName} has no access of its own. ${advice}.`);
}

function entityOf(element: Element, { domain }: App): Entity | undefined {
  if (isKind(element, 'entity')) return element;
  if (isKind(element, 'attribute')) return element.owner;
  return isKind(element, 'association') ? domain.entities.get(element.from) : undefined;
}

function toData(element: Element, entity: Entity, roles: Role[], app: App): DataAccessors {
  const { domain } = app;
  const member = element === entity ? undefined : element.name;
  const specializations = domain.specializationsOf(entity.qualifiedName);
  // An association that both ends own is a member of each.
  const otherOwner =
    isKind(element, 'association') && element.ownership === 'Both' ? domain.entities.get(element.to) : undefined;
  const holders = new Set([entity, ...specializations, ...(otherOwner ? [otherOwner] : [])]);
  const grants = [...holders].flatMap((holder) =>
    roles.flatMap((role) =>
      (rightsTo(app, holder, role)?.rules ?? [])
        .filter(({ read }) => !member || read.includes(member))
        .map((grant) => ({ ...grant, role: role.name, entity: holder.qualifiedName })),
    ),
  );
  return {
    name: element.kind === 'attribute' ? `${entity.qualifiedName}.${member}` : element.qualifiedName,
    kind: element.kind,
    entity: entity.qualifiedName,
    member,
    persistable: domain.isPersistable(entity.qualifiedName),
    lineage: domain.lineage(entity.qualifiedName).map(({ qualifiedName }) => qualifiedName),
    specializations: specializations.map(({ qualifiedName }) => qualifiedName),
    grants,
  };
}

function toDocument(element: Element<GuardedKind>, roles: Role[], finder: ReachFinder): DocumentAccessors {
  const { moduleRoles, isOpen } = readGuard(finder.app, element);
  const allowed = (element.excluded ? [] : roles)
    .map((role) => ({ role: role.name, moduleRoles: moduleRoles.filter((name) => role.moduleRoles.includes(name)) }))
    .filter((each) => each.moduleRoles.length > 0);
  const indirect = [undefined, ...roles].flatMap((role) => {
    const path =
      element.kind === 'page' ? role && finder.pathToPage(role, element) : finder.of(role).runs.get(element)?.path;
    return path && path.length > 1 ? { role: role?.name, path } : [];
  });
  return {
    name: element.qualifiedName,
    kind: element.kind,
    excluded: element.excluded,
    open: isOpen,
    moduleRoles,
    allowed,
    appliesEntityAccess: element.kind === 'microflow' ? finder.behaviorOf(element)?.appliesEntityAccess : undefined,
    indirect,
  };
}

function readGuard(app: App, element: Element<GuardedKind>): GuardedDocument {
  try {
    return guardOf(app, element);
  } catch (error) {
    throw new UserError(`${element.qualifiedName} cannot be read: ${faultOf(error)}. Restore it from version control.`);
  }
}
