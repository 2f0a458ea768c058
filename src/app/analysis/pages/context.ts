import type { App } from '../../model/app.ts';
import type { DataSource } from '../../model/pages/actions.ts';
import type { Page } from '../../model/pages/contents.ts';
import { type PlacedWidget, sourcesOf, widgetsOf } from '../../model/pages/walk.ts';
import { entityAt, expressionsOf, type Viewpoint } from './expressions.ts';

const BUILT_IN = new Map([
  ['currentUser', 'System.User'],
  ['currentSession', 'System.Session'],
]);

/**
 * The entities, enumerations or primitives that the variables of one page hold. An answer is a list, since a widget can
 * have several sources. An empty list means that the type is not known.
 */
export class PageContext {
  readonly page: Page;
  readonly widgets: readonly PlacedWidget[];
  readonly #app: App;
  readonly #byId: Map<string, PlacedWidget>;
  readonly #named = new Map<string, string[]>();

  constructor(app: App, page: Page) {
    this.#app = app;
    this.page = page;
    this.widgets = widgetsOf(page);
    this.#byId = new Map(this.widgets.map((placed) => [placed.widget.id, placed]));
  }

  widgetAt(id: string): PlacedWidget | undefined {
    return this.#byId.get(id);
  }

  /**
   * The types of a variable, named without its `$`, as seen from a widget. Without a viewpoint, `$currentObject` is all that
   * it can be anywhere in that widget. An id of no widget stands for the page itself.
   */
  typesOf(variable: string, widgetId: string, viewpoint?: Viewpoint): string[] {
    if (variable !== 'currentObject') return this.#typesNamed(variable);
    const placed = this.#byId.get(widgetId);
    const { sources, around } = viewpoint ?? { sources: placed ? sourcesOf(placed.widget) : [], around: true };
    const own = sources.flatMap((source) => this.suppliedBy(source));
    return [...new Set(around ? [...own, ...this.#objectAround(placed)] : own)];
  }

  /** The entities that an XPath of a widget constrains. Without its text, those of all the widget's XPaths. */
  constrainedBy(widgetId: string, text?: string): string[] {
    const widget = this.#byId.get(widgetId)?.widget;
    const xpaths = widget ? expressionsOf(widget).filter(({ entity }) => entity) : [];
    const meant = xpaths.filter((xpath) => xpath.text === text);
    return [...new Set((meant.length > 0 ? meant : xpaths).flatMap(({ entity }) => entity ?? []))];
  }

  /** The entity of the objects that a source gives. */
  suppliedBy(source: DataSource): string[] {
    if (source.kind === 'selection') return this.#typesNamed(source.name);
    if (source.kind === 'microflow' || source.kind === 'nanoflow') {
      const returned = this.#app.contentNamed(source.call.target, source.kind)?.returnType?.name;
      return returned ? [returned] : [];
    }
    if (source.kind !== 'database' && source.kind !== 'context') return [];
    return source.entity ? [entityAt(source.entity)] : this.#typesNamed(source.variable);
  }

  /** A parameter or variable of the page, else the object or selection of the widget of that name. */
  #typesNamed(name: string): string[] {
    const builtIn = BUILT_IN.get(name);
    if (builtIn) return [builtIn];
    let types = this.#named.get(name);
    if (types) return types;
    // Set first, so that widgets which listen to each other have no type.
    this.#named.set(name, []);
    const declared = [...this.page.parameters, ...this.page.variables].find((each) => each.name === name);
    if (declared) {
      types = declared.type ? [declared.type.name] : [];
    } else {
      const namesakes = this.widgets.filter(({ widget }) => name !== '' && widget.name === name);
      const sources = namesakes.flatMap(({ widget }) => sourcesOf(widget));
      types = [...new Set(sources.flatMap((source) => this.suppliedBy(source)))];
    }
    this.#named.set(name, types);
    return types;
  }

  #objectAround(start: PlacedWidget | undefined): string[] {
    for (let placed = start; placed?.parent; placed = placed.parent) {
      const outer = placed.parent.widget;
      const source = placed.linkedSource ?? outer.source;
      if (source) return this.suppliedBy(source);
      if (outer.entity && outer.slots) return [entityAt(outer.entity)];
    }
    return this.page.parameters.flatMap(({ type }) => type?.name ?? []);
  }
}
