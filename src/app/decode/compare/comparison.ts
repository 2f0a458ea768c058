import { pairUp } from '../../model/pairing.ts';
import { type FieldValue, ModelNode } from '../../mpr/node.ts';
import { pairSteps } from './steps.ts';
import { bodyOf, fingerprintOf, isUnordered, labelOf, meaningfulFields, type Value } from './stored-form.ts';

/** One way in which two stored objects differ. Its values are not masked. */
export interface Difference {
  how: 'set' | 'added' | 'removed' | 'reordered';
  /** The object that has the field, on the later side. */
  holder: ModelNode;
  field: string;
  before?: Value;
  after?: Value;
}

const ITEM_KEYS = [
  (node: ModelNode): string => node.id && node.type + node.id,
  (node: ModelNode): string => labelOf(node) && node.type + labelOf(node),
  fingerprintOf,
  (node: ModelNode): string => (labelOf(node) ? '' : node.type + node.child('Action')?.type),
];

/** Compares stored objects field by field, blind to ids and to where things are on the canvas. */
export class Comparison {
  readonly differences: Difference[] = [];
  /** Something differs that may mean nothing, such as the ids that arrows join. The text form decides. */
  doubtful = false;
  readonly #acrossVersions: boolean;

  /** Another version of Mendix stores the same model with other fields. */
  constructor(acrossVersions: boolean) {
    this.#acrossVersions = acrossVersions;
  }

  compare(before: ModelNode, after: ModelNode, skipped: readonly string[] = []): void {
    if (bodyOf(before).equals(bodyOf(after))) return;
    const [earlier, later] = [meaningfulFields(before), meaningfulFields(after)];
    for (const field of new Set([...later.keys(), ...earlier.keys()])) {
      if (skipped.includes(field)) continue;
      const [was, is] = [earlier.get(field), later.get(field)];
      if (isEmpty(was) && isEmpty(is)) continue;
      if (this.#acrossVersions && (was === undefined || is === undefined)) this.doubtful = true;
      else if (field.endsWith('Pointer')) this.#comparePointers(before, after, field);
      else this.#compareValues({ how: 'set', holder: after, field, before: was, after: is });
    }
  }

  #compareValues(difference: Difference): void {
    const { holder, field, before, after } = difference;
    if (Array.isArray(before) || Array.isArray(after)) {
      this.#compareLists(holder, field, Array.isArray(before) ? before : [], Array.isArray(after) ? after : []);
    } else if (before instanceof ModelNode && after instanceof ModelNode && before.type === after.type) {
      if (after.shortType !== 'CustomWidgetType') this.compare(before, after);
      else if (!bodyOf(before).equals(bodyOf(after))) this.#compareSchemas(before, after, difference);
    } else if (!isSame(before, after)) {
      this.differences.push(difference);
    }
  }

  /** An updated widget differs all over its embedded schema, which is one change and not hundreds. */
  #compareSchemas(before: ModelNode, after: ModelNode, difference: Difference): void {
    const inner = new Comparison(this.#acrossVersions);
    inner.compare(before, after);
    if (inner.differences.length > 0) this.differences.push(difference);
  }

  #compareLists(holder: ModelNode, field: string, before: FieldValue[], after: FieldValue[]): void {
    const [earlier, later] = [before.filter(isNode), after.filter(isNode)];
    if (earlier.length + later.length === 0) {
      const sorted = (names: FieldValue[]): string => names.map(String).sort().join('\n');
      if (sorted(before) !== sorted(after)) this.differences.push({ how: 'set', holder, field, before, after });
      return;
    }
    const { pairs, added, removed } =
      holder.shortType === 'MicroflowObjectCollection' ? pairSteps(earlier, later) : pairUp(earlier, later, ITEM_KEYS);
    const known = this.differences.length;
    for (const node of removed) this.differences.push({ how: 'removed', holder, field, before: node });
    for (const node of added) this.differences.push({ how: 'added', holder, field, after: node });
    for (const [was, is] of pairs) this.compare(was, is);
    if (field === 'Flows') {
      // All that an arrow means shows in the text, and one that was drawn anew means the same.
      if (this.differences.splice(known).length > 0) this.doubtful = true;
    } else if (!isUnordered(holder, field)) {
      const kept = earlier.filter((node) => !removed.includes(node));
      if (pairs.some(([was], index) => was !== kept[index])) this.differences.push({ how: 'reordered', holder, field });
    }
  }

  #comparePointers(before: ModelNode, after: ModelNode, field: string): void {
    if (before.pointer(field) === after.pointer(field)) return;
    this.doubtful = true;
    // The default tab or button is the one target that the text does not show.
    if (!field.startsWith('Default')) return;
    const [was, is] = [before, after].map((holder) => nameWithin(holder, holder.pointer(field)));
    if (was !== is) this.differences.push({ how: 'set', holder: after, field, before: was, after: is });
  }
}

const isNode = (value: FieldValue): value is ModelNode => value instanceof ModelNode;

/** Software other than Studio Pro leaves out the fields that are not set. */
function isEmpty(value: Value | undefined): boolean {
  return !value || ((Array.isArray(value) || Buffer.isBuffer(value)) && value.length === 0);
}

function isSame(before: Value | undefined, after: Value | undefined): boolean {
  if (Buffer.isBuffer(before) && Buffer.isBuffer(after)) return before.equals(after);
  if (typeof before === 'string' && typeof after === 'string') {
    return before.replaceAll('\r\n', '\n') === after.replaceAll('\r\n', '\n');
  }
  return before?.valueOf() === after?.valueOf();
}

function nameWithin(node: ModelNode, id: string): string {
  if (node.id === id) return node.name;
  for (const inner of node.contents()) {
    const name = nameWithin(inner, id);
    if (name) return name;
  }
  return '';
}
