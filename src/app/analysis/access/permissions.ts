// The stored rights as flat rows, for the catalog, for an auditor's CSV and for comparing two states of an app.
import type { App } from '../../model/app.ts';
import { type Element, isKind } from '../../model/elements.ts';
import { GUARDED_KINDS, guardOf } from './documents.ts';
import { type Grant, rightsTo } from './rights.ts';
import { holdsAny } from './roles.ts';

/** The role of a row that holds for every caller, signed in or not. */
export const ANYONE = '(anyone)';

export interface Permission {
  role: string;
  /** The attribute or association that is read or written. */
  member?: string;
  access: 'create' | 'delete' | 'read' | 'write' | 'open' | 'run';
  xpath?: string;
}

/** What each user role may do with an element, without doubles. Throws `CorruptUnit` for a damaged document. */
export function permissionsOn(element: Element, app: App): Permission[] {
  const roles = element.excluded ? [] : (app.security?.userRoles ?? []);
  if (isKind(element, 'entity')) {
    const all = roles.flatMap((role) =>
      (rightsTo(app, element, role)?.rules ?? []).flatMap((grant) => permissionsBy(grant, role.name)),
    );
    return [...new Map(all.map((permission) => [JSON.stringify(permission), permission])).values()];
  }
  if (roles.length === 0 || !isKind(element, ...GUARDED_KINDS)) return [];
  const { moduleRoles, isOpen } = guardOf(app, element);
  return roles
    .filter((role) => isOpen || holdsAny(role, moduleRoles))
    .map((role) => ({ role: role.name, access: element.kind === 'page' ? 'open' : 'run' }));
}

export function permissionsBy(grant: Grant, role: string): Permission[] {
  const xpath = grant.xpath || undefined;
  const onMembers = (access: 'read' | 'write'): Permission[] =>
    grant[access].map((member) => ({ role, member, access, xpath }));
  return [
    ...(grant.create ? [{ role, access: 'create' as const }] : []),
    ...(grant.delete ? [{ role, access: 'delete' as const, xpath }] : []),
    ...onMembers('read'),
    ...onMembers('write'),
  ];
}
