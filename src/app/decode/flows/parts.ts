// What actions of several kinds are made of.
import type { Action, Member } from '../../model/flows/actions.ts';
import type { KeyedValue } from '../../model/flows/integration.ts';
import type { CommitMode, Range } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';

export type ActionDecoder = (node: ModelNode, decoder: Decoder) => Action;

export function commitModeOf(node: ModelNode): CommitMode {
  const stored = node.string('Commit');
  if (stored === 'Yes') return 'with events';
  return stored === 'YesWithoutEvents' ? 'without events' : 'no';
}

export function memberOf(node: ModelNode): Member {
  return { attribute: node.string('Attribute'), association: node.string('Association') };
}

export function decodeRange(range: ModelNode | undefined, decoder: Decoder): Range {
  return {
    first: range?.flag('SingleObject') ?? false,
    limit: decoder.expression(range, 'LimitExpression'),
    offset: decoder.expression(range, 'OffsetExpression'),
  };
}

export function decodeKeyedValue(pair: ModelNode, decoder: Decoder): KeyedValue {
  const key = decoder.prose(pair, 'Key');
  return { key, value: decoder.expression(pair, 'Value', key) };
}

export function decodeKeyedValues(holder: ModelNode | undefined, field: string, decoder: Decoder): KeyedValue[] {
  return holder?.children(field).map((pair) => decodeKeyedValue(pair, decoder)) ?? [];
}
