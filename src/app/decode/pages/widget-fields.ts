// How each stored field of a widget becomes a property of the model.
import { inWords } from '../../../platform/text.ts';
import type { ClientAction } from '../../model/pages/actions.ts';
import type { Condition, Widget } from '../../model/pages/widgets.ts';
import type { Options } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import {
  attributePathOf,
  decodeCall,
  decodeSorting,
  decodeTemplate,
  entityPathOf,
  formatOf,
  pageVariableOf,
} from '../values.ts';
import { attributePathIn, decodeAction, decodeLink, isClientAction } from './actions.ts';
import { iconOf } from './appearance.ts';
import { constrainedByOf, decodeSource, flowSource } from './sources.ts';

type FieldDecoder = (widget: Widget, node: ModelNode, field: string, decoder: Decoder) => void;

/** Sets one property of the widget, unless the value is empty. */
function sets<Key extends keyof Widget>(
  key: Key,
  read: (node: ModelNode, field: string, decoder: Decoder) => Widget[Key],
): FieldDecoder {
  return (widget: Widget, node: ModelNode, field: string, decoder: Decoder): void => {
    const value = read(node, field, decoder);
    if (value && !(Array.isArray(value) && value.length === 0)) widget[key] = value;
  };
}

const stringIn = (node: ModelNode, field: string): string => node.string(field);
const setsSource = sets('source', (node, field, decoder) => decodeSource(node.child(field), decoder));
const setsXpath = sets('xpath', (node, field, decoder) => decoder.expression(node, field));
const setsVisibility = sets('visibility', decodeCondition);

/** The fields that are known by their name. Any other is a setting, or is known by the type of its object. */
export const WIDGET_FIELDS = new Map(
  Object.entries<FieldDecoder>({
    AttributeRef: sets('attribute', attributePathOf),
    AttributePath: sets('attribute', attributePathOf),
    EntityRef: sets('entity', entityPathOf),
    EntityPath: sets('entity', entityPathOf),
    Entity: sets('entity', stringIn),
    SourceVariable: sets('variable', (node, field) => pageVariableOf(node.child(field))),
    DataSource: setsSource,
    MenuSource: setsSource,
    Microflow: sets('source', (node, _, decoder) => flowSource('microflow', node, node, decoder)),
    SelectorSource: sets('optionsSource', (node, field, decoder) => decodeSource(node.child(field), decoder)),
    XPathConstraint: setsXpath,
    SelectableXPathConstraint: setsXpath,
    ConstrainedBy: sets('constrainedBy', constrainedByOf),
    ConstrainedByRefs: sets('constrainedBy', constrainedByOf),
    SortBar: sets('sorting', (node, field) => decodeSorting(node.child(field)?.children('SortItems'))),
    Operator: sets('operator', (node, field) => inWords(node.string(field))),
    FormCall: sets('snippet', (node, field, decoder) => decodeCall(node.child(field), 'Form', decoder)),
    Image: sets('image', stringIn),
    Icon: sets('icon', iconOf),
    TooltipForm: sets('tooltipPage', stringIn),
    ConditionalVisibilitySettings: setsVisibility,
    ConditionSettings: setsVisibility,
    ConditionalEditabilitySettings: sets('editability', decodeCondition),
    Validation: sets('validation', decodeValidation),
    Editable: addEditability,
    Editability: addEditability,
    Address: (widget, node, _, decoder) => addEvent(widget, 'click', decodeLink(node, decoder)),
    FormattingInfo: (widget, node, _, decoder) => addOptions(widget, formatOf(node, decoder)),
    IsPasswordBox: (widget, node, field) => addOptions(widget, node.flag(field) ? { 'hidden input': true } : {}),
  }),
);

const CAPTIONS = new Set(['CaptionTemplate', 'Caption', 'Content', 'LabelTemplate', 'LabelText', 'Label']);

/** Adds a text, an event or a reference, named after its field. False for an object of any other type. */
export function addObject(widget: Widget, field: string, object: ModelNode, decoder: Decoder): boolean {
  const type = object.shortType;
  if (type === 'Text' || type === 'ClientTemplate') {
    addText(widget, field, object, decoder);
  } else if (type === 'AccessibilitySettings') {
    for (const each of ['ScreenReaderTitle', 'ScreenReaderDescription'])
      addText(widget, each, object.child(each), decoder);
    addOptions(widget, decoder.options(object, { Accessible: true }));
  } else if (isClientAction(object)) {
    const action = decodeAction(object, decoder);
    if (action) addEvent(widget, eventNameOf(field), action);
  } else if (type === 'AttributeRef') {
    widget.attributes = { ...widget.attributes, [inWords(field.replace(/Ref$/, ''))]: attributePathIn(object) };
  } else if (type === 'PageVariable') {
    widget.variable = pageVariableOf(object);
  } else {
    return false;
  }
  return true;
}

function addText(widget: Widget, field: string, node: ModelNode | undefined, decoder: Decoder): void {
  const template = decodeTemplate(node, decoder);
  if (Object.keys(template.text).length === 0) return;
  if (CAPTIONS.has(field) && !widget.caption) widget.caption = template;
  else widget.texts = { ...widget.texts, [inWords(field.replace(/Template$/, ''))]: template };
}

function eventNameOf(field: string): string {
  return inWords(field.replace(/^On|(Action|MicroflowSettings|FormSettings)$/g, '')) || 'click';
}

function addEvent(widget: Widget, name: string, action: ClientAction): void {
  widget.events = [...(widget.events ?? []), { name, action }];
}

function addOptions(widget: Widget, options: Options): void {
  if (Object.keys(options).length > 0) widget.options = { ...widget.options, ...options };
}

/** An input has a choice, and a data view had a flag that is on by default. A list view's or column's flag is off by default. */
function addEditability(widget: Widget, node: ModelNode, field: string): void {
  if (widget.kind !== 'data view' && node.flag(field)) addOptions(widget, { editable: true });
  if (node.string(field) === 'Never' || (widget.kind === 'data view' && !node.flag(field, true)))
    widget.readOnly = true;
}

function decodeValidation(node: ModelNode, field: string, decoder: Decoder): Widget['validation'] {
  const validation = node.child(field);
  const expression = decoder.expression(validation, 'Expression');
  return expression ? { expression, message: decodeTemplate(validation?.child('Message'), decoder) } : undefined;
}

function decodeCondition(node: ModelNode, field: string, decoder: Decoder): Condition | undefined {
  const settings = node.child(field);
  if (!settings) return undefined;
  const cases = [...settings.children('Conditions'), ...settings.children('NewConditions')];
  const valuesWhere = (holds: boolean): string[] =>
    cases.filter((each) => each.flag('EditableVisible') === holds).map((each) => each.string('AttributeValue'));
  return {
    expression: decoder.expression(settings, 'Expression'),
    attribute: settings.string('Attribute'),
    values: valuesWhere(true),
    otherValues: valuesWhere(false),
    variable: pageVariableOf(settings.child('SourceVariable')),
    roles: settings.strings('ModuleRoles'),
    ignoresSecurity: settings.flag('IgnoreSecurity'),
  };
}
