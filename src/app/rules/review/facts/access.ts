import type { App } from '../../../model/app.ts';
import { addTo, type Element } from '../../../model/elements.ts';
import type { ModelNode } from '../../../mpr/node.ts';
import { securityLevelOf } from '../../../render/text/project.ts';
import type { Inspection } from '../inspection.ts';

export interface UserRole {
  name: string;
  moduleRoles: Set<string>;
}

const securityOf = (app: App): ModelNode | undefined => app.find('Security', 'security')?.node;

/** Below this level access rules have no effect, which is one finding and not one for each entity. */
export const isProduction = ({ app }: Inspection): boolean => securityLevelOf(securityOf(app)) === 'production';

function userRoles({ app }: Inspection): UserRole[] {
  const roles = securityOf(app)?.children('UserRoles') ?? [];
  return roles.map((role) => ({ name: role.name, moduleRoles: new Set(role.strings('ModuleRoles')) }));
}

/** The role of those who have not signed in, if the app lets them in. */
export function anonymousRole(inspection: Inspection): UserRole | undefined {
  const security = securityOf(inspection.app);
  if (!security?.flag('EnableGuestAccess')) return undefined;
  return inspection.once(userRoles).find(({ name }) => name === security.string('GuestUserRole'));
}

export const holdsAny = ({ moduleRoles }: UserRole, names: string[]): boolean =>
  names.some((name) => moduleRoles.has(name));

/** The user roles that may open a page or start a flow. Rights add up over all the module roles of one. */
export function rolesAllowed({ node }: Element, inspection: Inspection): UserRole[] {
  const allowed = node.strings('AllowedModuleRoles');
  return inspection.once(userRoles).filter((role) => holdsAny(role, allowed));
}

export function rulesFor(role: UserRole, entity: Element): ModelNode[] {
  return entity.node.children('AccessRules').filter((rule) => holdsAny(role, rule.strings('AllowedModuleRoles')));
}

export const isConstrained = (rule: ModelNode): boolean => rule.string('XPathConstraint').trim() !== '';

/** The qualified names of the members that an access rule lets its roles read, or write. */
export function membersOf(rule: ModelNode, right: 'Read' | 'ReadWrite'): string[] {
  return rule
    .children('MemberAccesses')
    .filter((member) => member.string('AccessRights').startsWith(right))
    .map((member) => member.string('Attribute') || member.string('Association'));
}

/** The module roles that may read each member, by the rules of its entity or of any specialization. */
export function readers({ app }: Inspection): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const { node } of app.domain.entities.values()) {
    for (const rule of node.children('AccessRules')) {
      const roles = rule.strings('AllowedModuleRoles');
      for (const member of membersOf(rule, 'Read')) for (const role of roles) addTo(found, member, role);
    }
  }
  return found;
}
