import type { ClientAction, DataSource, PageCall } from '../../model/pages/actions.ts';
import { propertiesOf } from '../../model/pages/walk.ts';
import type { Widget, WidgetProperty } from '../../model/pages/widgets.ts';
import type { AttributePath, Call, EntityPath, Template } from '../../model/values.ts';

/** Which objects `$currentObject` can be, at one place in a widget. */
export interface Viewpoint {
  /** The widget's own sources. */
  sources: DataSource[];
  /** Whether it can be the object around the widget. */
  around: boolean;
}

export interface WidgetExpression {
  language: 'expression' | 'xpath';
  text: string;
  /** In words, for a message: `visibility`, `argument Order of Shop.Pay`, or the key of a property. */
  purpose: string;
  /** The type that it must have, where the page says so. */
  expects?: 'Boolean' | 'String' | 'Integer';
  /** For an argument: what is called, and the parameter that it is for. */
  argumentOf?: { target: string; parameter: string };
  /** For an XPath: the entity that it constrains; empty if that is not chosen. */
  entity?: string;
  viewpoint: Viewpoint;
}

type Found = Omit<WidgetExpression, 'viewpoint'>;

const AROUND: Viewpoint = { sources: [], around: true };

/** The viewpoint of what is shown or done for each object of a source, or without one for the object around the widget. */
export function viewpointIn(source: DataSource | undefined): Viewpoint {
  return source ? { sources: [source], around: false } : AROUND;
}

/** The expressions and XPaths of one widget, without those of the widgets inside it. */
export function expressionsOf(widget: Widget): WidgetExpression[] {
  const { source, visibility, editability, appearance, validation } = widget;
  const selected = selectedEntityOf(widget);
  const conditions = [
    ...expression(visibility?.expression, 'visibility', 'Boolean'),
    ...expression(editability?.expression, 'editability', 'Boolean'),
    ...expression(appearance?.dynamicClasses, 'dynamic classes', 'String'),
  ];
  const queries = [
    ...inSource(source, ''),
    ...inSource(widget.optionsSource, selected),
    ...xpath(widget.xpath, 'options', selected),
  ];
  const contents = [
    ...inTemplate(widget.caption, 'caption'),
    ...Object.entries(widget.texts ?? {}).flatMap(([name, template]) => inTemplate(template, name)),
    ...expression(validation?.expression, 'validation', 'Boolean'),
    ...inTemplate(validation?.message, 'validation message'),
    ...inCall(widget.snippet),
    ...(widget.events ?? []).flatMap(({ action }) => inAction(action)),
  ];
  return [
    // The conditions of a data widget can be about its own object or the one around it.
    ...seenFrom({ sources: source ? [source] : [], around: true }, conditions),
    ...seenFrom(AROUND, queries),
    ...seenFrom(viewpointIn(source), contents),
    ...propertiesOf(widget).flatMap(({ property, linked }) =>
      seenFrom(viewpointIn(linked?.source), inProperty(property, linked)),
    ),
  ];
}

/** The entity at the end of a path. */
export function entityAt(path: EntityPath | undefined): string {
  return path?.split('/').at(-1) ?? '';
}

/** The entity of the attribute at the end of a path, which the path may know as a specialization of the one that declares it. */
function ownerAt(path: AttributePath): string {
  const steps = path.split('/');
  return steps.at(-2) ?? path.slice(0, Math.max(0, path.lastIndexOf('.')));
}

/** What a selector or a search drop-down lets the user choose from. */
function selectedEntityOf({ attribute, source }: Widget): string {
  if (attribute) return ownerAt(attribute);
  return source && 'entity' in source ? entityAt(source.entity) : '';
}

function seenFrom(viewpoint: Viewpoint, found: Found[]): WidgetExpression[] {
  return found.map((each) => ({ ...each, viewpoint }));
}

function expression(text: string | undefined, purpose: string, expects?: Found['expects']): Found[] {
  return text?.trim() ? [{ language: 'expression', text, purpose, expects }] : [];
}

function xpath(text: string | undefined, purpose: string, entity: string): Found[] {
  return text?.trim() ? [{ language: 'xpath', text, purpose, entity }] : [];
}

function inTemplate(template: Template | undefined, purpose: string): Found[] {
  const slots = template?.arguments ?? [];
  return slots.flatMap((slot, index) =>
    slot.attribute ? [] : expression(slot.expression, `{${index + 1}} of ${purpose}`, 'String'),
  );
}

function inCall(call: Call | undefined): Found[] {
  if (!call) return [];
  const { target } = call;
  return call.arguments.flatMap(({ parameter, expression: text }) =>
    expression(text, `argument ${parameter} of ${target}`).map((found) => ({
      ...found,
      argumentOf: { target, parameter },
    })),
  );
}

function inPageCall(page: PageCall): Found[] {
  return [...inCall(page), ...inTemplate(page.title, 'page title')];
}

export function inAction(action: ClientAction | undefined): Found[] {
  if (!action) return [];
  const found: Found[] = [];
  if ('call' in action) {
    found.push(...inCall(action.call), ...inTemplate(action.progressMessage, 'progress message'));
    found.push(...action.outputs.flatMap((output) => expression(output.expression, 'return value')));
  }
  if ('confirmation' in action) found.push(...inTemplate(action.confirmation?.question, 'confirmation'));
  if ('page' in action) found.push(...inPageCall(action.page));
  if ('specializations' in action) found.push(...action.specializations.flatMap(({ page }) => inPageCall(page)));
  if ('pagesToClose' in action) found.push(...expression(action.pagesToClose, 'pages to close', 'Integer'));
  return found;
}

/** A selector's source leaves its entity to the widget, which is then given as `selected`. */
function inSource(source: DataSource | undefined, selected: string): Found[] {
  if (source && 'call' in source) return inCall(source.call);
  return source && 'xpath' in source ? xpath(source.xpath, 'data source', entityAt(source.entity) || selected) : [];
}

function inProperty(property: WidgetProperty, linked: WidgetProperty | undefined): Found[] {
  return [
    ...expression(property.expression, property.key),
    ...xpath(property.xpath, property.key, entityAt(linked?.entity)),
    ...inTemplate(property.template, property.key),
    ...inSource(property.source, ''),
    ...inAction(property.action),
  ];
}
