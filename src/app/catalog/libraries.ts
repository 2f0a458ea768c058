// What the catalog knows of modules, widgets and jars. Most of that comes from files beside the model, not from its elements.
import type { Database } from '../../platform/sqlite.ts';
import type { Libraries } from '../analysis/inventory/libraries.ts';
import { technologyOf } from '../analysis/inventory/widget-packages.ts';
import type { Row } from './table.ts';

export function libraryRows({ modules, packages, jars }: Libraries, database: Database): Row[] {
  const shown = database.all<{ id: string }>(
    `SELECT DISTINCT widget_id AS id FROM widgets JOIN documents ON qualified_name = document
     WHERE widget_id IS NOT NULL AND NOT excluded AND documents.kind IN ('page', 'snippet', 'layout')`,
  );
  const used = new Set(shown.map(({ id }) => id));
  return [
    ...modules.map(({ name, version, marketplaceId, used }) => ({
      kind: 'module',
      name,
      version: version || null,
      id: marketplaceId || null,
      used,
    })),
    ...packages.map((each) => ({
      kind: 'widget',
      name: each.name,
      version: each.version || null,
      file: each.file,
      id: each.widgets.map(({ id }) => id).join(' ') || null,
      technology: technologyOf(each),
      used: each.fault ? null : each.widgets.some(({ id }) => used.has(id)),
    })),
    ...jars.map(({ group, artifact, version, file, managed, neededBy, doubled }) => ({
      kind: 'jar',
      name: artifact,
      version: version || null,
      file,
      id: group ? `${group}:${artifact}` : null,
      technology: managed ? 'managed' : 'userlib',
      needed_by: neededBy.join(' ') || null,
      doubled,
    })),
  ];
}
