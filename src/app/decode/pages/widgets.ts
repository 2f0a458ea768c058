import { inWords } from '../../../platform/text.ts';
import type { Slot, Widget } from '../../model/pages/widgets.ts';
import type { Options } from '../../model/values.ts';
import { type FieldValue, ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import { entryOf } from '../values.ts';
import { decodeAppearance } from './appearance.ts';
import { decodeCustomWidget } from './custom-widgets.ts';
import { addObject, WIDGET_FIELDS } from './widget-fields.ts';
import {
  DEFAULTS_BY_KIND,
  LOOK_DEFAULTS,
  SETTING_DEFAULTS,
  SKIPPED,
  SLOT_SWITCHES,
  SLOTS,
  UNSET_BY_DEFAULT,
  WIDGET_KINDS,
} from './widget-types.ts';

type Fields = [string, FieldValue][];

/** Goes over the fields that are stored, not those that are expected, so a property that is new to mxpert is kept too. */
function decodeWidget(node: ModelNode, decoder: Decoder): Widget {
  const kind = WIDGET_KINDS.get(node.shortType);
  const widget: Widget = { id: node.id, kind: kind ?? inWords(node.shortType), name: node.name };
  if (!kind) widget.unfamiliar = true;
  if (node.shortType === 'CustomWidget') {
    widget.custom = decodeCustomWidget(node, decoder, decodeWidget);
    if (widget.custom.pluggable) widget.kind = 'pluggable widget';
    // The first pluggable widgets keep their label with their properties.
    const label = node.child('Object')?.child('LabelTemplate');
    if (label) addObject(widget, 'LabelTemplate', label, decoder);
  }
  const fields = node.fields();
  const look: Options = {};
  const undecoded: string[] = [];
  for (const [field, value] of fields) {
    if (SKIPPED.has(field) || holdsWidgets(field, value) || (Array.isArray(value) && value.length === 0)) continue;
    if (widget.custom && (field === 'Type' || field === 'Object')) continue;
    const decodeField = WIDGET_FIELDS.get(field);
    if (decodeField) decodeField(widget, node, field, decoder);
    else if (typeof value !== 'object') addSetting(widget, look, node, [field, value], decoder);
    else if (!(value instanceof ModelNode && addObject(widget, field, value, decoder))) undecoded.push(field);
  }
  if (undecoded.length > 0) {
    const decoded = fields.map(([field]) => field).filter((field) => !undecoded.includes(field));
    widget.rest = decodeUnknown(node, decoder, decoded);
  }
  const appearance = decodeAppearance(node, look, decoder);
  if (appearance) widget.appearance = appearance;
  const slots = [...searchBarOf(widget, node, decoder), ...decodeSlots(node, decoder, fields)];
  if (slots.length > 0) widget.slots = slots;
  markDefaultChild(widget, node);
  return widget;
}

function addSetting(
  widget: Widget,
  look: Options,
  node: ModelNode,
  [field, value]: [string, Options[string]],
  decoder: Decoder,
): void {
  const ownDefault = entryOf(entryOf(DEFAULTS_BY_KIND, widget.kind) ?? {}, field);
  const usual = ownDefault ?? entryOf(LOOK_DEFAULTS, field) ?? entryOf(SETTING_DEFAULTS, field);
  if (value === usual || value === '' || (usual === undefined && !value)) return;
  const shown = typeof value === 'string' ? decoder.value(node, field, field) : value;
  const name = field === 'RenderMode' && /^H\d$/.test(String(value)) ? 'heading' : inWords(field);
  // A setting from a newer Mendix may well hold its default, so it is shown only on request.
  const isNew = usual === undefined && !UNSET_BY_DEFAULT.has(field) && !widget.unfamiliar;
  if (isNew || Object.hasOwn(LOOK_DEFAULTS, field) || value === 'Paragraph') look[name] = shown;
  else widget.options = { ...widget.options, [name]: shown };
}

function holdsWidgets(field: string, value: FieldValue): boolean {
  return SLOTS.has(field) && typeof value === 'object';
}

/** The widgets inside a page, a widget or any other holder, from top to bottom. */
export function decodeSlots(holder: ModelNode, decoder: Decoder, fields: Fields = holder.fields()): Slot[] {
  const slots: Slot[] = [];
  for (const [field, value] of fields) {
    const name = SLOTS.get(field);
    if (name === undefined) continue;
    const nodes = (Array.isArray(value) ? value : [value]).filter((item) => item instanceof ModelNode);
    if (nodes.length === 0) continue;
    const switchField = SLOT_SWITCHES.get(name);
    const hidden = switchField !== undefined && !holder.flag(switchField, true);
    slots.push({ name, hidden, widgets: nodes.map((node) => decodeWidget(node, decoder)) });
  }
  // Fields are stored by name, which would put a footer above its body.
  return slots.sort((a, b) => rankOf(a) - rankOf(b));
}

function rankOf({ name }: Slot): number {
  if (name === '') return 0;
  return /^(top|header|left|control bar|master)$/.test(name) ? -1 : 1;
}

/** A grid's search bar is stored in its source. */
function searchBarOf({ source }: Widget, node: ModelNode, decoder: Decoder): Slot[] {
  const bar = source && node.child('DataSource')?.child('SearchBar');
  if (!bar || bar.children('NewButtons').length === 0) return [];
  return [{ name: '', hidden: false, widgets: [decodeWidget(bar, decoder)] }];
}

/** The button that a click on a grid's row presses, or the tab that opens first if that is not the first one. */
function markDefaultChild({ kind, slots = [] }: Widget, node: ModelNode): void {
  const isTabs = kind === 'tab container';
  if (!isTabs && kind !== 'grid control bar') return;
  const id = node.pointer(isTabs ? 'DefaultPagePointer' : 'DefaultButtonPointer');
  const child = slots
    .flatMap(({ widgets }) => widgets)
    .slice(isTabs ? 1 : 0)
    .find((each) => each.id === id);
  if (child) child.options = { ...child.options, [isTabs ? 'default tab' : 'default button']: true };
}
