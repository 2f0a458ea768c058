import { pathToFileURL } from 'node:url';
import { deserialize } from 'node:v8';
import { Database } from '../../platform/sqlite.ts';
import { type UsageReport, usageReport } from '../analysis/references/report.ts';
import { App } from '../model/app.ts';
import { lookUp } from '../model/lookup.ts';
import { storedLinks } from './stored-links.ts';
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
