import { type Environment, type Environments, type Variables, variablesOf } from '../../language/schema.ts';
import { primitiveNamed, type Type, UNKNOWN } from '../../language/types.ts';
import type { App } from '../../model/app.ts';
import type { Page } from '../../model/pages/contents.ts';
import type { MenuItem } from '../../model/pages/navigation.ts';
import { closestWidget, type PlacedWidget, sourcesOf } from '../../model/pages/walk.ts';
import type { Widget } from '../../model/pages/widgets.ts';
import { PageContext } from '../pages/context.ts';
import { entityAt, expressionsOf, inAction, type WidgetExpression } from '../pages/expressions.ts';
import { type PlacedExpression, parametersOf } from './placed.ts';
import { schemaOf, typeFor } from './schema.ts';

/** The variables of a page: its parameters, its own variables, its data widgets by name, and `$currentObject`. */
export class PageScope {
  readonly context: PageContext;
  readonly #app: App;
  readonly #names: Set<string>;
  /** The names of the widgets in which rows can be selected. */
  readonly #selecting: Set<string>;

  constructor(app: App, page: Page) {
    this.#app = app;
    this.context = new PageContext(app, page);
    const dataWidgets = this.context.widgets
      .map(({ widget }) => widget)
      .filter((widget) => sourcesOf(widget).length > 0);
    this.#selecting = new Set(dataWidgets.filter(({ kind }) => kind !== 'data view').map(({ name }) => name));
    this.#names = new Set(
      [...page.parameters, ...page.variables, ...dataWidgets].map(({ name }) => name).filter(Boolean),
    );
  }

  /**
   * One environment for each entity that `$currentObject` may be of. In a last one, the name of a data widget stands
   * for a list, as it does where many rows can be selected.
   */
  environments(at: PlacedWidget | undefined, currentObjects: string[], more: Partial<Environment> = {}): Environments {
    const around = (entity: string | undefined, selectsMany: boolean = false): Environment => ({
      schema: schemaOf(this.#app),
      side: 'client',
      variables: this.#variables(at, entity, selectsMany),
      ...more,
    });
    const [first, ...others] = currentObjects;
    return [around(first), ...others.map((entity) => around(entity)), around(first, true)];
  }

  #variables(at: PlacedWidget | undefined, currentObject: string | undefined, selectsMany: boolean): Variables {
    const typeOf = (name: string | undefined, isList: boolean = false): Type =>
      typeFor(this.#app, name ? { name, isList } : undefined);
    const get = (name: string): Type | undefined => {
      if (name === 'currentObject') return typeOf(currentObject);
      if (!this.#names.has(name)) return name === 'value' ? inputType(this.#app, at?.widget) : undefined;
      // Inside a template of a list view, its object is of the template's specialization.
      const template = closestWidget(at, (widget) => Boolean(widget.entity) && this.#ownerOf(widget)?.name === name);
      if (template?.slots) return typeOf(entityAt(template.entity));
      const [only, other] = this.context.typesOf(name, '');
      return other ? UNKNOWN : typeOf(only, selectsMany && this.#selecting.has(name));
    };
    return { get, names: (): string[] => [...new Set(['currentObject', ...this.#names])], complete: true };
  }

  #ownerOf({ id }: Widget): Widget | undefined {
    return this.context.widgetAt(id)?.parent?.widget;
  }
}

export function pageExpressions(app: App, page: Page): PlacedExpression[] {
  const scope = new PageScope(app, page);
  return scope.context.widgets.flatMap((placed) =>
    expressionsOf(placed.widget).map((expression): PlacedExpression => {
      const { widget } = placed;
      const { text, language, purpose, entity, viewpoint } = expression;
      const currentObjects = scope.context.typesOf('currentObject', widget.id, viewpoint);
      const more = language === 'xpath' ? { entity: entity || undefined } : { expected: expectedType(app, expression) };
      const environments = scope.environments(placed, currentObjects, more);
      if (isGivenByItsWidget(widget, expression)) {
        for (const environment of environments) environment.variables.complete = false;
      }
      return { text, language, environments, partId: widget.id, purpose };
    }),
  );
}

export function menuExpressions(app: App, items: MenuItem[]): PlacedExpression[] {
  return items.flatMap(({ id, action, items: inner }) => {
    const own = inAction(action).map(({ text, language, purpose, ...found }): PlacedExpression => {
      const variables = variablesOf(new Map(), true);
      const environment: Environment = {
        schema: schemaOf(app),
        side: 'client',
        variables,
        expected: expectedType(app, found),
      };
      return { text, language, purpose, partId: id, environments: [environment] };
    });
    return [...own, ...menuExpressions(app, inner)];
  });
}

/** The result of a called flow, and the values that a pluggable widget hands to its action, have names of their own. */
function isGivenByItsWidget(widget: Widget, { purpose, argumentOf }: WidgetExpression): boolean {
  return purpose === 'return value' || Boolean(argumentOf && widget.custom);
}

/** `$value`, in the validation of an input widget. */
function inputType(app: App, widget: Widget | undefined): Type | undefined {
  if (!widget?.validation) return undefined;
  const attribute = app.find(widget.attribute?.split('/').at(-1) ?? '', 'attribute');
  return typeFor(app, attribute && { name: attribute.enumeration ?? attribute.type, isList: false });
}

function expectedType(app: App, { expects, argumentOf }: Pick<WidgetExpression, 'expects' | 'argumentOf'>): Type {
  if (!argumentOf) return primitiveNamed(expects ?? '') ?? UNKNOWN;
  const parameter = parametersOf(app, argumentOf.target)?.find(({ name }) => name === argumentOf.parameter);
  return typeFor(app, parameter?.type);
}
