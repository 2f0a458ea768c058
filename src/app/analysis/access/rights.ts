// What the stored rules grant. Rules add up, and a specialization inherits none from its generalization.

import { compareText, lastPart } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import type { AccessRule, Entity, MemberRights } from '../../model/domain.ts';
import { holdsAny, type Role } from './roles.ts';

export interface Rights {
  create: boolean;
  delete: boolean;
  /** Bare names of members. What can be written is in `read` too. */
  read: string[];
  write: string[];
}

/** What one access rule gives a role. Its XPath limits all but `create`. */
export interface Grant extends Rights {
  /** The rule's place among the entity's, from 1. */
  rule: number;
  /** Those of the role's module roles that the rule names. */
  moduleRoles: string[];
  xpath: string;
}

export interface EntityRights extends Rights {
  name: string;
  /** The XPaths of the rules. Which right each limits is in `rules`. */
  constraints: string[];
  rules: Grant[];
}

/** The rules of System.FileDocument and System.Image are kept in the app's security. */
function accessRulesOf(app: App, entity: Entity): AccessRule[] {
  if (entity.qualifiedName === 'System.FileDocument') return app.security?.fileDocumentRules ?? [];
  if (entity.qualifiedName === 'System.Image') return app.security?.imageRules ?? [];
  return entity.accessRules;
}

export function rulesFor(role: Role, { accessRules }: { accessRules: AccessRule[] }): AccessRule[] {
  return accessRules.filter(({ roles }) => holdsAny(role, roles));
}

/** The qualified names of the members that an access rule lets its roles read, or write. */
export function membersOf({ members }: AccessRule, wanted: Exclude<MemberRights, 'none'>): string[] {
  return members.filter(({ rights }) => rights === 'write' || rights === wanted).map(({ name }) => name);
}

/** Undefined if no rule gives the role anything. */
export function rightsTo(app: App, entity: Entity, role: Role): EntityRights | undefined {
  const rules = accessRulesOf(app, entity)
    .map((rule, index) => (holdsAny(role, rule.roles) ? grantOf(rule, index + 1, role) : undefined))
    .filter((grant) => grant !== undefined)
    .filter((grant) => grant.create || grant.delete || grant.read.length > 0);
  if (rules.length === 0) return undefined;
  const constraints = [...new Set(rules.map(({ xpath }) => xpath).filter(Boolean))];
  return { name: entity.qualifiedName, ...sumOf(rules), constraints, rules };
}

/** By name. */
export function entityRightsOf(app: App, role: Role): EntityRights[] {
  return [...app.domain.entities.values()]
    .flatMap((entity) => rightsTo(app, entity, role) ?? [])
    .sort((a, b) => compareText(a.name, b.name));
}

/** The rights that hold for every object of the entity. */
export function unconstrained(rights: EntityRights | undefined): Rights {
  const sum = sumOf(rights?.rules.filter(({ xpath }) => !xpath) ?? []);
  return { ...sum, create: rights?.create ?? false };
}

function grantOf(rule: AccessRule, place: number, role: Role): Grant {
  return {
    rule: place,
    moduleRoles: rule.roles.filter((name) => role.moduleRoles.includes(name)),
    create: rule.create,
    delete: rule.delete,
    read: membersOf(rule, 'read').map(lastPart),
    write: membersOf(rule, 'write').map(lastPart),
    xpath: rule.xpath,
  };
}

function sumOf(all: Rights[]): Rights {
  return {
    create: all.some((rights) => rights.create),
    delete: all.some((rights) => rights.delete),
    read: [...new Set(all.flatMap(({ read }) => read))].sort(compareText),
    write: [...new Set(all.flatMap(({ write }) => write))].sort(compareText),
  };
}
