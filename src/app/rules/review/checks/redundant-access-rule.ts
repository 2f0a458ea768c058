import type { AccessRule, Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { constraintOf, grantsAllOf } from '../facts/access-rules.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const redundantAccessRule: ReviewRule<'entity'> = {
  id: 'redundant-access-rule',
  category: 'performance',
  severity: 'info',
  title: 'An access rule adds nothing to another',
  why: 'Rules add up, so this one only lengthens queries. If it has the narrower XPath, that XPath protects nothing.',
  fix: 'Delete it or, if it was meant to restrict, take the rights out of the wider rule.',
  practice: 'entity-access-rules',
  page: 'refguide/performance-best-practices',
  kinds: ['entity'],

  check({ accessRules }: Entity): Problem[] {
    const covers = (wider: AccessRule, rule: AccessRule): boolean =>
      rule.roles.every((role) => wider.roles.includes(role)) &&
      grantsAllOf(wider, rule) &&
      ['', constraintOf(rule)].includes(constraintOf(wider));
    return accessRules.flatMap((rule, index) => {
      // Of two equal rules, the later one is the copy.
      const wider = accessRules.findIndex(
        (other, at) => at !== index && covers(other, rule) && (at < index || !covers(rule, other)),
      );
      const cover = accessRules[wider];
      if (!cover || rule.roles.length === 0) return [];
      const isVoid = constraintOf(rule) !== constraintOf(cover);
      const says = isVoid
        ? `has an XPath that limits nothing: rule ${wider + 1} grants the same without one`
        : `grants nothing that rule ${wider + 1} does not`;
      return {
        location: rule.roles.toSorted().join(', '),
        documentation: rule.documentation,
        severity: isVoid ? 'warning' : 'info',
        message: `Access rule ${index + 1}, of ${listOf(rule.roles)}, ${says}.`,
      };
    });
  },
};
