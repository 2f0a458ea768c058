// An error that says that access was denied, set against the roles that the app allows.
import type { App } from '../model/app.ts';
import type { AccessRule, Entity } from '../model/domain.ts';
import { type Element, isKind } from '../model/elements.ts';

export type Right = 'read' | 'write' | 'create' | 'delete' | 'run' | 'open';

export interface Grant {
  element: string;
  right: Right;
  moduleRoles: string[];
  /** Those that hold one of the module roles. */
  userRoles: string[];
  /** The XPath constraints of the access rules that grant it. */
  constraints: string[];
}

export interface Denial {
  /** The roles of the user, if the log names them. */
  roles: string[];
  grants: Grant[];
}

const DENIED =
  /access (is |was )?denied|Security(Runtime)?Exception|required permissions|security reasons|not (authori[sz]ed|allowed) to|insufficient (rights|permissions|privileges)|\bno (\w+ )?(access|rights|permission)|does not have (\w+ ){0,2}(access|rights|permission)/i;
// Bounded: each repeat has a limit.
const ROLES = /\broles?:? (?:'([^'\n]{1,500})'|\[([^\]\n]{1,500})\])/i;
const RIGHTS: [Right, RegExp][] = [
  ['write', /\b(writ(e|ing)|chang(e|ing)|updat(e|ing))\b/i],
  ['create', /\b(creat(e|ing)|instantiat(e|ing))\b/i],
  ['delete', /\b(delet(e|ing)|remov(e|ing))\b/i],
];

/** `named` are the elements that the messages name. */
export function denialIn(messages: string, named: Element[], app: App | undefined): Denial | undefined {
  const lines = messages.split('\n').filter((line) => DENIED.test(line));
  if (lines.length === 0) return undefined;
  const [, quoted, listed] = messages.match(ROLES) ?? [];
  const roles = (quoted ?? listed)?.match(/[\w.]+/g) ?? [];
  const right = RIGHTS.find(([, wording]) => wording.test(lines.at(-1) ?? ''))?.[0] ?? 'read';
  return { roles, grants: app ? named.flatMap((element) => grantsOn(element, right, named, app)) : [] };
}

function grantsOn(element: Element, right: Right, named: Element[], app: App): Grant[] {
  const { qualifiedName } = element;
  const grant = (name: string, granted: Right, roles: string[], constraints: string[] = []): Grant => ({
    element: name,
    right: granted,
    moduleRoles: [...new Set(roles)],
    userRoles: (app.security?.userRoles ?? [])
      .filter(({ moduleRoles }) => moduleRoles.some((role) => roles.includes(role)))
      .map((role) => role.name),
    constraints,
  });
  if (isKind(element, 'page'))
    return [grant(qualifiedName, 'open', app.contentNamed(qualifiedName, 'page')?.roles ?? [])];
  if (isKind(element, 'microflow', 'nanoflow'))
    return [grant(qualifiedName, 'run', app.contentNamed(qualifiedName, element.kind)?.allowedRoles ?? [])];
  if (!isKind(element, 'entity')) return [];
  const members = right === 'read' || right === 'write' ? membersAmong(named, element, app) : [];
  return (members.length > 0 ? members : [undefined]).map((member) => {
    const rules = element.accessRules.filter((rule) => allows(rule, right, member));
    const constraints = rules.filter(({ xpath }) => xpath).map(({ roles, xpath }) => `${roles.join(', ')}: ${xpath}`);
    const roles = rules.flatMap((rule) => rule.roles);
    return grant(member ?? qualifiedName, right, roles, constraints);
  });
}

function membersAmong(named: Element[], entity: Entity, app: App): string[] {
  const lineage = app.domain.lineage(entity.qualifiedName).map(({ qualifiedName }) => qualifiedName);
  const holderOf = (element: Element): string | undefined =>
    isKind(element, 'association') ? element.from : element.owner?.qualifiedName;
  return named.filter((each) => lineage.includes(holderOf(each) ?? '')).map(({ qualifiedName }) => qualifiedName);
}

/** Without a member, the right to any member counts. */
function allows(rule: AccessRule, right: Right, member: string | undefined): boolean {
  if (right === 'create' || right === 'delete') return rule[right];
  return rule.members.some(({ name, rights }) => (member ?? name) === name && (rights === 'write' || rights === right));
}
