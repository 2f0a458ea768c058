import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import { listOf, type Problem, type Rule, SCREENS } from '../rule.ts';

export const inlineStyle: Rule = {
  id: 'inline-style',
  category: 'upkeep',
  severity: 'info',
  title: 'Widgets have inline styles',
  why: 'An inline style overrides the theme, and must be found and changed by hand when the theme changes.',
  fix: 'Use a design property, or a class from the theme.',
  practice: 'avoid-inline-styles',
  page: 'refguide/common-widget-properties',
  kinds: SCREENS,

  check(element: Element): Problem[] {
    const styled = element.node.filled('Style').filter(({ text }) => text.includes(':'));
    if (styled.length === 0) return [];
    const widgets = styled.map(({ node }) => node.closest(({ name }) => name !== '')?.name ?? element.name);
    return [{ message: `${countOf(styled.length, 'inline style')}, on ${listOf(widgets)}.` }];
  },
};
