import type { Element } from '../../model/elements.ts';
import type { Mention, Mentions, Slot } from '../../model/mentions.ts';
import { faultOf } from '../../mpr/unit.ts';
import { originOf } from '../elements.ts';
import { constrainedBy, purposeOf } from './holders.ts';
import { Sites } from './sites.ts';
import { slotOf } from './slots.ts';

/** Objects that hold only prose, geometry, samples or a widget's schema. All others are searched, known or not. */
const SILENT_TYPES = new Set([
  'Texts$Text',
  'Forms$NoAction',
  'Forms$FormattingInfo',
  'Microflows$NoCase',
  'Forms$DesignPropertyValue',
  'CustomWidgets$CustomWidgetType',
  'CustomIcons$CustomIcon',
  'JsonStructures$JsonElement',
  'Microflows$BezierCurve',
  'Microflows$Annotation',
  'DomainModels$Annotation',
  'AppServices$Msd',
]);

/** Every string of an element that may name another. Types that Mendix adds later are searched like the known ones. */
export function mentionsIn(element: Element): Mentions {
  const root = originOf(element).node;
  const sites = new Sites(root);
  const found: Mention[] = [];
  try {
    root.walkStrings(SILENT_TYPES, (holder, field, text) => {
      const slot = slotOf(holder, field);
      if (!slot || !mayRefer(slot, field, text)) return;
      const subjects = slot.form === 'xpath' ? constrainedBy(holder, element.qualifiedName) : [];
      found.push({ text, slot, purpose: purposeOf(holder), site: sites.of(holder), subjects });
    });
    return { found };
  } catch (error) {
    return { found, fault: faultOf(error) };
  }
}

function mayRefer({ form }: Slot, field: string, text: string): boolean {
  if (form !== 'name') return true;
  // The call that a parameter belongs to names its target already.
  if (field === 'Parameter' && /^\w+\.\w+\.\w+$/.test(text)) return false;
  return text.includes('.') || text.includes('/') || text.includes('[%');
}
