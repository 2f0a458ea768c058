// What a catalog is made from: each element and each source file is a part, with rows in any of the tables.
import { hash } from 'node:crypto';
import { ReferenceFinder } from '../analysis/references/graph.ts';
import type { Reference } from '../analysis/references/reference.ts';
import { type CodeReference, SourceScanner } from '../analysis/references/source-code.ts';
import type { App } from '../model/app.ts';
import type { Element, UnreadPart } from '../model/elements.ts';
import { isHolder } from '../model/kinds.ts';
import type { SourceFile } from '../mpr/app-files.ts';
import { faultOf } from '../mpr/unit.ts';
import { ALL_REFS } from './schema.ts';
import type { Row } from './table.ts';
import { TABLES } from './tables/index.ts';

export interface PartRows {
  /** By the table's name. */
  rows: Map<string, Row[]>;
  /** The ids of the units that were read for them. */
  units: string[];
  notes: PartNotes;
}

/** What a part adds to the summary of the catalog. */
export interface PartNotes {
  gap?: UnreadPart;
  quotedNames?: string[];
}

/** A save leaves the bytes of unchanged units as they were, so a server hashes each once. */
const unitHashes = new WeakMap<Buffer, string>();

/** The parts of one state of an app, numbered: first its elements, then its source files. */
export class Parts {
  readonly count: number;
  readonly #app: App;
  readonly #sources: SourceFile[];
  readonly #bytes: Map<string, Buffer | undefined>;
  readonly #positions: Map<Element, number>;
  readonly #finder: ReferenceFinder;
  readonly #scanner: SourceScanner;
  readonly #unitsRead = new Set<string>();

  constructor(app: App, sources: SourceFile[]) {
    // A part's rows can depend on other documents, such as the return type of a flow that it calls.
    this.#app = app.observed(({ unitId }) => this.#unitsRead.add(unitId));
    this.#sources = sources;
    this.count = app.elements.length + sources.length;
    this.#bytes = new Map(app.stored.units.map(({ id, bytes }) => [id, bytes]));
    this.#positions = new Map(app.elements.map((element, position) => [element, position]));
    this.#finder = new ReferenceFinder(this.#app);
    this.#scanner = new SourceScanner(this.#app);
  }

  /** Changes when a part does, or one of the units that were read for it. */
  hashOf(number: number, units: readonly string[]): string {
    const file = this.#sources[number - this.#app.elements.length];
    const inputs = [file?.text ?? file?.fault ?? '', ...units.map((id) => unitHash(this.#bytes.get(id)))];
    return hash('sha1', inputs.join('\n'), 'base64');
  }

  read(number: number): PartRows {
    const element = this.#app.elements[number];
    const file = this.#sources[number - this.#app.elements.length];
    const rows = new Map<string, Row[]>();
    this.#unitsRead.clear();
    const notes = element ? this.#readElement(element, rows) : { gap: file && this.#readSource(file, rows) };
    return { rows, units: [...this.#unitsRead], notes };
  }

  #readElement(element: Element, rows: PartRows['rows']): PartNotes {
    const app = this.#app;
    this.#unitsRead.add(element.unitId);
    const outgoing = isHolder(element) ? this.#finder.outgoingOf(element) : undefined;
    if (outgoing) rows.set(ALL_REFS.name, this.#referenceRows(outgoing.references));
    let fault = outgoing?.fault;
    // A name must stand for one element, so an excluded document gives way to the included one of its name.
    const isListed = !element.module?.builtIn && !app.isShadowed(element);
    for (const table of isListed ? TABLES : []) {
      try {
        rows.set(table.name, table.rowsOf(element, app));
      } catch (error) {
        fault ??= faultOf(error);
      }
    }
    const quotedNames = outgoing?.quoted.filter((name) => app.named(name).length > 0) ?? [];
    return {
      gap: fault ? { what: `${element.kind} ${element.qualifiedName}`, why: fault } : undefined,
      quotedNames: quotedNames.length > 0 ? quotedNames : undefined,
    };
  }

  #referenceRows(references: Reference[]): Row[] {
    const rows = new Map<string, Row>();
    for (const { from, to, how, place, disabled, partId } of references) {
      const target = this.#positions.get(to);
      const key = `${target} ${how} ${partId} ${place}`;
      if (rows.has(key)) continue;
      rows.set(key, {
        source: from.qualifiedName,
        target: to.qualifiedName,
        how,
        source_kind: from.kind,
        target_kind: to.kind,
        place,
        disabled,
        part_id: partId,
        source_position: this.#positions.get(from),
        target_position: target,
        shadowed: Boolean(from.module?.builtIn) || this.#app.isShadowed(from),
      });
    }
    return [...rows.values()];
  }

  #readSource({ path, text, fault }: SourceFile, rows: PartRows['rows']): UnreadPart | undefined {
    if (text === undefined) return { what: path, why: fault };
    const rowOf = ({ to, how, line }: CodeReference): Row => ({
      source: path,
      target: to.qualifiedName,
      how,
      source_kind: path.endsWith('.java') ? 'java file' : 'javascript file',
      target_kind: to.kind,
      place: `line ${line}`,
      disabled: false,
      target_position: this.#positions.get(to),
      line,
      shadowed: false,
    });
    try {
      rows.set(ALL_REFS.name, this.#scanner.scan(path, text).map(rowOf));
      return undefined;
    } catch (error) {
      return { what: `the action of ${path}`, why: faultOf(error) };
    }
  }
}

function unitHash(bytes: Buffer | undefined): string {
  if (!bytes) return '';
  const known = unitHashes.get(bytes) ?? hash('sha1', bytes, 'base64');
  unitHashes.set(bytes, known);
  return known;
}
