import { expressionsIn, KINDS_WITH_EXPRESSIONS } from '../../analysis/expressions/expressions.ts';
import type { PlacedExpression } from '../../analysis/expressions/placed.ts';
import { type Inventory, inventoryOf } from '../../analysis/inventory/inventory.ts';
import { folderBeside } from '../../analysis/inventory/libraries.ts';
import type { Links } from '../../analysis/references/usages.ts';
import type { App } from '../../model/app.ts';
import type { Element, ElementOf, UnreadPart } from '../../model/elements.ts';
import { FLOW_KINDS } from '../../model/flows/contents.ts';
import type { Flow, Step } from '../../model/flows/flow.ts';
import { widgetsOf } from '../../model/pages/walk.ts';
import type { Widget } from '../../model/pages/widgets.ts';
import type { SourceFile } from '../../mpr/app-files.ts';
import { faultOf } from '../../mpr/unit.ts';
import type { OpenApp } from '../../open-app.ts';
import { ThemeFiles } from '../theme/files.ts';

export interface PageWidget {
  element: Element;
  widget: Widget;
  /** Whether it is part of a native app, which no web client runs. */
  native: boolean;
}

export interface FlowStep {
  element: Element;
  flow: Flow;
  step: Step;
}

export type ElementExpression = PlacedExpression & { element: Element };

/** What the rules of one plan look at, each part gathered once. Excluded documents and disabled steps are left out. */
export class UpgradeContext {
  readonly app: App;
  readonly links: Links;
  readonly sources: SourceFile[];
  readonly inventory: Inventory;
  /** These two are absent for an app in an .mpk. */
  readonly folder: string | undefined;
  readonly theme: ThemeFiles | undefined;
  readonly widgets: PageWidget[];
  readonly steps: FlowStep[];
  readonly expressions: ElementExpression[];
  readonly #gaps = new Map<string, string>();
  readonly #computed = new Map<unknown, unknown>();

  constructor(open: OpenApp) {
    const app = open.model;
    this.app = app;
    this.links = open.links();
    this.sources = open.sources();
    this.inventory = inventoryOf(this.links, this.sources, open.file);
    for (const gap of this.inventory.incomplete) this.note(gap);
    this.folder = folderBeside(open.file);
    this.theme = this.folder === undefined ? undefined : new ThemeFiles(this.folder);
    this.widgets = this.fromEach(['page', 'snippet', 'layout'], (element) => {
      const page = app.contentOf(element);
      const native = page.native || (app.contentNamed(page.layout, 'layout')?.native ?? false);
      return widgetsOf(page).map(({ widget }) => ({ element, widget, native }));
    });
    this.steps = this.fromEach(FLOW_KINDS, (element) => {
      const flow = app.contentOf(element);
      return flow.steps.filter((step) => !isDisabled(step)).map((step) => ({ element, flow, step }));
    });
    const enabled = new Set(this.steps.map(({ step }) => step.id));
    this.expressions = this.fromEach(KINDS_WITH_EXPRESSIONS, (element) =>
      expressionsIn(app, element)
        .filter(({ partId }) => enabled.has(partId) || !FLOW_KINDS.some((kind) => kind === element.kind))
        .map((expression) => ({ ...expression, element })),
    );
  }

  /** What could not be read so far. */
  get gaps(): UnreadPart[] {
    return [...[...this.#gaps].map(([what, why]) => ({ what, why })), ...(this.theme?.gaps ?? [])];
  }

  note({ what, why }: UnreadPart): void {
    this.#gaps.set(what, why);
  }

  /** What `read` makes of each element of some kinds. One that is damaged becomes a gap. */
  fromEach<Kind extends string, Item>(kinds: readonly Kind[], read: (element: ElementOf<Kind>) => Item[]): Item[] {
    return this.app.ofKind(...kinds).flatMap((element) => {
      try {
        return element.excluded || element.module?.builtIn ? [] : read(element);
      } catch (error) {
        this.note({ what: `${element.kind} ${element.qualifiedName}`, why: faultOf(error) });
        return [];
      }
    });
  }

  /** A fact about the whole app, worked out on first use. */
  once<Fact>(compute: (context: UpgradeContext) => Fact): Fact {
    if (!this.#computed.has(compute)) this.#computed.set(compute, compute(this));
    return this.#computed.get(compute) as Fact;
  }

  hasModule(name: string): boolean {
    return this.app.modules.some((module) => module.name === name);
  }
}

function isDisabled(step: Step): boolean {
  return step.kind === 'activity' && step.disabled;
}
