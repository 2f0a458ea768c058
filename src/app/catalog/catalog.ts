import { pathToFileURL } from 'node:url';
import { deserialize } from 'node:v8';
import { Database } from '../../platform/sqlite.ts';
import type { Reference } from '../analysis/references/reference.ts';
import { type UsageReport, usageReport } from '../analysis/references/report.ts';
import { type CodeReference, SourceScanner } from '../analysis/references/source-code.ts';
import type { Links } from '../analysis/references/usages.ts';
import { App } from '../model/app.ts';
import type { Element } from '../model/elements.ts';
import { lookUp } from '../model/lookup.ts';
import type { Summary } from './summary.ts';
import { widgetUsages } from './widget-usages.ts';

/** One state of an app in an SQLite file, which never changes. It answers without reading the app itself. */
export class Catalog {
  readonly file: string;
  readonly summary: Summary;
  readonly indexHash: string;
  #app: App | undefined;

  constructor(file: string) {
    this.file = file;
    const stored = this.#read((database) =>
      database.get<{ summary: string; index_hash: string }>('SELECT summary, index_hash FROM _app'),
    );
    this.summary = JSON.parse(stored?.summary ?? '');
    this.indexHash = stored?.index_hash ?? '';
  }

  /** The names and domain models of the app. Its documents cannot be decoded. */
  get app(): App {
    if (!this.#app) {
      const row = this.#read((database) =>
        database.get<{ bytes: Uint8Array }>('SELECT index_bytes AS bytes FROM _app'),
      );
      const { stored, modules, elements } = deserialize(row?.bytes ?? new Uint8Array());
      this.#app = new App(stored, { modules, elements, gaps: this.summary.gaps });
    }
    return this.#app;
  }

  usages(name: string, kind?: string, depth: number = 1): UsageReport {
    const { app } = this;
    const element = lookUp(app, name, kind);
    const isReached = !this.summary.unreached.includes(app.elements.indexOf(element));
    return this.#read((database) => usageReport(storedLinks(database, app, this.summary), element, depth, isReached));
  }

  /** Undefined if no widget has this name or id. */
  widgetUsages(name: string): UsageReport | undefined {
    return this.#read((database) => widgetUsages(database, this.summary, name));
  }

  #read<Result>(work: (database: Database) => Result): Result {
    return Database.borrow(pathToFileURL(this.file), 0, work);
  }
}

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
