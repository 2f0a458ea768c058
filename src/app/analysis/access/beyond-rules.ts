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
  /** The members that the role's rules do not let it write, or read, on every object. A read without them is of all. */
  members?: string[];
  /** Set if the members are written only on objects that are created on the way. */
  isNew?: true;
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
    const { access, entity, via, path } = effect;
    const { rights, open } = byEntity.get(entity) ?? {};
    const past = partPast(effect, rights, open);
    if (!past) continue;
    const { members, xpath } = past;
    const isNew = access === 'write' ? effect.isNew : undefined;
    const key = `${access} ${entity} ${effect.by.qualifiedName} ${isNew}`;
    const known = found.get(key);
    // A retrieve that is listed stands for all members.
    if (known && !known.members && members) continue;
    found.set(key, {
      access,
      entity,
      members: members && [...new Set([...(known?.members ?? []), ...members])],
      isNew,
      via,
      path: known?.path ?? path,
      constrained: allows(rights, past) && (known?.constrained ?? true),
      limitedTo: isNew ? 'new objects' : known ? eitherOf(known.limitedTo, xpath) : xpath,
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

/** What the rules do not give of an effect. `open` is the part of `rights` that holds for every object. */
function partPast(effect: UncheckedEffect, rights?: Rights, open?: Rights): UncheckedEffect | undefined {
  const { access, members, isNew } = effect;
  if (!members) return allows(open, effect) ? undefined : effect;
  // An XPath does not limit creating. Where one limits all reading, the retrieve is what goes past it.
  const given = access === 'write' ? (isNew ? rights : open)?.write : open?.read.length ? open.read : rights?.read;
  // Without any rule the retrieve is listed too, and a new object holds nothing of other people's.
  if (access === 'read' && (isNew || !rights)) return undefined;
  const past = members.filter((member) => !given?.includes(member));
  return past.length > 0 ? { ...effect, members: past } : undefined;
}

function allows(rights: Rights | undefined, { access, members = [] }: UncheckedEffect): boolean {
  if (!rights) return false;
  if (access === 'create' || access === 'delete') return rights[access];
  return rights[access].length > 0 && members.every((member) => rights[access].includes(member));
}

/** Without the writes to new objects where creating those is among the items, as that says it already. */
export function withoutFilling(items: BeyondRules[]): BeyondRules[] {
  const created = new Set(items.filter(({ access }) => access === 'create').map(({ entity }) => entity));
  return items.filter(({ isNew, entity }) => !isNew || !created.has(entity));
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
    Number(a.isNew ?? false) - Number(b.isNew ?? false) ||
    a.path.length - b.path.length
  );
}
