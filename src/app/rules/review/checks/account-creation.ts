import { isAdministrator, managedRoles } from '../../../analysis/access/roles.ts';
import { treeOf } from '../../../language/reading.ts';
import type { Node } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import type { ActivityOf } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { type Caller, callerName, ordinaryUsers, untrustedCallers } from '../facts/access.ts';
import { dangerousRole, isAccount, roleGrantsIn } from '../facts/accounts.ts';
import type { FlowFacts } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const accountCreation: ReviewRule = {
  id: 'account-creation',
  category: 'security',
  severity: 'error',
  title: 'An anonymous or ordinary role can make accounts',
  why: 'Whoever can make an account has every right of the role that it gets. A microflow without entity access ignores user management.',
  fix: 'Take the role off the microflow that starts this, or clear its user management. If sign-up is meant, verify the person first, give the least role and no fixed password, and say so with mxpert-ignore.',
  practice: 'guard-accounts-and-roles',
  page: 'refguide/user-roles',
  kinds: ['security', 'microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const { app } = inspection;
    if (element.kind === 'security') return byUserManagement(inspection);
    const flow = inspection.flow(element);
    const creations = flow.ofKind('create').filter(({ action }) => isAccount(action.entity, app));
    if (flow.content.appliesEntityAccess || creations.length === 0) return [];
    const callers = untrustedCallers(element, inspection).filter((caller) => !managesUsers(caller, inspection));
    const [first] = callers;
    if (!first) return [];
    return creations.map((creation) => {
      const steps = stepsOn(creation, flow);
      const grants = steps.flatMap(roleGrantsIn);
      const dangerous = grants.map(({ value }) => dangerousRole(value, flow, app)).find(Boolean);
      const fixedPassword = steps.some(setsFixedPassword);
      const traits = [grants.length > 0 && (dangerous ?? 'a user role'), fixedPassword && 'a fixed password'];
      const detail = traits.filter(Boolean).join(' and ');
      const isGrave = dangerous || fixedPassword || (first.isAnonymous && grants.length > 0);
      return {
        ...flow.problem(
          creation,
          `lets ${listOf(callers.map(callerName))} make an account${detail && ` with ${detail}`}.`,
        ),
        severity: isGrave ? 'error' : 'warning',
        callPath: first.path.length > 1 ? first.path : undefined,
      };
    });
  },
};

/** A role that can get an administrator's is for `privilege-escalation` to report. */
function byUserManagement(inspection: Inspection): Problem[] {
  const { security } = inspection.app;
  if (!security) return [];
  return inspection.once(ordinaryUsers).flatMap((role) => {
    const managed = managedRoles(role, security);
    if (!managed.includes(role) || managed.some((each) => isAdministrator(each, security))) return [];
    return {
      location: `user role ${role.name}`,
      message: `${role.name} manages users with its own role, and so can make such accounts, delete them and set their passwords.`,
    };
  });
}

/** What a role may do by user management is judged there, not in each flow. */
function managesUsers({ role, isAnonymous }: Caller, { app: { security } }: Inspection): boolean {
  return Boolean(role && security && !isAnonymous && managedRoles(role, security).length > 0);
}

/** The creation of an object, and the changes to it. */
function stepsOn(creation: ActivityOf<'create'>, flow: FlowFacts): ActivityOf<'create' | 'change'>[] {
  return [creation, ...flow.ofKind('change').filter(({ action }) => action.variable === creation.result)];
}

function setsFixedPassword({ action }: ActivityOf<'create' | 'change'>): boolean {
  return action.changes.some(
    ({ attribute, value }) => attribute === 'System.User.Password' && isFixedText(treeOf(value)),
  );
}

const isFixedText = (node: Node): boolean => node.kind === 'string' && node.value !== '';
