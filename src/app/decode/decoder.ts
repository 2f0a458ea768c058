import { LRUCache } from 'lru-cache';
import { MASK, maskText, maskValue } from '../../platform/secrets/index.ts';
import { inWords } from '../../platform/text.ts';
import { maskExpression } from '../language/masking.ts';
import type { MaskedValue, Options, Text } from '../model/values.ts';
import type { ModelNode } from '../mpr/node.ts';
import { maskComparedPairs } from './pairs.ts';

/** A function for each kind of document, from its stored root to its content. */
export type Decoders<Contents> = { [Kind in keyof Contents]: (root: ModelNode, decoder: Decoder) => Contents[Kind] };

/** Captions and choices repeat all over an app. */
const maskedProse = new LRUCache<string, string>({
  maxSize: 1_000_000,
  sizeCalculation: (_: string, text: string): number => text.length + 50,
  memoMethod: (text: string): string => maskText(text),
});

/**
 * Reads the free text of one document with its secrets masked, and notes where they were. Every string that a developer
 * can type freely goes through here. Names and choices are read from the node itself.
 */
export class Decoder {
  readonly masked: MaskedValue[] = [];

  /**
   * An expression, XPath or OQL text. `name` is what its result is called, which can tell that it is a secret.
   * `inPlace` is the same text without the secrets that only its surroundings give away.
   */
  expression(node: ModelNode | undefined, field: string, name: string = '', inPlace?: string): string {
    return this.#read(node, field, name, (text) => maskExpression(name, maskComparedPairs(inPlace ?? text)));
  }

  /** A plain value under a name, such as a constant's or a header's. */
  value(node: ModelNode | undefined, field: string, name: string): string {
    return this.#read(node, field, name, (text) => maskValue(name, text));
  }

  /** Documentation, a caption, an address, or a text in another language such as SQL. */
  prose(node: ModelNode | undefined, field: string): string {
    return this.#read(node, field, '', (text) => maskedProse.memo(text));
  }

  /** A field that is a secret whatever it holds. */
  password(node: ModelNode | undefined, field: string): string {
    return this.#read(node, field, field, () => MASK);
  }

  /** A translatable text. Give a `name` where the text is a setting, as in a widget's property, and may be a key. */
  text(node: ModelNode | undefined, name: string = ''): Text {
    const text: Text = {};
    for (const item of node?.children('Items') ?? []) {
      const translation = name ? this.value(item, 'Text', name) : this.prose(item, 'Text');
      if (translation) text[item.string('LanguageCode')] = translation;
    }
    return text;
  }

  /** The fields, of those given with their defaults, that hold something else. An absent field has its default. */
  options(node: ModelNode | undefined, defaults: Options): Options {
    const options: Options = {};
    for (const [field, usual] of Object.entries(defaults)) {
      if (!node?.has(field)) continue;
      const value = this.#like(usual, node, field);
      if (value !== usual) options[inWords(field)] = value;
    }
    return options;
  }

  #like(usual: Options[string], node: ModelNode, field: string): Options[string] {
    if (typeof usual === 'boolean') return node.flag(field, usual);
    if (typeof usual === 'number') return node.number(field);
    // A setting with a default is a choice among fixed words, while one without is typed freely.
    return usual ? this.prose(node, field) || usual : this.value(node, field, field);
  }

  #read(node: ModelNode | undefined, field: string, name: string, mask: (text: string) => string): string {
    const stored = node?.string(field);
    if (!node || !stored) return '';
    const text = mask(stored);
    if (text !== stored) this.masked.push({ partId: partOf(node).id, name, length: stored.length });
    return text;
  }
}

const RULES = /^DomainModels\$(AccessRule|EntityEvent|EntityIndex|ValidationRule)$/;

/** The step or edge of a flow that an object is in, else the nearest entity rule or named object, else the unit's root. */
export function partOf(node: ModelNode): ModelNode {
  const step = node.closest(
    ({ type, parent }) => type === 'Microflows$SequenceFlow' || parent?.type === 'Microflows$MicroflowObjectCollection',
  );
  return step ?? node.closest((each) => !each.parent || RULES.test(each.type) || each.name !== '') ?? node;
}
