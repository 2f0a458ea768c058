import type { Element } from '../../../model/elements.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Problem } from '../../rule.ts';
import { webWidgets } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule, SCREENS, type Screen } from '../rule.ts';

export const headingOrder: ReviewRule<Screen> = {
  id: 'heading-order',
  category: 'upkeep',
  severity: 'info',
  title: 'A heading skips a level',
  why: 'People who use a screen reader move through a page by its headings, and take a gap for missing content.',
  fix: 'Use the next level as the render mode, and set the size with a class or a design property.',
  practice: 'make-pages-accessible',
  page: 'refguide/text',
  kinds: SCREENS,

  check(element: Element<Screen>, inspection: Inspection): Problem[] {
    const skips: string[] = [];
    // The layout decides the order of its placeholders.
    const firsts = inspection.app.contentOf(element).placements.map(({ widgets }) => widgets[0]);
    let previous: number | undefined;
    for (const { widget } of webWidgets(element, inspection)) {
      if (firsts.includes(widget)) previous = undefined;
      const level = levelOf(widget);
      if (level && previous && level > previous + 1) skips.push(`\`${widget.name}\` is H${level} after H${previous}`);
      previous = level ?? (mayHoldHeadings(widget) ? undefined : previous);
    }
    return skips.length > 0 ? [{ message: `${listOf(skips)}.` }] : [];
  },
};

function levelOf({ kind, options }: Widget): number | undefined {
  if (kind === 'title') return 1;
  return options?.heading ? Number(String(options.heading).slice(1)) : undefined;
}

/** These show headings that the page itself does not list. */
function mayHoldHeadings({ kind, custom }: Widget): boolean {
  return (
    ['snippet', 'placeholder', 'group box'].includes(kind) || /accordion|html|markdown/i.test(custom?.widgetId ?? '')
  );
}
