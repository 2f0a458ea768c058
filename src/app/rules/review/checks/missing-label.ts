import type { Element } from '../../../model/elements.ts';
import { closestWidget, type PlacedWidget } from '../../../model/pages/walk.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Problem } from '../../rule.ts';
import { hasText, webWidgets } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule, SCREENS, type Screen } from '../rule.ts';

const INPUTS = ['text box', 'text area', 'date picker', 'drop down', 'check box', 'reference selector'];
const NAMING_TEXTS = /screen reader|tooltip|placeholder/;

export const missingLabel: ReviewRule<Screen> = {
  id: 'missing-label',
  category: 'upkeep',
  severity: 'info',
  title: 'An input or a button has no name for a screen reader',
  why: 'A text next to an input is not tied to it, and an icon is not read out, so the user hears only "edit" or "button".',
  fix: 'Turn on Show label, or fill in Screen reader caption. Give a button that is only an icon a tooltip.',
  practice: 'make-pages-accessible',
  page: 'refguide/common-widget-properties',
  kinds: SCREENS,

  check(element: Element<Screen>, inspection: Inspection): Problem[] {
    const bare = webWidgets(element, inspection).filter((placed) => needsName(placed) && lacksName(placed.widget));
    if (bare.length === 0) return [];
    const names = bare.map(({ widget }) => `${widget.kind} \`${widget.name}\``);
    return [{ message: `No label, caption or tooltip on ${listOf(names)}.` }];
  },
};

function lacksName({ caption, texts = {} }: Widget): boolean {
  const others = Object.entries(texts).filter(([what]) => NAMING_TEXTS.test(what));
  return !hasText(caption) && !others.some(([, text]) => hasText(text));
}

/** In a table, Mendix ties a label widget to the input in its row. What cannot be edited is often shown as plain text. */
function needsName(placed: PlacedWidget): boolean {
  if (!INPUTS.includes(placed.widget.kind)) return placed.widget.kind === 'button';
  const exempts = ({ kind, readOnly, options }: Widget): boolean =>
    kind === 'table' || readOnly === true || (kind === 'list view' && !options?.editable);
  return closestWidget(placed, exempts) === undefined;
}
