import type { Database } from '../../platform/sqlite.ts';
import type { Reference } from '../analysis/references/reference.ts';
import { type CodeReference, SourceScanner } from '../analysis/references/source-code.ts';
import type { Links } from '../analysis/references/usages.ts';
import type { App } from '../model/app.ts';
import type { Element } from '../model/elements.ts';
import type { Summary } from './summary.ts';

interface StoredReference {
  source: number;
  target: number;
  how: string;
  place: string;
  disabled: number;
  partId: string;
}

/** The references are read from the database as they are asked for. */
export function storedLinks(
  database: Database,
  app: App,
  { gaps, sourceFiles, quotedNames }: Pick<Summary, 'gaps' | 'sourceFiles' | 'quotedNames'>,
): Links {
  const { elements } = app;
  const positions = new Map(elements.map((element, position) => [element, position]));
  const referencesBy = (column: string, element: Element): Reference[] =>
    database
      .all<StoredReference>(
        `SELECT source_position AS source, target_position AS target, how, place, disabled, part_id AS partId
         FROM _refs WHERE ${column} = ? AND line IS NULL ORDER BY rowid`,
        positions.get(element) ?? null,
      )
      .flatMap(({ source, target, how, place, disabled, partId }) => {
        const [from, to] = [elements[source], elements[target]];
        return from && to ? { from, to, how, place, disabled: disabled === 1, partId } : [];
      });
  const code = database
    .all<{ path: string; line: number; target: number; how: string }>(
      'SELECT source AS path, line, target_position AS target, how FROM _refs WHERE source_position IS NULL ORDER BY rowid',
    )
    .flatMap(({ path, line, target, how }): CodeReference[] => {
      const to = elements[target];
      return to ? [{ path, line, to, how }] : [];
    });
  const scanner = new SourceScanner(app);
  return {
    app,
    graph: {
      quotedNames: new Set(quotedNames),
      to: (element: Element): Reference[] => referencesBy('target_position', element),
      from: (element: Element): Reference[] => referencesBy('source_position', element),
    },
    code,
    actionOf: (path: string): Element | undefined => scanner.actionOf(path),
    gaps,
    sourceFiles,
  };
}
