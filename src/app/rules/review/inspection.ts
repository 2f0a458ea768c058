import { SERVICE_KINDS } from '../../analysis/access/documents.ts';
import type { ReferenceGraph } from '../../analysis/references/graph.ts';
import type { CodeReference } from '../../analysis/references/source-code.ts';
import type { Links } from '../../analysis/references/usages.ts';
import type { App } from '../../model/app.ts';
import type { Element, UnreadPart } from '../../model/elements.ts';
import { isKind } from '../../model/elements.ts';
import { FLOW_KINDS } from '../../model/flows/contents.ts';
import { isFlow } from '../../model/kinds.ts';
import type { Module } from '../../model/module.ts';
import { faultOf } from '../../mpr/unit.ts';
import type { OpenApp } from '../../open-app.ts';
import { FlowFacts } from './facts/flow.ts';

/** What the rules of one review share, so that each fact is worked out once. */
export class Inspection {
  readonly app: App;
  readonly links: Links;
  readonly graph: ReferenceGraph;
  readonly code: readonly CodeReference[];
  readonly sourceFiles: number;
  /** Whether this is a module's .mpk, without the app around it. */
  readonly isExportedModule: boolean;
  readonly isHalfMerged: boolean;
  /** What could not be read. It grows when a rule meets damage. */
  readonly gaps: UnreadPart[];
  /** Whether the team answers for a module, even if this review is of another one. */
  readonly owns: (module: Module) => boolean;
  /** The modules that this review reports on, by name. */
  readonly reviewed: ReadonlySet<Module>;
  /** The ids of the rules of this review, so that one need not repeat the findings of another. */
  readonly rules: ReadonlySet<string>;
  readonly #open: OpenApp;
  readonly #linked: ReadonlySet<Module>;
  #sources: Map<Element | undefined, string | undefined> | undefined;
  readonly #flows = new Map<Element, FlowFacts>();
  readonly #facts = new Map<unknown, unknown>();

  constructor(open: OpenApp, { owns, reviewed, rules }: Pick<Inspection, 'owns' | 'reviewed' | 'rules'>) {
    // The review follows a published service into its flows, whoever made its module.
    const wanted = open.model.modules.filter(
      (module) => owns(module) || module.documents.some((document) => isKind(document, ...SERVICE_KINDS)),
    );
    const { graph, modules } = open.graphAround(wanted);
    const links = open.links(graph);
    this.#linked = modules;
    this.#open = open;
    this.links = links;
    this.app = links.app;
    this.graph = links.graph;
    this.code = links.code;
    this.sourceFiles = links.sourceFiles;
    this.isExportedModule = open.isExportedModule;
    this.isHalfMerged = open.merge?.conflicted ?? false;
    this.gaps = links.gaps;
    this.owns = owns;
    this.rules = rules;
    this.reviewed = reviewed;
  }

  /** Throws `CorruptUnit` for a damaged flow, so call it for the element being checked, or inside `guarded`. */
  flow(element: Element): FlowFacts {
    if (!isKind(element, ...FLOW_KINDS)) throw new TypeError(`${element.qualifiedName} is no flow`);
    const facts = this.#flows.get(element) ?? new FlowFacts(this.app, element);
    this.#flows.set(element, facts);
    return facts;
  }

  /** The code of a Java or JavaScript action, if it is there. */
  sourceOf(action: Element): string | undefined {
    this.#sources ??= new Map(this.#open.sources().map(({ path, text }) => [this.links.actionOf(path), text]));
    return this.#sources.get(action);
  }

  /** Whether the graph has all uses of an element. It may lack those that a Marketplace module makes of its own. */
  knowsUsersOf({ module }: Element): boolean {
    return !module || this.#linked.has(module);
  }

  /** What `read` makes of each included and readable flow that is the team's, or may lead to what is. */
  fromFlows<Item>(read: (flow: FlowFacts) => Item[]): Item[] {
    return this.app.elements
      .filter((element) => isFlow(element.kind) && !element.excluded && this.knowsUsersOf(element))
      .flatMap((element) => this.guarded(element, () => read(this.flow(element))));
  }

  /** A fact about the whole app, worked out on first use. */
  once<Fact>(workOut: (inspection: Inspection) => Fact): Fact {
    if (!this.#facts.has(workOut)) this.#facts.set(workOut, workOut(this));
    return this.#facts.get(workOut) as Fact;
  }

  /** Reads from one element. If that is damaged, it becomes a gap and the review goes on. */
  guarded<Item>(element: Element, read: () => Item[]): Item[] {
    try {
      return read();
    } catch (error) {
      const gap = { what: `${element.kind} ${element.qualifiedName}`, why: faultOf(error) };
      if (!this.gaps.some(({ what }) => what === gap.what)) this.gaps.push(gap);
      return [];
    }
  }
}
