import type { App } from '../../app/model/app.ts';
import type { Page } from '../../app/model/pages/contents.ts';
import type { Slot, Widget, WidgetProperty } from '../../app/model/pages/widgets.ts';
import { detailsOf, propertiesText } from '../../app/render/text/pages/widgets.ts';
import type { Wording } from '../../app/render/text/phrases.ts';
import { captionText, parameterText, templateText } from '../../app/render/text/values.ts';
import type { Part, WidgetNode } from './views.ts';

/** Every widget of a page, with the containers that its text leaves out. */
export function widgetTree(app: App, page: Page): WidgetNode[] {
  const wording: Wording = { app, worded: [] };
  return [
    ...page.placements.flatMap(({ placeholder, widgets }) => place(`in ${placeholder}`, nodesOf(widgets, wording))),
    ...slotNodes(page.slots, wording),
  ];
}

export function pageSettings(app: App, { title, parameters, layout, url }: Page): Part['details'] {
  const settings = {
    Title: captionText(title, { app, worded: [] }),
    Parameters: parameters.map((parameter) => parameterText(parameter)).join(', '),
    Layout: layout,
    URL: url,
  };
  return Object.entries(settings).filter(([, value]) => value);
}

const place = (title: string, children: WidgetNode[]): WidgetNode[] =>
  children.length > 0 ? [{ title, children }] : [];

function nodesOf(widgets: readonly Widget[], wording: Wording): WidgetNode[] {
  return widgets.map((widget) => ({
    id: widget.id,
    title: widget.custom ? widget.custom.name || widget.custom.widgetId : widget.kind,
    name: widget.name || undefined,
    caption: templateText(widget.caption, wording) || undefined,
    details: detailsOf(widget, wording) || undefined,
    children: [...propertyNodes(widget.custom?.properties ?? [], wording), ...slotNodes(widget.slots ?? [], wording)],
  }));
}

function slotNodes(slots: readonly Slot[], wording: Wording): WidgetNode[] {
  return slots.flatMap(({ name, hidden, widgets }) =>
    name ? place(hidden ? `${name} (hidden)` : name, nodesOf(widgets, wording)) : nodesOf(widgets, wording),
  );
}

function propertyNodes(properties: readonly WidgetProperty[], wording: Wording): WidgetNode[] {
  return properties.flatMap(({ key, objects = [], widgets = [] }) => {
    const items = objects.map((item, index) => ({
      title: `${index + 1}.`,
      details: propertiesText(item, wording) || undefined,
      children: propertyNodes(item, wording),
    }));
    return place(key, [...items, ...nodesOf(widgets, wording)]);
  });
}
