import type { DataSource } from './actions.ts';
import type { Page } from './contents.ts';
import type { Appearance, Widget, WidgetProperty } from './widgets.ts';

/** A widget with its place in a page. */
export interface PlacedWidget {
  widget: Widget;
  parent: PlacedWidget | undefined;
  /** Inside a custom widget: the source whose objects it is shown for, if any. */
  linkedSource: DataSource | undefined;
}

export interface LinkedProperty {
  property: WidgetProperty;
  /** The property whose source or entity this one is about. */
  linked: WidgetProperty | undefined;
}

/** Every widget of a page, each before those inside it. The widgets of its snippets and layout are not among them. */
export function widgetsOf(page: Page): PlacedWidget[] {
  const all: PlacedWidget[] = [];
  const add = (widgets: readonly Widget[], parent?: PlacedWidget, linkedSource?: DataSource): void => {
    for (const widget of widgets) {
      const placed = { widget, parent, linkedSource };
      all.push(placed);
      for (const slot of widget.slots ?? []) add(slot.widgets, placed);
      for (const { property, linked } of propertiesOf(widget)) add(property.widgets ?? [], placed, linked?.source);
    }
  };
  for (const { widgets } of [...page.placements, ...page.slots]) add(widgets);
  return all;
}

/** The nearest of a widget and those around it that passes the test. */
export function closestWidget(start: PlacedWidget | undefined, test: (widget: Widget) => boolean): Widget | undefined {
  for (let placed = start; placed; placed = placed.parent) {
    if (test(placed.widget)) return placed.widget;
  }
  return undefined;
}

/** The appearance of a page and of each styled part of it, with the name of the nearest widget that has one. */
export function appearancesIn(page: Page): { appearance: Appearance; widget: string }[] {
  const ofWidgets = widgetsOf(page).flatMap((placed) => {
    const { appearance } = placed.widget;
    return appearance ? { appearance, widget: closestWidget(placed, ({ name }) => name !== '')?.name ?? '' } : [];
  });
  return page.appearance ? [{ appearance: page.appearance, widget: '' }, ...ofWidgets] : ofWidgets;
}

/** The properties of a custom widget, with those of the items in its lists. */
export function propertiesOf({ custom }: Widget): LinkedProperty[] {
  return custom ? linkProperties(custom.properties, []) : [];
}

function linkProperties(siblings: readonly WidgetProperty[], outer: readonly WidgetProperty[]): LinkedProperty[] {
  const inReach = [...siblings, ...outer];
  return siblings.flatMap((property) => {
    const linked = property.linkedKey ? inReach.find(({ key }) => key === property.linkedKey) : undefined;
    const inner = property.objects?.flatMap((item) => linkProperties(item, inReach)) ?? [];
    return [{ property, linked }, ...inner];
  });
}

/** The sources of the objects that a widget shows. */
export function sourcesOf(widget: Widget): DataSource[] {
  const properties = propertiesOf(widget).map(({ property }) => property);
  return [widget, ...properties].flatMap(({ source }) => source ?? []);
}
