import type { AccessRule } from '../../../model/domain.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { isProduction, rolesHolding, rulesFor } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

/** Such a retrieve may well repeat the access rule, or stay with an object that the user already has. */
const TIED_TO_USER_OR_OBJECT = /CurrentUser|\$\w+\b(?!\s*\/)/i;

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
    if (flow.content.appliesEntityAccess || !isProduction(inspection)) return [];
    const roles = rolesHolding(flow.content.allowedRoles, inspection);
    if (roles.length === 0) return [];
    const { domain } = inspection.app;
    const barred = (name: string, isBarred: (rules: AccessRule[]) => boolean): string => {
      const entity = domain.entities.get(name);
      // The rules of System are not in the model.
      if (!entity || entity.module?.builtIn || !domain.isPersistable(name)) return '';
      return listOf(roles.filter((role) => isBarred(rulesFor(role, entity))).map((role) => role.name));
    };
    const reads = flow
      .ofKind('retrieve')
      .filter(({ action }) => !TIED_TO_USER_OR_OBJECT.test(action.xpath))
      .flatMap((activity) => {
        const { entity, xpath } = activity.action;
        const exceeds = (rule: AccessRule): boolean => rule.xpath !== '' && !mayRepeat(xpath, rule);
        const limited = barred(entity, (rules) => rules.length > 0 && rules.every(exceeds));
        if (limited) return flow.problem(activity, `ignores the XPath constraint that limits ${limited}.`);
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

/** Whether a retrieve's XPath has all the names that a rule's has. Spelling and order can differ, so this is a guess. */
function mayRepeat(constraint: string, rule: AccessRule): boolean {
  const namesIn = (xpath: string): string[] => xpath.match(/(?!(?:and|or|not|true|false)\b)\b\w+/g) ?? [];
  const used = namesIn(constraint);
  return namesIn(rule.xpath).every((name) => used.includes(name));
}
