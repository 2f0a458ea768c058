import type { Reference } from '../../../analysis/references/reference.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { closestWidget, type PlacedWidget, widgetsOf } from '../../../model/pages/walk.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { SCREENS } from '../rule.ts';

/** The nearest widget that passes the test, of the one that holds a reference and those around it. */
export function widgetAround(
  reference: Reference,
  inspection: Inspection,
  test: (widget: Widget) => boolean,
): Widget | undefined {
  const { from } = reference;
  if (!isKind(from, ...SCREENS)) return undefined;
  const screens = inspection.once(widgetsByScreen);
  let widgets = screens.get(from);
  if (!widgets) {
    widgets = new Map(widgetsOf(inspection.app.contentOf(from)).map((placed) => [placed.widget.id, placed]));
    screens.set(from, widgets);
  }
  return closestWidget(widgets.get(reference.partId), test);
}

/** By id. Filled as screens are asked about. */
function widgetsByScreen(): Map<Element, Map<string, PlacedWidget>> {
  return new Map();
}
