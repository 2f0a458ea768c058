import { lastPart } from '../../../../platform/text.ts';
import type { Condition, Slot, Widget, WidgetProperty } from '../../../model/pages/widgets.ts';
import { after, commas, indent, present, quoted, section, type Wording, words } from '../phrases.ts';
import { fieldsText } from '../unknown.ts';
import { attributeText, expressionText, optionsText, sortingText, templateText, variableText } from '../values.ts';
import { actionText, shortCallText, sourceText } from './actions.ts';
import { appearanceText } from './appearance.ts';

/** These only arrange others, and are left out unless there is something to say of them. */
const ARRANGING = new Set([
  'container',
  'data view contents',
  'data view control bar',
  'data view drop zone',
  'footer drop zone',
  'grid control bar',
  'header drop zone',
  'horizontal split pane',
  'layout grid',
  'layout grid column',
  'layout grid row',
  'line break',
  'master detail',
  'master detail detail region',
  'master detail master region',
  'page break',
  'scroll container',
  'scroll container region',
  'search bar',
  'table',
  'table cell',
  'table row',
  'template grid contents',
  'template grid drop zone',
  'vertical flow',
  'vertical split pane',
]);

/** Studio Pro's own names for texts and containers tell nothing, and nothing refers to them. */
const STOCK_NAME = /^(text|container|label|image|actionButton|staticImage|snippetCall|tabPage)\d*$/;

export function slotLines(slots: readonly Slot[], wording: Wording): string[] {
  return slots.flatMap(({ name, hidden, widgets }) => {
    const lines = widgetLines(widgets, wording);
    return name ? section(`${name}${hidden ? ' (hidden)' : ''}:`, lines) : lines;
  });
}

/** Widgets as a tree, each on a line. */
export function widgetLines(widgets: readonly Widget[], wording: Wording): string[] {
  return widgets.flatMap((widget) => {
    const { id, kind, name, custom, unfamiliar = false } = widget;
    wording.worded.push({ sort: 'widget', id, generic: unfamiliar });
    const contents = [...nestedLines(custom?.properties ?? [], wording), ...slotLines(widget.slots ?? [], wording)];
    const caption = templateText(widget.caption, wording);
    const details = detailsOf(widget, wording);
    if (ARRANGING.has(kind) && !details) return contents;
    const title = custom ? custom.name || custom.widgetId : kind;
    // Findings on styling point at widgets by name, stock names too.
    const isNamed = !STOCK_NAME.test(name) || wording.styling;
    return [commas(words(title, isNamed && name, caption), details), ...indent(contents)];
  });
}

/** What a widget's line says after its name and caption. */
export function detailsOf(widget: Widget, wording: Wording): string {
  const { visibility, editability, validation, rest } = widget;
  return commas(
    ...bindingsOf(widget, wording),
    ...Object.entries(widget.texts ?? {}).map(([name, text]) => words(name, templateText(text, wording))),
    after('tooltip', widget.tooltipPage),
    optionsText(widget.options),
    validation &&
      words(
        'valid if',
        expressionText(validation.expression),
        after('else', templateText(validation.message, wording)),
      ),
    propertiesText(widget.custom?.properties ?? [], wording),
    rest && fieldsText(rest, wording),
    ...(widget.events ?? []).map(({ name, action }) => `on ${name}: ${actionText(action, wording)}`),
    after('visible if', conditionText(visibility)),
    after('visible to', visibility?.roles.join(' or ')),
    visibility?.ignoresSecurity && 'visible whatever the security',
    after('editable if', conditionText(editability)),
    widget.readOnly && 'read-only',
    appearanceText(widget.appearance, wording),
  );
}

/** The data that a widget shows. */
function bindingsOf(widget: Widget, wording: Wording): string[] {
  const { snippet, attribute, entity, variable } = widget;
  return present([
    snippet && shortCallText(snippet, wording),
    words(attribute ? attributeText(attribute) : entity, after('of', variableText(variable))),
    widget.image ?? iconText(widget.icon),
    after('source:', sourceText(widget.source, wording)),
    after('options:', sourceText(widget.optionsSource, wording)),
    after('where', expressionText(widget.xpath)),
    after('constrained by', widget.constrainedBy?.join(' and ')),
    sortingText(widget.sorting ?? []),
    widget.operator,
    ...Object.entries(widget.attributes ?? {}).map(([name, path]) => `${name}: ${attributeText(path)}`),
  ]);
}

export function iconText(icon: string | undefined): string {
  return after('icon', lastPart(icon ?? ''));
}

function conditionText(condition: Condition | undefined): string {
  if (!condition?.attribute) return expressionText(condition?.expression);
  const { attribute, variable, values } = condition;
  return words(attribute, after('of', variableText(variable)), 'is', values.join(' or ') || '(never)');
}

/** The properties of a custom widget that fit on its line. */
export function propertiesText(properties: readonly WidgetProperty[], wording: Wording): string {
  return commas(...properties.map((property) => after(`${property.key}:`, valueText(property, wording))));
}

function valueText(property: WidgetProperty, wording: Wording): string {
  const { attribute, entity, variable, template, text } = property;
  const value = words(
    attribute ? attributeText(attribute) : entity,
    sourceText(property.source, wording),
    actionText(property.action, wording),
    property.element,
    iconText(property.icon),
    expressionText(property.expression),
    expressionText(property.xpath),
    expressionText(templateText(template, wording)),
    quoted(text ?? ''),
    property.literal,
  );
  return value ? words(value, after('of', variableText(variable))) : variableText(variable);
}

/** The lists and widgets in the properties of a custom widget. */
function nestedLines(properties: readonly WidgetProperty[], wording: Wording): string[] {
  return properties.flatMap(({ key, objects = [], widgets = [] }) => {
    const items = objects.flatMap((item) => [
      words('-', propertiesText(item, wording)),
      ...indent(nestedLines(item, wording)),
    ]);
    return section(`${key}:`, [...items, ...widgetLines(widgets, wording)]);
  });
}
