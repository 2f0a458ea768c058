import { type Environment, variablesOf } from '../../language/schema.ts';
import type { Language } from '../../language/syntax/tree.ts';
import { INTEGER, type Type } from '../../language/types.ts';
import type { App } from '../../model/app.ts';
import { type Element, isKind } from '../../model/elements.ts';
import type { DataSet } from '../../model/services/data.ts';
import { flowExpressions } from './flow-expressions.ts';
import { menuExpressions, pageExpressions } from './page-expressions.ts';
import type { PlacedExpression } from './placed.ts';
import { schemaOf, typeFor } from './schema.ts';
import { workflowExpressions } from './workflow-expressions.ts';

/** Page templates and building blocks are left out: they are samples, which Studio Pro does not check either. */
export const KINDS_WITH_EXPRESSIONS = [
  'microflow',
  'nanoflow',
  'rule',
  'page',
  'snippet',
  'layout',
  'workflow',
  'entity',
  'view source',
  'data set',
  'navigation',
  'menu',
  'queue',
] as const;

/** Every expression, XPath and OQL text of an element. Throws `CorruptUnit` if it is damaged. */
export function expressionsIn(app: App, element: Element): PlacedExpression[] {
  if (isKind(element, 'microflow', 'rule')) return flowExpressions(app, app.contentOf(element), 'server');
  if (isKind(element, 'nanoflow')) return flowExpressions(app, app.contentOf(element), 'client');
  if (isKind(element, 'page', 'snippet', 'layout')) return pageExpressions(app, app.contentOf(element));
  if (isKind(element, 'workflow')) return workflowExpressions(app, app.contentOf(element));

  const placed = (
    text: string,
    language: Language,
    purpose: string,
    more: Partial<Environment> = {},
    partId: string = '',
  ): PlacedExpression[] => {
    const environment: Environment = {
      schema: schemaOf(app),
      side: 'server',
      variables: variablesOf(new Map(), true),
      ...more,
    };
    return text.trim() ? [{ text, language, purpose, partId, environments: [environment] }] : [];
  };
  if (isKind(element, 'entity')) {
    const { accessRules, source, qualifiedName: entity } = element;
    const rules = accessRules.flatMap(({ id, xpath, roles }) =>
      placed(xpath, 'xpath', `access rule for ${roles.join(', ')}`, { entity }, id),
    );
    return [...rules, ...placed(source?.kind === 'view' ? source.oql : '', 'oql', 'query')];
  }
  if (isKind(element, 'view source')) return placed(app.contentOf(element).oql, 'oql', 'query');
  if (isKind(element, 'data set')) {
    const dataSet = app.contentOf(element);
    return placed(
      dataSet.source?.kind === 'oql' ? dataSet.source.oql : '',
      'oql',
      'query',
      dataSetEnvironment(app, dataSet),
    );
  }
  if (isKind(element, 'navigation')) {
    return app
      .contentOf(element)
      .profiles.flatMap(({ offlineEntities, menu, bottomBar }) => [
        ...offlineEntities.flatMap(({ entity, xpath }) =>
          placed(xpath, 'xpath', `synchronization of ${entity}`, { entity }),
        ),
        ...menuExpressions(app, [...menu, ...bottomBar]),
      ]);
  }
  if (isKind(element, 'menu')) return menuExpressions(app, app.contentOf(element).items);
  if (isKind(element, 'queue'))
    return placed(app.contentOf(element).threads, 'expression', 'threads', { expected: INTEGER });
  return [];
}

export function dataSetEnvironment(app: App, { parameters }: DataSet): Environment {
  const types = new Map<string, Type>(parameters.map(({ name, type }) => [name, typeFor(app, type)]));
  return { schema: schemaOf(app), side: 'server', variables: variablesOf(types, true) };
}
