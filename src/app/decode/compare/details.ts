// The stored comparison is the net under the text: it reports each change that `describe` would not show.
import { maskText, maskValue } from '../../../platform/secrets/index.ts';
import { brief, lastPart } from '../../../platform/text.ts';
import { ModelNode } from '../../mpr/node.ts';
import type { Difference } from './comparison.ts';
import { labelOf, type Value } from './stored-form.ts';

const LONGEST_VALUE = 200;

/** A `~` line for each difference that the hunks do not show, such as a class, a translation or a secret. */
export function detailLines(differences: Difference[], hunks: string[]): string[] {
  const edited = squeezed(hunks.filter((line) => /^[+-]/.test(line)).join(''));
  const unseen = differences
    // A widget gains and loses properties only with an update, which has a line of its own.
    .filter(({ holder, field }) => holder.shortType !== 'WidgetObject' || field !== 'Properties')
    .filter((difference) => hunks.length === 0 || !showsIn(edited, difference));
  return [...new Set(unseen.map((difference) => maskText(`~ ${placeOf(difference)}: ${whatOf(difference)}`)))];
}

const squeezed = (text: string): string => text.replace(/\\n|[\s']+/g, '');

const STYLING = /^(Class|Style|DynamicClasses)$/;
/** Objects that the text form leaves out. */
const UNWORDED = /^(DivContainer|LayoutGrid\w*|\w*DesignPropertyValue|CustomWidgetType)$/;
const WORDED_FIELD =
  /^(Excluded|MarkAsUsed|ApplyEntityAccess|FromAppStore|Disabled|Commit|RefreshInClient|AccessRights|Allow(Create|Delete)|Has\w+Attr|Length|\w+DeleteBehavior|JsonPath|XmlPath)$/;

function showsIn(edited: string, { field, holder, before, after }: Difference): boolean {
  if (STYLING.test(field) || holder.shortType.endsWith('DesignPropertyValue')) return false;
  if (WORDED_FIELD.test(field)) return true;
  if (field === 'Documentation') {
    // It is worded line by line, so a line that stayed is in no hunk.
    const [was = [], is = []] = [before, after].map((text) =>
      String(text ?? '')
        .split('\n')
        .map(squeezed),
    );
    return [...was, ...is].every((line) => edited.includes(line) || (was.includes(line) && is.includes(line)));
  }
  const shows = (value: Value | undefined): boolean => {
    if (Array.isArray(value)) return value.every(shows);
    if (value instanceof ModelNode) {
      return value.shortType === 'Translation' ? shows(value.string('Text')) : !UNWORDED.test(value.shortType);
    }
    if (typeof value !== 'string') return value === undefined || value === null;
    return edited.includes(squeezed(value)) || (/^[\w.]+$/.test(value) && edited.includes(lastPart(value)));
  };
  return shows(before) && shows(after);
}

/** The labels of an object and of those around it, outermost first, without the document's own. */
function labelsOf(node: ModelNode): string[] {
  return node.parent ? [...labelsOf(node.parent), labelOf(node)].filter(Boolean) : [];
}

function placeOf({ holder, field }: Difference): string {
  const labels = labelsOf(holder).slice(-3);
  const isPlain =
    labelOf(holder) || !holder.parent || /^(Appearance|Text|WidgetValue|Option\w+)$/.test(holder.shortType);
  const parts = [
    ...labels,
    ...(isPlain ? [] : [holder.shortType]),
    holder.shortType === 'Text' ? 'Translations' : field,
  ];
  return parts.map((part) => brief(part)).join(' > ');
}

function whatOf(difference: Difference): string {
  const { how, field, before, after } = difference;
  if (how === 'reordered') return 'reordered';
  if (field === 'GUID') return 'made anew under the same name, so any stored data does not carry over';
  if (after instanceof ModelNode && after.shortType === 'CustomWidgetType') return 'the widget was updated';
  const [was, is] = [shown(before, difference), shown(after, difference)];
  if (how !== 'set') return `${how} ${brief((how === 'added' ? is : was) ?? '', LONGEST_VALUE)}`;
  return was === undefined || is === undefined || was === is ? 'changed' : fromWhereTheyPart(was, is);
}

function fromWhereTheyPart(was: string, is: string): string {
  let shared = 0;
  while (shared < was.length && was[shared] === is[shared]) shared++;
  const start = Math.max(was.length, is.length) > LONGEST_VALUE && shared > 40 ? shared - 40 : 0;
  return [was, is].map((text) => (start > 0 ? '…' : '') + brief(text.slice(start), LONGEST_VALUE)).join(' -> ');
}

const PROSE =
  /^(Class|Style|DynamicClasses|(?!\w*User)\w*Name|Caption|Documentation|Description|Option|\w*Version|\w+Pointer)$/;
const FREE_VALUE = /Value|Argument|Expression|Text|Template|User/;

/** Any string can be a secret, so only those that are known not to be are shown: prose, styling, names and choices. */
function shown(value: Value | undefined, difference: Difference): string | undefined {
  const { holder, field } = difference;
  if (value === undefined || value === null || value === '') return '(none)';
  if (Buffer.isBuffer(value)) return undefined;
  if (value instanceof ModelNode) return objectShown(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => shown(item, difference));
    return items.includes(undefined) ? undefined : `[${items.join(', ')}]`;
  }
  if (typeof value !== 'string') return value instanceof Date ? value.toJSON() : String(value);
  if (holder.shortType === 'Translation') return translationShown(holder, value);
  const isChoice = /^[A-Z][A-Za-z]*$|^[A-Z]\w*(\.\w+)+$/.test(value) && !FREE_VALUE.test(field);
  if (holder.shortType === 'DesignPropertyValue' || /^(true|false)$/.test(value)) return quotedMasked(value);
  const isSafe = PROSE.test(field) || isChoice;
  return isSafe && maskValue(field, value) === value ? quotedMasked(value) : undefined;
}

function objectShown(node: ModelNode): string {
  const value =
    node.shortType === 'Translation'
      ? translationShown(node, node.string('Text'))
      : node.shortType === 'DesignPropertyValue' && quotedMasked(node.child('Value')?.string('Option') ?? '');
  return [node.shortType, brief(labelOf(node)), value].filter(Boolean).join(' ');
}

/** A widget's text property can hold a key, which only the property's name gives away. */
function translationShown(translation: ModelNode, text: string): string {
  const property = translation.closest((node) => node.shortType === 'WidgetValue')?.parent;
  return quotedMasked(maskValue(property ? labelOf(property) : '', text));
}

/** Masked before it is cut, since half a secret is no longer known by its form. */
const quotedMasked = (text: string): string => text && `'${maskText(text)}'`;
