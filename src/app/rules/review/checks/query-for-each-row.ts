import type { Element } from '../../../model/elements.ts';
import { type PlacedWidget, sourcesOf } from '../../../model/pages/walk.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Problem } from '../../rule.ts';
import { isList, shownWidgets } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { type ReviewRule, SCREENS, type Screen } from '../rule.ts';

const LOADS_ON_DEMAND = /treenode|accordion|popupmenu|tooltip/i;

export const queryForEachRow: ReviewRule<Screen> = {
  id: 'query-for-each-row',
  category: 'performance',
  severity: 'warning',
  title: 'Each row of a list loads data of its own',
  why: 'The browser sends a request for every row, so the page gets slower with each one.',
  fix: 'Show the details on a page of their own, or store or join what the row needs, as in a view entity.',
  practice: 'diagnose-slow-pages-and-microflows',
  page: 'refguide/performance-best-practices',
  kinds: SCREENS,

  check(element: Element<Screen>, inspection: Inspection): Problem[] {
    return shownWidgets(element, inspection).flatMap((placed) => {
      const { widget } = placed;
      const asksServer = sourcesOf(widget).some(({ kind }) => kind === 'database' || kind === 'microflow');
      const list = asksServer && (widget.kind === 'data view' || isList(widget)) && repeatedBy(placed);
      if (!list) return [];
      return {
        location: widget.name,
        message: `\`${widget.name}\` asks the server for data for each row of \`${list.name}\`.`,
      };
    });
  },
};

/** The list that shows a widget once for each row. The header and filters of a pluggable list are shown only once. */
function repeatedBy(start: PlacedWidget): Widget | undefined {
  for (let placed = start; placed.parent; placed = placed.parent) {
    const { widget } = placed.parent;
    if (LOADS_ON_DEMAND.test(widget.custom?.widgetId ?? '')) return undefined;
    if (isList(widget) && (!widget.custom || placed.linkedSource)) return widget;
  }
  return undefined;
}
