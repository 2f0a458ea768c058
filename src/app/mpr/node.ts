import { BSON, BsonCursor, CorruptUnit, intern, stringEnd, usualTypeAt } from './cursor.ts';

const MAX_NESTING = 256;
/** Asked for so often that cutting the string anew each time shows in a profile. */
const shortTypes = new Map<string, string>();

/** A string somewhere in a model, with the object and the field that hold it. */
export interface StringField {
  node: ModelNode;
  field: string;
  text: string;
}

export type FieldValue = string | number | boolean | Date | ModelNode | FieldValue[];

/**
 * One object of a model, read from its unit's bytes on demand. A field that is absent, or of another type than the one
 * asked for, reads as empty. Any read can throw `CorruptUnit`.
 */
export class ModelNode {
  /** As stored, such as `Microflows$CommitAction`. */
  declare readonly type: string;
  declare readonly parent: ModelNode | undefined;
  declare readonly bytes: Buffer;
  declare readonly offset: number;
  /** Where the fields after `$ID` and `$Type` start. */
  declare private readonly body: number;
  declare private readonly depth: number;

  constructor(bytes: Buffer, offset: number = 0, parent?: ModelNode) {
    this.bytes = bytes;
    this.offset = offset;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 1;
    if (this.depth > MAX_NESTING) throw new CorruptUnit(`it nests deeper than ${MAX_NESTING} levels`);
    const typeAt = usualTypeAt(bytes, offset);
    this.body = typeAt ? stringEnd(bytes, typeAt, offset) : offset + 4;
    this.type = typeAt ? intern(bytes, typeAt + 4, this.body - 1) : this.string('$Type');
  }

  /** The type without its namespace, such as `CommitAction`. */
  get shortType(): string {
    let short = shortTypes.get(this.type);
    if (short === undefined) {
      short = this.type.slice(this.type.indexOf('$') + 1);
      shortTypes.set(this.type, short);
    }
    return short;
  }

  get id(): string {
    return this.hexOf(new BsonCursor(this.bytes, this.offset), '$ID');
  }

  get name(): string {
    return this.string('Name');
  }

  has(field: string): boolean {
    return this.cursor().seek(field);
  }

  string(field: string): string {
    return this.find(field, BSON.string)?.string() ?? '';
  }

  flag(field: string, absent: boolean = false): boolean {
    const cursor = this.find(field, BSON.boolean);
    return cursor ? cursor.scalar() === true : absent;
  }

  number(field: string): number {
    const cursor = this.cursor();
    const value = cursor.seek(field) ? cursor.scalar() : 0;
    return typeof value === 'number' ? value : 0;
  }

  /** The `id` of the object, in the same unit, that a `…Pointer` field refers to. */
  pointer(field: string): string {
    return this.hexOf(this.cursor(), field);
  }

  child(field: string): ModelNode | undefined {
    const cursor = this.find(field, BSON.document);
    return cursor && this.nodeAt(cursor);
  }

  children(field: string): ModelNode[] {
    const list = this.find(field, BSON.array);
    return list ? this.addObjectsOf(list, []) : [];
  }

  strings(field: string): string[] {
    const list = this.find(field, BSON.array);
    return list ? this.itemsAt(list).filter((item) => typeof item === 'string') : [];
  }

  /** Every field that holds something, but for `$ID`, `$Type` and binary data. */
  fields(): [string, FieldValue][] {
    const fields: [string, FieldValue][] = [];
    for (const cursor = this.cursor(); cursor.next(); ) {
      const value = cursor.kind === BSON.array ? this.itemsAt(cursor) : this.valueAt(cursor);
      if (value !== undefined && cursor.key() !== '$Type') fields.push([cursor.key(), value]);
    }
    return fields;
  }

  /** The objects directly inside this one, whatever their fields. */
  contents(): ModelNode[] {
    const nodes: ModelNode[] = [];
    for (const cursor = this.cursor(); cursor.next(); ) {
      if (cursor.kind === BSON.document) nodes.push(this.nodeAt(cursor));
      else if (cursor.kind === BSON.array) this.addObjectsOf(cursor, nodes);
    }
    return nodes;
  }

  /** The nearest of this object and those around it that passes the test. */
  closest(test: (node: ModelNode) => boolean): ModelNode | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  /** The strings, at any depth, that are in a field of this name and are not empty. */
  filled(field: string): StringField[] {
    const key = Buffer.from(`${String.fromCharCode(BSON.string)}${field}\0`);
    const isEmpty = (at: number): boolean =>
      at + key.length + 4 <= this.bytes.length && this.bytes.readInt32LE(at + key.length) === 1;
    const next = (from: number): number => {
      let at = this.bytes.indexOf(key, from);
      while (at >= 0 && isEmpty(at)) at = this.bytes.indexOf(key, at + key.length);
      return at;
    };
    return this.stringsAt(next).filter((found) => found.field === field && found.text !== '');
  }

  /** Visits the strings that are not empty, at any depth and in stored order, but for those inside skipped types. */
  walkStrings(
    skippedTypes: ReadonlySet<string>,
    visit: (holder: ModelNode, field: string, text: string) => void,
  ): void {
    const walk = (cursor: BsonCursor, list?: string): void => {
      while (cursor.next()) {
        if (cursor.kind === BSON.string) {
          const text = cursor.string();
          if (text) visit(this, list ?? cursor.key(), text);
        } else if (cursor.kind === BSON.document) this.nodeAt(cursor).walkStrings(skippedTypes, visit);
        else if (cursor.kind === BSON.array && !list) walk(new BsonCursor(this.bytes, cursor.start), cursor.key());
      }
    };
    if (!skippedTypes.has(this.type)) walk(this.cursor());
  }

  /** Throws now what a later read of this object, or of anything inside it, would. */
  verify(): void {
    for (const inner of this.contents()) inner.verify();
  }

  cursor(): BsonCursor {
    return new BsonCursor(this.bytes, this.offset, this.body);
  }

  /** The object that a cursor over this one, or over one of its lists, stands on. */
  nodeAt(cursor: BsonCursor): ModelNode {
    return new ModelNode(this.bytes, cursor.start, this);
  }

  /** Enters only the objects around the offsets that `next` gives: a search of bytes is far quicker than a walk. */
  private stringsAt(next: (from: number) => number): StringField[] {
    const found: StringField[] = [];
    let hit = next(this.body);
    const visit = (node: ModelNode, cursor: BsonCursor, list?: string): void => {
      while (hit >= 0 && cursor.next()) {
        if (hit >= cursor.end) continue;
        if (cursor.kind === BSON.string) found.push({ node, field: list ?? cursor.key(), text: cursor.string() });
        else if (cursor.kind === BSON.array && !list)
          visit(node, new BsonCursor(this.bytes, cursor.start), cursor.key());
        else if (cursor.kind === BSON.document) {
          const inner = node.nodeAt(cursor);
          visit(inner, inner.cursor());
        }
        if (hit >= 0 && hit < cursor.end) hit = next(cursor.end);
      }
    };
    visit(this, this.cursor());
    return found;
  }

  private hexOf(cursor: BsonCursor, field: string): string {
    const isBinary = cursor.seek(field) && cursor.kind === BSON.binary;
    return isBinary ? this.bytes.toString('hex', cursor.start + 5, cursor.end) : '';
  }

  private find(field: string, kind: number): BsonCursor | undefined {
    const cursor = this.cursor();
    return cursor.seek(field) && cursor.kind === kind ? cursor : undefined;
  }

  private addObjectsOf(list: BsonCursor, nodes: ModelNode[]): ModelNode[] {
    for (const item = new BsonCursor(this.bytes, list.start); item.next(); ) {
      if (item.kind === BSON.document) nodes.push(this.nodeAt(item));
    }
    return nodes;
  }

  private itemsAt(list: BsonCursor): FieldValue[] {
    const items: FieldValue[] = [];
    for (const cursor = new BsonCursor(this.bytes, list.start); cursor.next(); ) {
      const value = this.valueAt(cursor);
      if (value !== undefined) items.push(value);
    }
    // Every list starts with a number that is no item.
    if (typeof items[0] === 'number') items.shift();
    return items;
  }

  private valueAt(cursor: BsonCursor): FieldValue | undefined {
    return cursor.kind === BSON.document ? this.nodeAt(cursor) : cursor.scalar();
  }
}
