import type { AccessRule } from '../../../model/domain.ts';
import type { Element } from '../../../model/elements.ts';
import type { ModelNode } from '../../../mpr/node.ts';
import { isProduction, rolesAllowed, rulesFor } from '../facts/access.ts';
import { databaseRetrieves, subjectOf } from '../facts/actions.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type Problem, type Rule } from '../rule.ts';

/** Such a retrieve may well repeat the access rule, or stay with an object that the user already has. */
const TIED_TO_USER_OR_OBJECT = /CurrentUser|\$\w+\b(?!\s*\/)/i;

export const microflowBypassesEntityAccess: Rule = {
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
    if (element.node.flag('ApplyEntityAccess') || !isProduction(inspection)) return [];
    const roles = rolesAllowed(element, inspection);
    if (roles.length === 0) return [];
    const flow = inspection.flow(element);
    const { domain } = inspection.app;
    const barred = (name: string, isBarred: (rules: AccessRule[]) => boolean): string => {
      const entity = domain.entities.get(name);
      // The rules of System are not in the model.
      if (!entity || entity.module?.builtIn || !domain.isPersistable(name)) return '';
      return listOf(roles.filter((role) => isBarred(rulesFor(role, entity))).map((role) => role.name));
    };
    const reads = databaseRetrieves(flow)
      .filter(({ source }) => !TIED_TO_USER_OR_OBJECT.test(source.string('XpathConstraint')))
      .flatMap(({ activity, source, entity, variable }) => {
        const exceeds = (rule: AccessRule): boolean => rule.xpath !== '' && !mayRepeat(source, rule);
        const limited = barred(entity, (rules) => rules.length > 0 && rules.every(exceeds));
        if (limited) return flow.problem(activity.node, `ignores the XPath constraint that limits ${limited}.`);
        const returned = flow.usesOf(variable).find(({ field }) => field === 'ReturnValue');
        const denied = returned && barred(entity, (rules) => rules.length === 0);
        const what = returned?.whole ? 'is' : 'has a member that is';
        return denied
          ? flow.problem(activity.node, `${what} returned to ${denied}, with no access rule for that entity.`)
          : [];
      });
    const deletes = flow.ofType('DeleteAction').flatMap((activity) => {
      const [entity = ''] = flow.typesOf(subjectOf(activity));
      const denied = barred(entity, (rules) => !rules.some((rule) => rule.delete));
      return denied ? flow.problem(activity.node, `lets ${denied} delete ${entity}, which no access rule allows.`) : [];
    });
    return [...reads, ...deletes];
  },
};

/** Whether a retrieve's XPath has all the names that a rule's has. Spelling and order can differ, so this is a guess. */
function mayRepeat(source: ModelNode, rule: AccessRule): boolean {
  const namesIn = (xpath: string): string[] => xpath.match(/(?!(?:and|or|not|true|false)\b)\b\w+/g) ?? [];
  const used = namesIn(source.string('XpathConstraint'));
  return namesIn(rule.xpath).every((name) => used.includes(name));
}
