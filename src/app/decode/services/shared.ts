// What the decoders of services have in common.
import type { Setting } from '../../model/services/consumed.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';

/** The texts in these fields, one below the other. */
export function documentationOf(
  node: ModelNode,
  decoder: Decoder,
  fields: string[] = ['Summary', 'Description'],
): string {
  const texts = fields.map((field) => decoder.prose(node, field));
  return texts.filter(Boolean).join('\n');
}

/** A field that should name a constant. Anything else in it is a value, and may be a secret. */
export function constantIn(node: ModelNode, field: string, decoder: Decoder): Setting | undefined {
  const stored = node.string(field);
  if (!stored) return undefined;
  return /^[A-Z_]\w*\.[A-Z_]\w*$/i.test(stored) ? { constant: stored } : { literal: decoder.value(node, field, field) };
}

/** An object that holds either the name of a constant or a value. `name` is what the value goes by. */
export function decodeSetting(holder: ModelNode | undefined, name: string, decoder: Decoder): Setting | undefined {
  if (!holder?.string('Value')) return undefined;
  if (holder.shortType.includes('Constant')) return { constant: holder.string('Value') };
  return { literal: decoder.value(holder, 'Value', name) };
}

/** Parts of a path with one slash before each; empty if there are none. */
export function joinPath(...parts: string[]): string {
  const joined = parts.filter(Boolean).join('/');
  return joined && `/${joined}`.replace(/\/+/g, '/');
}
