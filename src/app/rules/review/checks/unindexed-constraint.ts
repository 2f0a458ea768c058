import { type Reference, UNCERTAIN } from '../../../analysis/references/reference.ts';
import type { Attribute, Entity } from '../../../model/domain.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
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
    if (!app.domain.isPersistable(element.qualifiedName) || element.source) return [];
    return element.attributes.flatMap((attribute) => {
      if (!isSelective(attribute) || isIndexed(attribute)) return [];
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

/** Few values make a poor index, and unlimited text cannot have one. */
function isSelective({ type, length }: Attribute): boolean {
  return type === 'String' ? length !== 0 : /^(Integer|Long|AutoNumber|DateTime|Decimal)$/.test(type);
}

/** A uniqueness rule is kept by an index too. */
function isIndexed({ name, owner, qualifiedName }: Attribute): boolean {
  return (
    owner.indexes.some(({ columns }) => columns[0]?.name === name) ||
    owner.validationRules.some(({ attribute, kind }) => attribute === qualifiedName && kind === 'unique')
  );
}

function scansTable(reference: Reference, { graph }: Inspection): boolean {
  const { from, to, how, xpath, partId, disabled } = reference;
  if (!xpath || how === UNCERTAIN || disabled || from.excluded || isUnitTest(from)) return false;
  // No index serves `contains` or `!=`, and after a slash the name is a member of a variable.
  const compares = new RegExp(`(?<![\\w/.$])${to.name.replace(/\W/g, '.')}\\s*(=(?!\\s*(empty|null))|[<>])`, 'i');
  if (!compares.test(xpath)) return false;
  // An association or another indexed attribute narrows the search already.
  return (
    !/\bid\s*=|System\.owner/i.test(xpath) &&
    !graph.from(from).some((other) => other.partId === partId && other.xpath === xpath && narrows(other.to, xpath))
  );
}

function narrows(member: Element, xpath: string): boolean {
  if (member.kind === 'association')
    return new RegExp(`(?<!\\$\\w+/)${member.qualifiedName.replace(/\W/g, '.')}`).test(xpath);
  return isKind(member, 'attribute') && isIndexed(member);
}
