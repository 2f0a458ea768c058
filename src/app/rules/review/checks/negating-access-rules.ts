import { groupBy } from '../../../../platform/groups.ts';
import { treeOf } from '../../../language/reading.ts';
import { print } from '../../../language/syntax/print.ts';
import { type Node, ungrouped } from '../../../language/syntax/tree.ts';
import type { AccessRule, Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { grantsAllOf } from '../facts/access-rules.ts';
import { comparisonOf } from '../facts/conditions.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const negatingAccessRules: ReviewRule<'entity'> = {
  id: 'negating-access-rules',
  category: 'performance',
  severity: 'info',
  title: "Two access rules are each other's opposite",
  why: 'Together they cover every object, yet the database works out both constraints for each row.',
  fix: 'Drop the XPath of the rule with fewer rights: rules add up, so the result is the same.',
  practice: 'entity-access-rules',
  page: 'refguide/performance-best-practices',
  kinds: ['entity'],

  check({ accessRules }: Entity): Problem[] {
    const constrained = accessRules.flatMap((rule, index) =>
      rule.xpath.trim() ? { rule, index, ...testOf(rule) } : [],
    );
    return [...groupBy(constrained, ({ rule, subject }) => `${rule.roles.toSorted()} ${subject}`).values()].flatMap(
      (alike) => {
        const [yes, no] = [true, false].map((holds) => alike.find((each) => each.holds === holds));
        if (!yes || !no || !(grantsAllOf(yes.rule, no.rule) || grantsAllOf(no.rule, yes.rule))) return [];
        return {
          location: yes.rule.roles.toSorted().join(', '),
          documentation: `${yes.rule.documentation}\n${no.rule.documentation}`,
          message: `The XPath of access rule ${no.index + 1} is the negation of that of rule ${yes.index + 1}, for ${listOf(yes.rule.roles)}.`,
        };
      },
    );
  },
};

interface Test {
  subject: string;
  holds: boolean;
}

function testOf({ xpath }: AccessRule): Test {
  const tree = treeOf(xpath, 'xpath');
  const [only, more] = tree.kind === 'constraints' ? tree.items : [];
  return withoutNegation(only && !more ? only : tree);
}

/** `not(A)` and `A = false()` are both `A` that does not hold. */
function withoutNegation(grouped: Node): Test {
  const node = ungrouped(grouped);
  const [negated] = node.kind === 'call' && node.name.text === 'not' ? node.arguments : [];
  if (negated) {
    const { subject, holds } = withoutNegation(negated);
    return { subject, holds: !holds };
  }
  const test = comparisonOf(node);
  const value = test?.operator === '=' ? print(test.right, 'xpath').replace('()', '') : '';
  if (test && (value === 'true' || value === 'false'))
    return { subject: print(test.left, 'xpath'), holds: value === 'true' };
  return { subject: print(node, 'xpath'), holds: true };
}
