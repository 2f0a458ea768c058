import type { Reference } from '../../../analysis/references/reference.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { closestWidget, type PlacedWidget, widgetsOf } from '../../../model/pages/walk.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Template } from '../../../model/values.ts';
import type { Inspection } from '../inspection.ts';
import { SCREENS, type Screen } from '../rule.ts';

const LIST_KINDS = ['list view', 'data grid', 'template grid', 'reference set selector'];
const LIST_WIDGET = /\.(datagrid|gallery|treenode|timeline|listviewswipe)\./i;

export function isList({ kind, custom }: Widget): boolean {
  return custom ? LIST_WIDGET.test(custom.widgetId) : LIST_KINDS.includes(kind);
}

export function hasText(template: Template | undefined): boolean {
  return Object.values(template?.text ?? {}).some((text) => text.trim() !== '');
}

/** The widgets of a screen in reading order, without those in a footer or bar that is switched off. */
export function shownWidgets(screen: Element<Screen>, inspection: Inspection): PlacedWidget[] {
  const hidden = new Set<Widget>();
  return [...widgetsById(screen, inspection).values()].filter(({ widget, parent }) => {
    if (parent && hidden.has(parent.widget)) hidden.add(widget);
    for (const slot of widget.slots ?? []) if (slot.hidden) for (const each of slot.widgets) hidden.add(each);
    return !hidden.has(widget);
  });
}

/** The shown widgets of a screen for the browser; none for that of a native app. */
export function webWidgets(screen: Element<Screen>, inspection: Inspection): PlacedWidget[] {
  const { native, layout } = inspection.app.contentOf(screen);
  const isNative = native || inspection.app.contentNamed(layout, 'layout')?.native;
  return isNative ? [] : shownWidgets(screen, inspection);
}

/** The nearest widget that passes the test, of the one that holds a reference and those around it. */
export function widgetAround(
  { from, partId }: Reference,
  inspection: Inspection,
  test: (widget: Widget) => boolean,
): Widget | undefined {
  return isKind(from, ...SCREENS) ? closestWidget(widgetsById(from, inspection).get(partId), test) : undefined;
}

function widgetsById(screen: Element<Screen>, inspection: Inspection): Map<string, PlacedWidget> {
  const screens = inspection.once(widgetsByScreen);
  let widgets = screens.get(screen);
  if (!widgets) {
    widgets = new Map(widgetsOf(inspection.app.contentOf(screen)).map((placed) => [placed.widget.id, placed]));
    screens.set(screen, widgets);
  }
  return widgets;
}

/** Filled as screens are asked about. */
function widgetsByScreen(): Map<Element, Map<string, PlacedWidget>> {
  return new Map();
}
