import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import { appearancesIn } from '../../../model/pages/walk.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule, SCREENS, type Screen } from '../rule.ts';

export const inlineStyle: ReviewRule<Screen> = {
  id: 'inline-style',
  category: 'upkeep',
  severity: 'info',
  title: 'Widgets have inline styles',
  why: 'An inline style overrides the theme, and must be found and changed by hand when the theme changes.',
  fix: 'Use a design property, or a class from the theme.',
  practice: 'avoid-inline-styles',
  page: 'refguide/common-widget-properties',
  kinds: SCREENS,

  check(element: Element<Screen>, { app }: Inspection): Problem[] {
    const styled = appearancesIn(app.contentOf(element)).filter(({ appearance }) => appearance.style.includes(':'));
    if (styled.length === 0) return [];
    const widgets = styled.map(({ widget }) => widget || element.name);
    return [{ message: `${countOf(styled.length, 'inline style')}, on ${listOf(widgets)}.` }];
  },
};
