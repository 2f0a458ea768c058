import { groupBy } from '../../../platform/groups.ts';
import type { Element } from '../../model/elements.ts';
import type { PlacedText } from '../../model/mentions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { labelOf } from '../compare/stored-form.ts';
import { Decoder } from '../decoder.ts';
import { originOf } from '../elements.ts';
import { Sites } from './sites.ts';

/** Every translatable text of an element, in all its languages. Throws `CorruptUnit` if the element is damaged. */
export function textsIn(element: Element): PlacedText[] {
  const root = originOf(element).node;
  const [sites, decoder] = [new Sites(root), new Decoder()];
  const translations = root.filled('Text').filter(({ node }) => node.type === 'Texts$Translation');
  return [...groupBy(translations, ({ node }) => node.parent)].map(([holder, filled]) => {
    const mayBeKey = filled.some(({ text }) => !text.includes(' '));
    return { text: decoder.text(holder, mayBeKey ? propertyKeyOf(holder) : ''), site: sites.of(holder) };
  });
}

/** A widget's text property can hold a key, which only the property's name gives away. */
function propertyKeyOf(text: ModelNode | undefined): string {
  const holder = text?.parent?.shortType === 'ClientTemplate' ? text.parent.parent : text?.parent;
  return holder?.shortType === 'WidgetValue' && holder.parent ? labelOf(holder.parent) : '';
}
