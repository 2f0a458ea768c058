import type { Element } from '../../../model/elements.ts';
import type { Widget, WidgetProperty } from '../../../model/pages/widgets.ts';
import type { Problem } from '../../rule.ts';
import { hasText, webWidgets } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule, SCREENS, type Screen } from '../rule.ts';

export const missingAltText: ReviewRule<Screen> = {
  id: 'missing-alt-text',
  category: 'upkeep',
  severity: 'info',
  title: 'An image that means something has no alternative text',
  why: 'A screen reader cannot say what the image shows, or what a click on it does.',
  fix: 'Fill in Alternative text. Only an image that is pure decoration goes without.',
  practice: 'make-pages-accessible',
  page: 'refguide/image-viewer',
  kinds: SCREENS,

  check(element: Element<Screen>, inspection: Inspection): Problem[] {
    // Images got the property during Mendix 8.
    if (Number.parseInt(inspection.app.stored.mendixVersion, 10) < 9) return [];
    const bare = webWidgets(element, inspection).filter(({ widget }) => lacksText(widget));
    if (bare.length === 0) return [];
    return [{ message: `No alternative text on ${listOf(bare.map(({ widget }) => `\`${widget.name}\``))}.` }];
  },
};

/** A fixed image may be decoration, unless it can be clicked. One from data is content. */
function lacksText(widget: Widget): boolean {
  const { kind, custom, texts, events } = widget;
  if (kind === 'image' || kind === 'dynamic image') {
    return (kind === 'dynamic image' || events !== undefined) && !hasText(texts?.['alternative text']);
  }
  if (custom?.widgetId !== 'com.mendix.widget.web.image.Image') return false;
  const property = (key: string): WidgetProperty | undefined => custom.properties.find((each) => each.key === key);
  if (property('isBackgroundImage') || hasText(property('alternativeText')?.template)) return false;
  const isFromData = property('imageObject')?.source ?? property('imageUrl')?.template?.arguments[0];
  return Boolean(property('onClick')?.action ?? isFromData);
}
