import { UNCERTAIN } from '../../../analysis/references/reference.ts';
import { type Element, groupBy } from '../../../model/elements.ts';
import type { ModelNode } from '../../../mpr/node.ts';
import type { Inspection } from '../inspection.ts';
import { type Problem, type Rule, SCREENS } from '../rule.ts';

const LIST_WIDGET = /\.(datagrid|gallery|treenode|timeline|listviewswipe)\./i;

export const calculatedAttributeInList: Rule = {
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
    const shown = inspection.graph
      .from(element)
      .filter(({ to, how, node }) => calculated.has(to) && how !== UNCERTAIN && node.closest(isList));
    return [...groupBy(shown, ({ to }) => to)].map(([{ qualifiedName }, [first]]) => ({
      location: qualifiedName,
      message: `The list \`${first?.node.closest(isList)?.name}\` shows ${qualifiedName}, which is calculated.`,
    }));
  },
};

function calculatedAttributes({ app }: Inspection): Set<Element> {
  const attributes = [...app.domain.entities.values()].flatMap((entity) => entity.attributes);
  return new Set(attributes.filter(({ node }) => node.child('Value')?.shortType === 'CalculatedValue'));
}

function isList(widget: ModelNode): boolean {
  if (widget.shortType === 'CustomWidget') return LIST_WIDGET.test(widget.child('Type')?.string('WidgetId') ?? '');
  return /^(ListView|DataGrid|TemplateGrid|ReferenceSetSelector)$/.test(widget.shortType);
}
