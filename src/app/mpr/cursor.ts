/** A unit's bytes are not the BSON that Mendix writes. */
export class CorruptUnit extends Error {}

export const BSON = {
  double: 1,
  string: 2,
  document: 3,
  array: 4,
  binary: 5,
  boolean: 8,
  date: 9,
  null: 10,
  int32: 16,
  int64: 18,
} as const;

/** Steps over the fields of one BSON document or array, and decodes only what it is asked for. */
export class BsonCursor {
  // Declared only: defining fields before the constructor sets them doubles the cost of these short-lived objects.
  /** The BSON type of the current field. */
  declare kind: number;
  /** Where the current field's value starts and ends. */
  declare start: number;
  declare end: number;
  declare readonly bytes: Buffer;
  declare private keyStart: number;
  declare private readonly last: number;

  /** `first` is where a field starts, to begin there. */
  constructor(bytes: Buffer, offset: number, first: number = offset + 4) {
    this.kind = 0;
    this.start = 0;
    this.end = first;
    this.bytes = bytes;
    this.keyStart = 0;
    this.last = offset + int32(bytes, offset) - 1;
    if (this.last < this.end || bytes[this.last] !== 0) throw new CorruptUnit('it is cut short or is no BSON');
  }

  next(): boolean {
    const { bytes, last } = this;
    let at = this.end;
    if (at === last) return false;
    this.kind = bytes[at++] ?? 0;
    this.keyStart = at;
    while (at < last && bytes[at] !== 0) at++;
    this.start = ++at;
    this.end = at + sizeOf(this.kind, bytes, at);
    if (this.end > last) throw new CorruptUnit(`the field at byte ${this.keyStart} runs past its object`);
    return true;
  }

  /** Moves on to the field with this ASCII key. */
  seek(key: string): boolean {
    while (this.next()) if (spells(this.bytes, this.keyStart, this.start - 1, key)) return true;
    return false;
  }

  key(): string {
    return intern(this.bytes, this.keyStart, this.start - 1);
  }

  string(): string {
    return this.end - this.start === 5 ? '' : this.bytes.toString('utf8', this.start + 4, this.end - 1);
  }

  /** The current value, unless it is a document, an array, binary or null. */
  scalar(): string | number | boolean | Date | undefined {
    const { bytes, start } = this;
    switch (this.kind) {
      case BSON.string:
        return this.string();
      case BSON.boolean:
        return bytes[start] !== 0;
      case BSON.int32:
        return int32(bytes, start);
      case BSON.int64:
        return Number(bytes.readBigInt64LE(start));
      case BSON.double:
        return bytes.readDoubleLE(start);
      case BSON.date:
        return new Date(Number(bytes.readBigInt64LE(start)));
      default:
        return undefined;
    }
  }
}

const ID_START = 0x44492405;
const TYPE_START = 0x79542402;
const ID_FIELD_SIZE = 26;
const TYPE_KEY_SIZE = 7;
/** Where in an object Studio Pro puts the value of `$Type`. */
const TYPE_VALUE_AT = 4 + ID_FIELD_SIZE + TYPE_KEY_SIZE;

/** Where the value of `$Type` starts, if the object opens with `$ID` and `$Type` as Studio Pro writes them; else 0. */
export function usualTypeAt(bytes: Buffer, offset: number): number {
  const type = offset + 4 + ID_FIELD_SIZE;
  // Four bytes at a time: "\x05$ID", "\0" and the length 16; "\x02$Ty", "ype\0".
  const isUsual =
    int32(bytes, offset + 4) === ID_START &&
    int32(bytes, offset + 8) === 0x1000 &&
    int32(bytes, type) === TYPE_START &&
    int32(bytes, type + 3) === 0x657079;
  return isUsual && int32(bytes, offset) > TYPE_VALUE_AT ? offset + TYPE_VALUE_AT : 0;
}

/** Where the string at `at` ends, which must be inside the object at `offset`. */
export function stringEnd(bytes: Buffer, at: number, offset: number): number {
  const end = at + 4 + lengthAt(bytes, at, 1);
  if (end >= offset + int32(bytes, offset)) throw new CorruptUnit(`the text at byte ${at} runs past its object`);
  return end;
}

/** The size of the value at `at`. */
function sizeOf(kind: number, bytes: Buffer, at: number): number {
  switch (kind) {
    case BSON.string:
      return 4 + lengthAt(bytes, at, 1);
    case BSON.document:
    case BSON.array:
      return lengthAt(bytes, at, 5);
    case BSON.binary:
      return 5 + lengthAt(bytes, at, 0);
    case BSON.boolean:
      return 1;
    case BSON.null:
      return 0;
    case BSON.int32:
      return 4;
    case BSON.double:
    case BSON.date:
    case BSON.int64:
      return 8;
    default:
      throw new CorruptUnit(`the value at byte ${at} has the unknown type ${kind}`);
  }
}

function lengthAt(bytes: Buffer, at: number, least: number): number {
  const length = int32(bytes, at);
  if (length < least) throw new CorruptUnit(`the length at byte ${at} is impossible`);
  return length;
}

function int32(bytes: Buffer, at: number): number {
  return (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24);
}

function spells(bytes: Buffer, start: number, end: number, word: string): boolean {
  if (end - start !== word.length) return false;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] ?? 0;
    if (byte !== word.charCodeAt(at - start) || byte > 127) return false;
  }
  return true;
}

const SLOTS = 32768;
const interned = new Array<string>(SLOTS).fill('');

/** Keys and type names repeat by the hundred thousand, and decoding each anew costs more than the whole walk. */
export function intern(bytes: Buffer, start: number, end: number): string {
  let hash = end - start;
  for (let at = end - 1; at >= start; at -= 3) hash = (Math.imul(hash, 31) + (bytes[at] ?? 0)) | 0;
  const slot = hash & (SLOTS - 1);
  const known = interned[slot] ?? '';
  if (spells(bytes, start, end, known)) return known;
  // A property's name is the engine's one copy of that string, which compares with a literal by address.
  const [word = ''] = Object.keys({ [bytes.toString('utf8', start, end)]: true });
  interned[slot] = word;
  return word;
}
