// What a flow does to user accounts.
import { isAdministrator } from '../../../analysis/access/roles.ts';
import { comparisonsIn, pathsIn, treeOf } from '../../../language/reading.ts';
import { type Language, nodesOf } from '../../../language/syntax/tree.ts';
import type { App } from '../../../model/app.ts';
import type { MemberChange } from '../../../model/flows/actions.ts';
import type { ActivityOf } from '../../../model/flows/flow.ts';
import type { FlowFacts } from './flow.ts';

export function isAccount(entity: string, { domain }: App): boolean {
  return domain.lineage(entity).some(({ qualifiedName }) => qualifiedName === 'System.User');
}

/** The changes of an activity that give an account user roles. */
export function roleGrantsIn({ action }: ActivityOf<'create' | 'change'>): MemberChange[] {
  return action.changes.filter(
    ({ association, operation, value }) =>
      association === 'System.UserRoles' && operation !== 'remove' && treeOf(value).kind !== 'empty',
  );
}

/** Which role an expression stands for, in words, if that is an administrator's or one that the caller picks. */
export function dangerousRole(value: string, flow: FlowFacts, app: App): string | undefined {
  const { security } = app;
  const [variable = ''] = variablesIn(value, 'expression');
  if (!security) return undefined;
  if (isFromClient(variable, flow)) return 'a role that the caller picks';
  const xpaths = flow.sourcesOf(variable).flatMap(({ action }) => (action.kind === 'retrieve' ? action.xpath : []));
  const named = security.userRoles.find(
    (role) => isAdministrator(role, security) && xpaths.some((xpath) => selectsRole(xpath, role.name)),
  );
  return named && `the role ${named.name}`;
}

function selectsRole(xpath: string, name: string): boolean {
  const tree = treeOf(xpath, 'xpath');
  if (nodesOf(tree).some((node) => node.kind === 'call' && node.name.text === 'not')) return false;
  const spellings = [name, `UserRole_${name}`, `[%UserRole_${name}%]`];
  return comparisonsIn(tree).some(
    ({ operator, right }) =>
      operator === '=' && (right.kind === 'string' || right.kind === 'token') && spellings.includes(right.value),
  );
}

/** Whether a variable is a parameter of a flow that the client may call, or is found by one. */
function isFromClient(variable: string, flow: FlowFacts): boolean {
  const { parameters, allowedRoles } = flow.content;
  const isParameter = (name: string): boolean => parameters.some((parameter) => parameter.name === name);
  const foundBy = flow.sourcesOf(variable).flatMap(({ action }) => {
    if (action.kind === 'retrieve by association')
      return action.association.startsWith('System.') ? [] : action.variable;
    return action.kind === 'retrieve' ? variablesIn(action.xpath, 'xpath') : [];
  });
  return allowedRoles.length > 0 && [variable, ...foundBy].some(isParameter);
}

function variablesIn(text: string, language: Language): string[] {
  return pathsIn(treeOf(text, language)).flatMap(({ variable }) => variable?.text ?? []);
}
