import type { Contents, Decoded } from '../model/contents.ts';
import type { ModelNode } from '../mpr/node.ts';
import { Decoder, type Decoders } from './decoder.ts';
import { FLOW_DECODERS } from './flows/decoders.ts';
import { PAGE_DECODERS } from './pages/decoders.ts';
import { PROJECT_DECODERS } from './project/decoders.ts';
import { SERVICE_DECODERS } from './services/decoders.ts';
import { decodeUnknown } from './unknown.ts';
import { entryOf } from './values.ts';

const DECODERS: Decoders<Contents> = { ...FLOW_DECODERS, ...PAGE_DECODERS, ...SERVICE_DECODERS, ...PROJECT_DECODERS };

/** A save leaves the roots of unchanged units as they were, so their documents are decoded once for all states of an app. */
const decodedRoots = new WeakMap<ModelNode, Decoded>();

/** Throws `CorruptUnit` for a damaged document. */
export function decodeDocument(kind: string, root: ModelNode): Decoded {
  let decoded = decodedRoots.get(root);
  if (!decoded) {
    const decoder = new Decoder();
    const decode = entryOf<(root: ModelNode, decoder: Decoder) => unknown>(DECODERS, kind);
    const content = decode ? decode(root, decoder) : decodeUnknown(root, decoder, ['Name']);
    decoded = { content, masked: decoder.masked };
    decodedRoots.set(root, decoded);
  }
  return decoded;
}
