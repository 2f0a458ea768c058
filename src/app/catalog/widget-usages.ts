import { groupBy } from '../../platform/groups.ts';
import type { Database } from '../../platform/sqlite.ts';
import { lastPart, lettersOf } from '../../platform/text.ts';
import type { UsageReport } from '../analysis/references/report.ts';
import type { Usage } from '../analysis/references/usages.ts';
import type { Summary } from './summary.ts';

interface Place {
  document: string;
  kind: string;
  name: string;
  id: string;
  excluded: number;
  entryPoint: number;
}

/** Where a widget is used, if the name is that of one: as in the toolbox, its id, or the last part of that. */
export function widgetUsages(database: Database, summary: Summary, given: string): UsageReport | undefined {
  const inUse = database.all<{ id: string; name: string }>(
    'SELECT DISTINCT coalesce(widget_id, kind) AS id, coalesce(widget_name, kind) AS name FROM widgets',
  );
  const known = [...inUse, ...summary.packagedWidgets];
  const wanted = lettersOf(given);
  const tiers = [
    known.filter(({ id }) => id === given.trim() && id.includes('.')),
    known.filter(({ id, name }) => lettersOf(name) === wanted || lettersOf(id) === wanted),
    known.filter(({ id }) => lettersOf(lastPart(id)) === wanted),
  ];
  const ids = [...new Set(tiers.find((tier) => tier.length > 0)?.map(({ id }) => id))];
  if (!wanted || ids.length === 0) return undefined;
  const places = database.all<Place>(
    `SELECT document, documents.kind, widgets.name, coalesce(widget_id, widgets.kind) AS id, excluded, entry_point AS entryPoint
     FROM widgets JOIN documents ON qualified_name = document
     WHERE coalesce(widget_id, widgets.kind) IN (SELECT value FROM json_each(?))
       AND documents.kind IN ('page', 'snippet', 'layout', 'page template', 'building block')
     ORDER BY document, widgets.rowid`,
    JSON.stringify(ids),
  );
  const usages = [...groupBy(places, ({ document, id }) => `${document} ${id}`).values()].flatMap(usageOf);
  const name = ids.length === 1 ? (ids[0] ?? given) : given.trim();
  return {
    name,
    kind: 'widget',
    usages,
    uses: [],
    keptBy: [],
    sourceFiles: summary.sourceFiles,
    incomplete: summary.gaps,
  };
}

function usageOf(places: Place[]): Usage[] {
  return places.slice(0, 1).map(({ document, kind, id, excluded, entryPoint }) => ({
    from: document,
    kind,
    how: 'shows',
    depth: 1,
    target: id,
    places: places.map(({ name }) => name).filter(Boolean),
    ...(entryPoint === 1 && { entryPoint: true }),
    ...(excluded === 1 && { excluded: true }),
  }));
}
