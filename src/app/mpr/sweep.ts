import { BSON, CorruptUnit, ID_START, intern, sizeOf, TYPE_START, TYPE_VALUE_AT } from './cursor.ts';
import { MAX_NESTING, ModelNode, type StringField } from './node.ts';

export interface SweepRules {
  /** Objects to pass over, with all that is inside them. */
  skippedTypes: ReadonlySet<string>;
  /** Objects to report for their own sake, with no field and no text. */
  reportedTypes: ReadonlySet<string>;
  /** A string is reported if its field is wanted and it holds one of these ASCII characters. Without them, any will do. */
  marks?: string;
  wantsField(field: string): boolean;
  /** A last test, of the strings that passed the others. */
  wantsText(field: string, text: string): boolean;
}

interface RuledType {
  name: DataView;
  length: number;
  isSkipped: boolean;
}

/** A list that holds only its marker. */
const EMPTY_LIST_SIZE = 12;
const NO_BYTES: DataView = new DataView(new ArrayBuffer(0));

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * Picks strings and objects out of a model. Nine objects in ten hold nothing of interest, so this steps over bytes, four
 * at a time where it can, and makes nodes only around what it finds.
 */
export class Sweep {
  readonly #rules: SweepRules;
  readonly #marks = new Uint8Array(256);
  /** By the stored length of their names. */
  readonly #ruled: RuledType[][] = Array.from({ length: 256 }, () => []);
  /** The objects around the current one, from the outside in. Nodes exist for as many as were needed. */
  readonly #offsets = new Int32Array(MAX_NESTING);
  #nodes: ModelNode[] = [];
  #found: StringField[] = [];
  #view = NO_BYTES;

  constructor(rules: SweepRules) {
    this.#rules = rules;
    if (rules.marks === undefined) this.#marks.fill(1);
    for (const mark of rules.marks ?? '') this.#marks[mark.charCodeAt(0)] = 1;
    for (const type of [...rules.skippedTypes, ...rules.reportedTypes]) {
      const name = Buffer.from(`${type}\0`);
      this.#ruled[name.length]?.push({
        name: viewOf(name),
        length: name.length,
        isSkipped: rules.skippedTypes.has(type),
      });
    }
  }

  /** Adds to `found` in stored order, so that what came before any damage is there when this throws. */
  run(root: ModelNode, found: StringField[]): void {
    this.#nodes = [root];
    this.#found = found;
    this.#view = viewOf(root.bytes);
    try {
      this.#object(root.bytes, root.offset, root.offset + this.#view.getInt32(root.offset, true) - 1, 0);
    } finally {
      // A sweep outlives the app that it read, and must not keep its bytes alive.
      this.#nodes = [];
      this.#found = [];
      this.#view = NO_BYTES;
    }
  }

  #object(bytes: Buffer, offset: number, last: number, depth: number): void {
    if (depth >= MAX_NESTING) throw new CorruptUnit(`it nests deeper than ${MAX_NESTING} levels`);
    this.#offsets[depth] = offset;
    const view = this.#view;
    const name = offset + TYPE_VALUE_AT + 4;
    // Studio Pro opens an object with `$ID` and `$Type`, each known here by its first four bytes.
    const isUsual =
      name < last && view.getInt32(offset + 4, true) === ID_START && view.getInt32(name - 11, true) === TYPE_START;
    const length = isUsual ? view.getInt32(name - 4, true) : 0;
    let first = offset + 4;
    if (length >= 4 && name + length <= last) {
      first = name + length;
      const ruled = ruledAt(view, name, this.#ruled[length]);
      if (ruled?.isSkipped) return;
      if (ruled) this.#report(bytes, depth, '', '');
    } else {
      const { type } = this.#nodeAt(bytes, depth);
      if (this.#rules.skippedTypes.has(type)) return;
      if (this.#rules.reportedTypes.has(type)) this.#report(bytes, depth, '', '');
    }
    this.#fields(bytes, first, last, depth, 0);
  }

  /** The fields of an object or, given where the key of a list starts, its items. */
  #fields(bytes: Buffer, first: number, last: number, depth: number, listKey: number): void {
    if (bytes[last] !== 0) throw new CorruptUnit('it is cut short or is no BSON');
    const marks = this.#marks;
    const view = this.#view;
    for (let at = first; at < last; ) {
      const kind = view.getUint8(at);
      const key = at + 1;
      let start = key;
      // The zero at `last` ends this loop at the latest.
      while (view.getUint8(start++) !== 0);
      const length = kind >= BSON.string && kind <= BSON.array && start + 4 < last ? view.getInt32(start, true) : 0;
      if (kind === BSON.string && length > 0) at = start + 4 + length;
      else at = start + (length >= 5 ? length : sizeOf(kind, bytes, start));
      if (at > last) throw new CorruptUnit(`the field at byte ${key} runs past its object`);
      if (kind === BSON.document) this.#object(bytes, start, at - 1, depth + 1);
      else if (kind === BSON.string) {
        let mark = start + 4;
        while (mark < at && marks[view.getUint8(mark)] !== 1) mark++;
        if (mark < at) this.#string(bytes, listKey || key, start, at, depth);
      } else if (kind === BSON.array && !listKey && length > EMPTY_LIST_SIZE) {
        this.#fields(bytes, start + 4, at - 1, depth, key);
      }
    }
  }

  #string(bytes: Buffer, key: number, start: number, end: number, depth: number): void {
    let keyEnd = key;
    while (bytes[keyEnd] !== 0) keyEnd++;
    const field = intern(bytes, key, keyEnd);
    if (!this.#rules.wantsField(field)) return;
    const text = bytes.toString('utf8', start + 4, end - 1);
    if (this.#rules.wantsText(field, text)) this.#report(bytes, depth, field, text);
  }

  #report(bytes: Buffer, depth: number, field: string, text: string): void {
    this.#found.push({ node: this.#nodeAt(bytes, depth), field, text });
  }

  #nodeAt(bytes: Buffer, depth: number): ModelNode {
    const offset = this.#offsets[depth] ?? 0;
    let node = this.#nodes[depth];
    if (node?.offset !== offset) {
      node = new ModelNode(bytes, offset, this.#nodeAt(bytes, depth - 1));
      this.#nodes[depth] = node;
    }
    return node;
  }
}

/** The one of these types, all of one length, whose name is at `at`. Names differ most at their ends. */
function ruledAt(view: DataView, at: number, candidates: RuledType[] | undefined): RuledType | undefined {
  for (let index = 0; candidates && index < candidates.length; index++) {
    const candidate = candidates[index];
    if (!candidate) break;
    const { name, length } = candidate;
    let left = length - 4;
    while (left > 0 && view.getInt32(at + left, true) === name.getInt32(left, true)) left -= 4;
    if (left <= 0 && view.getInt32(at, true) === name.getInt32(0, true)) return candidate;
  }
  return undefined;
}
