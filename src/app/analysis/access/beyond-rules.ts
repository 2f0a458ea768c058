// What a role reaches although no stored rule gives it.

import { compareText } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import type { UserRole } from '../../model/project/security.ts';
import { DATA_ACCESSES, type DataAccess } from './effects.ts';
import type { Reach, Route, UncheckedEffect } from './reach.ts';
import { type EntityRights, type Rights, unconstrained } from './rights.ts';
import { managedRoles } from './roles.ts';

export interface BeyondRules {
  access: DataAccess;
  entity: string;
  /** Of a write: the members that the role's rules do not let it write on every object. */
  members?: string[];
  via: Route | 'user management' | 'built-in rule';
  /** From what the role starts to what does it: qualified names, and events such as `delete Shop.Order`. */
  path: string[];
  /** Whether the role's rules give this too, but only under an XPath. */
  constrained: boolean;
  /** Which objects: the XPath of a retrieve, or a built-in limit in words. */
  limitedTo?: string;
  /** Set if the way starts at a service that needs no authentication. */
  withoutSignIn?: true;
}

/** One item for each access, entity and flow that goes past these rights. */
export function pastRights({ unchecked }: Reach, granted: EntityRights[]): BeyondRules[] {
  const byEntity = new Map(granted.map((rights) => [rights.name, { rights, open: unconstrained(rights) }]));
  const found = new Map<string, BeyondRules>();
  for (const effect of unchecked) {
    const { access, entity, via, path, xpath } = effect;
    const { rights, open } = byEntity.get(entity) ?? {};
    if (allows(open, effect)) continue;
    const key = `${access} ${entity} ${effect.by.qualifiedName}`;
    const known = found.get(key);
    const members = effect.members?.filter((member) => !open?.write.includes(member));
    found.set(key, {
      access,
      entity,
      members: members && [...new Set([...(known?.members ?? []), ...members])],
      via,
      path: known?.path ?? path,
      constrained: allows(rights, effect) && (known?.constrained ?? true),
      limitedTo: known ? eitherOf(known.limitedTo, xpath) : xpath,
    });
  }
  return [...found.values()].sort(byAccess);
}

/** The System module's own rules for System.User. Its specializations cannot narrow them. */
export function builtInRights(role: UserRole, { security }: App): BeyondRules[] {
  const base = { entity: 'System.User', path: [], constrained: false };
  const own: BeyondRules = { ...base, access: 'read', via: 'built-in rule', limitedTo: "the user's own account" };
  const managed = security ? managedRoles(role, security).map(({ name }) => name) : [];
  if (managed.length === 0 && !role.managesUsersWithoutRoles) return [own];
  const some = managed.length > 0 ? `users with at most the roles ${managed.join(', ')}` : 'users without a role';
  const limitedTo = role.manages === 'all' ? 'all users' : some;
  return [...DATA_ACCESSES.map((access): BeyondRules => ({ ...base, access, via: 'user management', limitedTo })), own];
}

function allows(rights: Rights | undefined, { access, members = [] }: UncheckedEffect): boolean {
  if (!rights) return false;
  if (access === 'write') return members.every((member) => rights.write.includes(member));
  return access === 'read' ? rights.read.length > 0 : rights[access];
}

/** A flow that also retrieves without a limit has none. */
function eitherOf(first: string | undefined, second: string | undefined): string | undefined {
  if (!first || !second) return undefined;
  return first.includes(second) ? first : `${first} or ${second}`;
}

export function byAccess(a: BeyondRules, b: BeyondRules): number {
  return (
    DATA_ACCESSES.indexOf(a.access) - DATA_ACCESSES.indexOf(b.access) ||
    compareText(a.entity, b.entity) ||
    a.path.length - b.path.length
  );
}
