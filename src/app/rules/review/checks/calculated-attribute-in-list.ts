import { groupBy } from '../../../../platform/groups.ts';
import { UNCERTAIN } from '../../../analysis/references/reference.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { isList, widgetAround } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { type ReviewRule, SCREENS } from '../rule.ts';

export const calculatedAttributeInList: ReviewRule = {
  id: 'calculated-attribute-in-list',
  category: 'performance',
  severity: 'warning',
  title: 'A list shows a calculated attribute',
  why: 'Its microflow runs for every row, each time that the list is loaded.',
  fix: 'Store the value, and work it out when its inputs change.',
  practice: 'avoid-calculated-attributes',
  page: 'refguide/performance-best-practices',
  kinds: SCREENS,

  check(element: Element, inspection: Inspection): Problem[] {
    const calculated = inspection.once(calculatedAttributes);
    const shown = inspection.graph.from(element).flatMap((reference) => {
      const { to, how } = reference;
      const list = calculated.has(to) && how !== UNCERTAIN && widgetAround(reference, inspection, isList);
      return list ? { attribute: to.qualifiedName, list } : [];
    });
    return [...groupBy(shown, ({ attribute }) => attribute)].map(([attribute, [first]]) => ({
      location: attribute,
      message: `The list \`${first?.list.name}\` shows ${attribute}, which is calculated.`,
    }));
  },
};

function calculatedAttributes({ app }: Inspection): Set<Element> {
  const attributes = [...app.domain.entities.values()].flatMap((entity) => entity.attributes);
  return new Set(attributes.filter(({ calculatedBy }) => calculatedBy));
}
