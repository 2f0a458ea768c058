import { BSON, BsonCursor } from '../../../mpr/cursor.ts';
import type { ModelNode } from '../../../mpr/node.ts';

const FNV_PRIME = 16777619;
const [DOLLAR, SPACE] = [36, 32];
const WORD_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /\w/.test(String.fromCharCode(byte))),
);
const USER_TEXTS = new Set(['Text', 'TitleOverride', 'FormTitle']);
const INCIDENTAL = /Variable(Name)?$|^(ListName|SecondListOrObjectName|ErrorHandlingType|Documentation)$/;

/**
 * The same for two actions or conditions that differ only in the names of variables, in white space and in texts for
 * the user. It works on the bytes, since decoding the strings of every activity would be a tenth of a review.
 */
export function hashOfStep(node: ModelNode, seed: number): number {
  let hash = seed;
  for (let at = 0; at < node.type.length; at++) hash = Math.imul(hash ^ node.type.charCodeAt(at), FNV_PRIME);
  return withFields(node.cursor(), hash);
}

function withFields(cursor: BsonCursor, seed: number): number {
  let hash = seed;
  while (cursor.next()) {
    if (cursor.kind === BSON.string) {
      const key = cursor.key();

      if (!INCIDENTAL.test(key)) hash = withString(cursor, hash, key !== '$Type');
    } else if (cursor.kind === BSON.array || (cursor.kind === BSON.document && !USER_TEXTS.has(cursor.key()))) {
      hash = withFields(new BsonCursor(cursor.bytes, cursor.start), hash);
    }
  }
  return hash;
}

function withString({ bytes, start, end }: BsonCursor, seed: number, hasVariables: boolean): number {
  let hash = seed;
  let inVariable = false;
  for (let at = start + 4; at < end; at++) {
    const byte = bytes[at] ?? 0;
    inVariable = (hasVariables && byte === DOLLAR) || (inVariable && WORD_BYTES[byte] === 1);
    if (!inVariable && byte > SPACE) hash = Math.imul(hash ^ byte, FNV_PRIME);
  }
  return hash;
}
