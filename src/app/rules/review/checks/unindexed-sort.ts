import { groupBy } from '../../../../platform/groups.ts';
import type { Element } from '../../../model/elements.ts';
import { sourcesOf } from '../../../model/pages/walk.ts';
import type { Problem } from '../../rule.ts';
import { lacksIndex } from '../facts/indexes.ts';
import { shownWidgets } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { type ReviewRule, SCREENS, type Screen } from '../rule.ts';

/** A table that is sorted by time or by serial number keeps growing. One sorted by name is mostly a short list. */
const GROWS = ['DateTime', 'AutoNumber'];

export const unindexedSort: ReviewRule<Screen> = {
  id: 'unindexed-sort',
  category: 'performance',
  severity: 'info',
  title: 'A list is sorted by a date or serial number without an index',
  why: 'To show one page of rows, the database sorts the whole table.',
  fix: 'If the entity will hold many objects, add an index that starts with the attribute.',
  practice: 'index-searched-attributes',
  page: 'refguide/performance-best-practices',
  kinds: SCREENS,

  check(element: Element<Screen>, inspection: Inspection): Problem[] {
    const { app } = inspection;
    const sorts = shownWidgets(element, inspection).flatMap(({ widget }) =>
      sourcesOf(widget).flatMap((source) => {
        // A constraint or an association leaves few rows to sort.
        if (source.kind !== 'database' || source.xpath.trim() || source.constraints.length > 0) return [];
        const attribute = source.entity.includes('/')
          ? undefined
          : app.find(source.sorting[0]?.attribute ?? '', 'attribute');
        const isOwn = attribute?.module && inspection.owns(attribute.module);
        return attribute && isOwn && GROWS.includes(attribute.type) && lacksIndex(attribute, app)
          ? { attribute, widget }
          : [];
      }),
    );
    return [...groupBy(sorts, ({ attribute }) => attribute.qualifiedName)].map(([attribute, [first]]) => ({
      location: attribute,
      message: `\`${first?.widget.name}\` sorts all objects by ${attribute}, which no index starts with.`,
    }));
  },
};
