import type { Appearance, DesignProperty } from '../../model/pages/widgets.ts';
import type { Options } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';

/** Undefined if nothing is set. Mendix 7 keeps the class and the style on the widget itself. */
export function decodeAppearance(holder: ModelNode, options: Options, decoder: Decoder): Appearance | undefined {
  const node = holder.child('Appearance') ?? holder;
  const classes = decoder.prose(node, 'Class').match(/\S+/g) ?? [];
  const dynamicClasses = decoder.expression(node, 'DynamicClasses');
  const style = decoder.prose(node, 'Style') || decoder.prose(node.child('Style'), 'CustomCss');
  const designProperties = node.children('DesignProperties').map((each) => decodeDesignProperty(each, decoder));
  const isSet = dynamicClasses || style || classes.length + designProperties.length + Object.keys(options).length > 0;
  return isSet ? { classes, dynamicClasses, style, designProperties, options } : undefined;
}

function decodeDesignProperty(node: ModelNode, decoder: Decoder): DesignProperty {
  const name = node.string('Key');
  const value = node.child('Value');
  // Before Mendix 10 the value is no object of its own.
  if (!value) {
    if (node.string('Type') === 'Toggle') return { name, option: '', value: node.flag('BooleanValue') };
    return { name, option: node.string('StringValue') };
  }
  switch (value.shortType) {
    case 'ToggleDesignPropertyValue':
      return { name, option: '', value: true };
    case 'CustomDesignPropertyValue':
      return { name, option: '', value: decoder.prose(value, 'Value') };
    case 'CompoundDesignPropertyValue':
      return {
        name,
        option: '',
        parts: value.children('Properties').map((part) => decodeDesignProperty(part, decoder)),
      };
    default:
      return { name, option: value.string('Option') };
  }
}

/** The qualified name of an icon from a collection; empty for a glyph, which has only a character code. */
export function iconOf(holder: ModelNode): string {
  return holder.child('Icon')?.string('Image') ?? '';
}
