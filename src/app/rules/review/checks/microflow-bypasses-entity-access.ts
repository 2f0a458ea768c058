import { guardOf, SERVICE_KINDS } from '../../../analysis/access/documents.ts';
import { isAdministrator } from '../../../analysis/access/roles.ts';
import { pathsIn, treeOf, variableOf } from '../../../language/reading.ts';
import { nodesOf, type Path } from '../../../language/syntax/tree.ts';
import type { AccessRule } from '../../../model/domain.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { isActivityOf } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { isProduction, rolesHolding, rulesFor } from '../facts/access.ts';
import type { FlowFacts, VariableUse } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

const UNGUESSABLE = /token|secret|hash|[gu]uid/i;

export const microflowBypassesEntityAccess: ReviewRule = {
  id: 'microflow-bypasses-entity-access',
  category: 'security',
  severity: 'warning',
  title: 'A microflow gives a role more than its access rules do',
  why: 'Without Apply entity access a microflow ignores the access rules, and any user with an allowed role can start it from the client.',
  fix: 'Turn on Apply entity access. Move a step that needs more rights to a sub-microflow without allowed roles.',
  practice: 'apply-entity-access-in-microflows',
  page: 'refguide/microflow',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const { domain, security } = inspection.app;
    if (flow.content.appliesEntityAccess || !security || !isProduction(inspection)) return [];
    const roles = rolesHolding(
      [...flow.content.allowedRoles, ...rolesOfServices(element, inspection)],
      inspection,
    ).filter((role) => !isAdministrator(role, security));
    if (roles.length === 0) return [];
    const barred = (name: string, isBarred: (rules: AccessRule[]) => boolean): string => {
      const entity = domain.entities.get(name);
      // The rules of System are not in the model.
      if (!entity || entity.module?.builtIn || !domain.isPersistable(name)) return '';
      return listOf(roles.filter((role) => isBarred(rulesFor(role, entity))).map((role) => role.name));
    };
    const reads = flow
      .ofKind('retrieve')
      .filter(({ action }) => !isTiedToUserOrObject(action.xpath, flow))
      .flatMap((activity) => {
        const { entity, xpath } = activity.action;
        const exceeds = (rule: AccessRule): boolean => rule.xpath !== '' && !mayRepeat(xpath, rule);
        const limited = barred(entity, (rules) => rules.length > 0 && rules.every(exceeds));
        if (limited && flow.usesOf(activity.result).some(showsOrAlters))
          return flow.problem(activity, `ignores the XPath constraint that limits ${limited}.`);
        const returned = flow.usesOf(activity.result).find(({ step }) => step.kind === 'end');
        const denied = returned && barred(entity, (rules) => rules.length === 0);
        const what = returned?.whole ? 'is' : 'has a member that is';
        return denied
          ? flow.problem(activity, `${what} returned to ${denied}, with no access rule for that entity.`)
          : [];
      });
    const deletes = flow.ofKind('delete').flatMap((activity) => {
      const [entity = ''] = flow.typesAt(activity.action.variable, activity);
      const denied = barred(entity, (rules) => !rules.some((rule) => rule.delete));
      return denied ? flow.problem(activity, `lets ${denied} delete ${entity}, which no access rule allows.`) : [];
    });
    return [...reads, ...deletes];
  },
};

function rolesOfServices(microflow: Element, { app, graph }: Inspection): string[] {
  return graph
    .to(microflow)
    .flatMap(({ from }) => (isKind(from, ...SERVICE_KINDS) && !from.excluded ? guardOf(app, from).moduleRoles : []));
}

/** A count, a check or a next number that is worked out from other people's objects gives none of them away. */
function showsOrAlters({ step }: VariableUse): boolean {
  if (step.kind !== 'activity') return step.kind === 'end' || step.kind === 'loop';
  return isActivityOf(step, 'show page', 'show message', 'download', 'change', 'delete', 'list operation');
}

/** Whether a retrieve's XPath has all the names that a rule's has. Spelling and order can differ, so this is a guess. */
function mayRepeat(constraint: string, rule: AccessRule): boolean {
  const used = namesIn(constraint);
  return namesIn(rule.xpath).every((name) => used.includes(name));
}

/** The steps of an XPath's paths, and its literals. */
function namesIn(xpath: string): string[] {
  return nodesOf(treeOf(xpath, 'xpath')).flatMap((node) => {
    if (node.kind === 'path') return node.steps.map(({ text }) => text);
    return node.kind === 'string' || node.kind === 'number' || node.kind === 'empty' ? node.value : [];
  });
}

/**
 * Such a retrieve may well repeat the access rule, or stay with an object that the user already has. A text or a number
 * that the caller passes ties it to nothing, unless that is a secret.
 */
function isTiedToUserOrObject(xpath: string, { content }: FlowFacts): boolean {
  const keys = content.parameters
    .filter(({ name, type }) => /^(String|Integer|Long)$/.test(type?.name ?? '') && !UNGUESSABLE.test(name))
    .map(({ name }) => name);
  const isTie = (path: Path): boolean => {
    const variable = variableOf(path);
    return variable ? !keys.includes(variable) : path.variable?.text === 'currentUser';
  };
  return namesIn(xpath).includes('[%CurrentUser%]') || pathsIn(treeOf(xpath, 'xpath')).some(isTie);
}
