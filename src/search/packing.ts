import { crc32 } from 'node:zlib';
import { DamagedCacheError } from '../platform/shared-database.ts';

const aligned = (size: number): number => Math.ceil(size / 8) * 8;

/** Several arrays in one blob: a checksum, their number, their sizes, then each on an 8-byte boundary. */
export function pack(arrays: ArrayBufferView[]): Uint8Array {
  let offset = aligned(8 + 4 * arrays.length);
  const blob = new Uint8Array(arrays.reduce((size, array) => size + aligned(array.byteLength), offset));
  const header = new Uint32Array(blob.buffer, 0, 2 + arrays.length);
  header.set([arrays.length, ...arrays.map((array) => array.byteLength)], 1);
  for (const array of arrays) {
    blob.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += aligned(array.byteLength);
  }
  header[0] = crc32(blob.subarray(4));
  return blob;
}

interface ArrayType<View> {
  new (buffer: ArrayBufferLike, offset: number, length: number): View;
  BYTES_PER_ELEMENT: number;
}

/** Returns a function that hands out the packed arrays in order, as views on the blob. */
export function unpack(stored: Uint8Array): <View>(type: ArrayType<View>) => View {
  const blob = stored.byteOffset % 8 === 0 ? stored : Uint8Array.from(stored);
  const word = (index: number): number => new Uint32Array(blob.buffer, blob.byteOffset + 4 * index, 1)[0] ?? 0;
  if (blob.length < 8 || word(0) !== crc32(blob.subarray(4))) throw new DamagedCacheError('A checksum does not match');
  let offset = aligned(8 + 4 * word(1));
  let index = 0;
  return <View>(type: ArrayType<View>): View => {
    const size = word(2 + index++);
    const view = new type(blob.buffer, blob.byteOffset + offset, size / type.BYTES_PER_ELEMENT);
    offset += aligned(size);
    return view;
  };
}
