import { inWords } from '../../../platform/text.ts';
import type { Constant, Enumeration, ProjectContents } from '../../model/project/contents.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder, Decoders } from '../decoder.ts';
import { dataTypeOf } from '../values.ts';
import { decodeSecurity } from './security.ts';
import { decodeSettings } from './settings.ts';

export const PROJECT_DECODERS: Decoders<ProjectContents> = {
  security: decodeSecurity,
  settings: decodeSettings,
  constant: decodeConstant,
  enumeration: decodeEnumeration,
};

function decodeConstant(root: ModelNode, decoder: Decoder): Constant {
  const stored = root.string('DefaultValue');
  return {
    type: dataTypeOf(root),
    defaultValue: isQuantity(root.name, stored) ? stored : decoder.value(root, 'DefaultValue', root.name),
    exposedToClient: root.flag('ExposedToClient'),
  };
}

/** `TokenLifetimeInSeconds = 300` is about a secret without being one. */
function isQuantity(name: string, value: string): boolean {
  return /^\d{1,9}$/.test(value) && /\b(max|min|seconds|minutes|hours|days|ms)\b/.test(inWords(name));
}

function decodeEnumeration(root: ModelNode, decoder: Decoder): Enumeration {
  const values = root.children('Values').map((value) => ({
    name: value.name,
    caption: decoder.text(value.child('Caption')),
    image: value.string('Image'),
    remoteName: value.child('RemoteValue')?.string('RemoteName') ?? '',
  }));
  const remote = root.child('RemoteSource');
  const source = remote && { service: remote.string('ConsumedODataService'), remoteName: remote.string('RemoteName') };
  return { values, source };
}
