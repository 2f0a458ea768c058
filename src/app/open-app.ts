import { Reachability } from './analysis/reachability.ts';
import { ReferenceGraph } from './analysis/references/graph.ts';
import { graphAround, type PartialGraph } from './analysis/references/partial-graph.ts';
import { type UsageReport, usageReport } from './analysis/references/report.ts';
import { type CodeReference, SourceScanner } from './analysis/references/source-code.ts';
import type { Links } from './analysis/references/usages.ts';
import { decodeApp } from './decode/app.ts';
import type { OpenMerge } from './diff/merge.ts';
import type { App } from './model/app.ts';
import type { Element, UnreadPart } from './model/elements.ts';
import { isHolder } from './model/kinds.ts';
import { lookUp, lookUpModule } from './model/lookup.ts';
import type { Module } from './model/module.ts';
import type { SourceFile } from './mpr/app-files.ts';
import { faultOf, type StoredApp } from './mpr/unit.ts';
import { type Overview, overviewOf } from './overview.ts';
import { describe } from './render/text/describe.ts';
import { userCodeLines } from './render/text/user-code.ts';

export interface ElementText {
  name: string;
  kind: string;
  folder: string;
  text: string;
  /** What could not be read. */
  incomplete: UnreadPart[];
}

/** One state of an app and the questions that can be asked of it. What an answer took is kept for the next. */
export class OpenApp {
  readonly model: App;
  /** The real path of its .mpr or .mpk, unless it was not read from disk. */
  readonly file: string | undefined;
  /** As of the last call that opened it from disk, since a merge can begin and end without a change to the model. */
  merge: OpenMerge | undefined;
  /** Its Java and JavaScript files as they are now. */
  readonly sources: () => SourceFile[];
  readonly #scanned = new WeakMap<SourceFile, CodeReference[]>();
  #overview: Overview | undefined;
  #graph: ReferenceGraph | undefined;
  #partial: (PartialGraph & { key: string }) | undefined;
  #scanner: SourceScanner | undefined;

  constructor(stored: StoredApp, sources: () => SourceFile[] = (): SourceFile[] => [], file?: string) {
    this.file = file;
    this.model = decodeApp(stored);
    this.sources = sources;
  }

  /** Whether this is a module's .mpk, without the app around it. */
  get isExportedModule(): boolean {
    return /\.mpk$/i.test(this.file ?? '') && this.model.projectDocuments.length === 0;
  }

  get graph(): ReferenceGraph {
    this.#graph ??= new ReferenceGraph(this.model, this.model.elements.filter(isHolder));
    return this.#graph;
  }

  /** A smaller graph, which has every reference from and to these modules. */
  graphAround(modules: Module[]): PartialGraph {
    const key = modules.map(({ name }) => name).join();
    if (this.#partial?.key !== key) this.#partial = { key, ...graphAround(this.model, modules) };
    return this.#partial;
  }

  overview(moduleName?: string): Overview {
    if (moduleName) return overviewOf(this.model, [lookUpModule(this.model, moduleName)]);
    this.#overview ??= overviewOf(this.model);
    return this.#overview;
  }

  describe(name: string, kind?: string, styling?: boolean): ElementText {
    const element = lookUp(this.model, name, kind);
    const { text, fault } = describe(this.model, element, { styling });
    const own = fault ? [{ what: `${element.kind} ${element.qualifiedName}`, why: fault }] : [];
    // A document is whole by itself, while these draw on other units.
    const others = /^(entity|module|module role)$/.test(element.kind)
      ? this.model.gaps.filter(({ what }) => !what.startsWith('document '))
      : [];
    return {
      name: element.qualifiedName,
      kind: element.kind,
      folder: element.folder.join('/'),
      text: [text, ...userCodeLines(element, () => this.sources())].join('\n'),
      incomplete: [...own, ...others],
    };
  }

  usages(name: string, kind?: string, depth: number = 1): UsageReport {
    const element = lookUp(this.model, name, kind);
    const links = this.links();
    return usageReport(links, element, depth, new Reachability(links).reaches(element));
  }

  /** The references of the model and of the sources as they are now, and all that is missing from them. */
  links(graph: ReferenceGraph = this.graph): Links & { graph: ReferenceGraph } {
    this.#scanner ??= new SourceScanner(this.model);
    const scanner = this.#scanner;
    const files = this.sources();
    const gaps = [...this.model.gaps, ...graph.gaps];
    const code = files.flatMap((file) => {
      try {
        if (file.text === undefined) gaps.push({ what: file.path, why: file.fault });
        else if (!this.#scanned.has(file)) this.#scanned.set(file, scanner.scan(file.path, file.text));
      } catch (error) {
        gaps.push({ what: `the action of ${file.path}`, why: faultOf(error) });
      }
      return this.#scanned.get(file) ?? [];
    });
    const actionOf = (path: string): Element | undefined => scanner.actionOf(path);
    return { app: this.model, graph, code, actionOf, gaps, sourceFiles: files.length };
  }
}

/** An app as it is saved now, as opposed to a state from git. */
export type AppOnDisk = OpenApp & { file: string };
