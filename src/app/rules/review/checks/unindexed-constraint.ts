import { type Reference, UNCERTAIN } from '../../../analysis/references/reference.ts';
import { comparisonsIn, pathsIn, treeOf } from '../../../language/reading.ts';
import type { Node } from '../../../language/syntax/tree.ts';
import type { Entity } from '../../../model/domain.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import { isIndexed, lacksIndex } from '../facts/indexes.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const unindexedConstraint: ReviewRule<'entity'> = {
  id: 'unindexed-constraint',
  category: 'performance',
  severity: 'info',
  title: 'A query searches on attributes without an index',
  why: 'The database reads the whole table for each such query, which gets slower as the table grows.',
  fix: 'If the entity will hold many objects, add an index that starts with the attribute.',
  practice: 'index-searched-attributes',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: ['entity'],

  check(element: Entity, inspection: Inspection): Problem[] {
    const { app, graph } = inspection;
    return element.attributes.flatMap((attribute) => {
      if (!lacksIndex(attribute, app)) return [];
      const searches = graph.to(attribute).filter((reference) => scansTable(reference, inspection));
      if (searches.length === 0) return [];
      const users = listOf(searches.map(({ from }) => from.qualifiedName));
      return {
        documentation: attribute.documentation,
        location: attribute.name,
        message: `No index starts with ${attribute.name}, which is searched on by ${users}.`,
      };
    });
  },
};

function scansTable(reference: Reference, { graph }: Inspection): boolean {
  const { from, to, how, xpath, partId, disabled } = reference;
  if (!xpath || how === UNCERTAIN || disabled || from.excluded || isUnitTest(from)) return false;
  const tree = treeOf(xpath, 'xpath');
  // No index serves `contains`, `!=` or a test for no value.
  const searched = comparisonsIn(tree)
    .filter(({ operator, right }) => operator !== '!=' && right.kind !== 'empty')
    .map(({ left }) => ownMemberOf(left));
  if (!searched.includes(to.name)) return false;
  // An association or another indexed attribute narrows the search already.
  const steps = pathsIn(tree).flatMap(({ variable, steps }) => (variable ? [] : steps.map(({ text }) => text)));
  if (searched.some((name) => name?.toLowerCase() === 'id') || steps.includes('System.owner')) return false;
  const narrows = (member: Element): boolean =>
    member.kind === 'association'
      ? steps.includes(member.qualifiedName)
      : isKind(member, 'attribute') && isIndexed(member);
  return !graph.from(from).some((other) => other.partId === partId && other.xpath === xpath && narrows(other.to));
}

/** The name of a member of the searched entity itself, not of a variable or an associated object. */
function ownMemberOf(node: Node): string | undefined {
  return node.kind === 'path' && !node.variable && node.steps.length === 1 ? node.steps[0]?.text : undefined;
}
