// From what a caller says about a text to the environments in which it is checked.
import { UserError } from '../../../platform/errors.ts';
import { brief } from '../../../platform/text.ts';
import { type Environment, type Environments, NO_APP, type Schema, variablesOf } from '../../language/schema.ts';
import { guessLanguage } from '../../language/syntax/parse.ts';
import type { Language } from '../../language/syntax/tree.ts';
import { listOf, objectOf, PRIMITIVES, primitiveNamed, type Type, UNKNOWN } from '../../language/types.ts';
import { type Verdict, verdictOn } from '../../language/verdict.ts';
import type { App } from '../../model/app.ts';
import { isKind } from '../../model/elements.ts';
import { lookUp } from '../../model/lookup.ts';
import { PAGE_KINDS } from '../../model/pages/contents.ts';
import { sourcesOf } from '../../model/pages/walk.ts';
import { dataSetEnvironment } from './expressions.ts';
import { FlowScope } from './flow-scope.ts';
import { PageScope } from './page-expressions.ts';
import { schemaOf } from './schema.ts';
import { workflowEnvironment } from './workflow-expressions.ts';

export interface CheckRequest {
  text: string;
  language?: Language;
  /** A flow, page, workflow or data set; or `Module.Page.widget`. */
  element?: string;
  entity?: string;
  /** By name, with or without `$`: a type in words. */
  variables?: Record<string, string>;
  /** Holds only without an app. */
  mendixVersion?: string;
}

export function checkRequest(app: App | undefined, request: CheckRequest): Verdict {
  const { text, element, variables } = request;
  const schema = app ? schemaOf(app) : { ...NO_APP, version: newestIn(request.mendixVersion) };
  const isConstraint = Boolean(request.entity) && !text.includes('$currentObject/');
  const language = request.language ?? guessLanguage(text) ?? (isConstraint ? 'xpath' : 'expression');
  const entity = request.entity && (app ? lookUp(app, request.entity, 'entity').qualifiedName : request.entity);

  const given = new Map(
    Object.entries(variables ?? {}).map(([name, type]) => [name.replace(/^\$/, ''), typeNamed(app, type)]),
  );
  const isDeclared = given.size > 0;
  if (entity && language === 'expression' && !given.has('currentObject')) given.set('currentObject', objectOf(entity));
  const [first, ...others]: Environments =
    app && element ? environmentsIn(app, element) : [{ schema, variables: variablesOf(new Map(), isDeclared) }];
  const extended = (base: Environment): Environment => ({
    ...base,
    entity: entity || base.entity,
    variables: {
      get: (name: string): Type | undefined => given.get(name) ?? base.variables.get(name),
      names: (): string[] => [...given.keys(), ...base.variables.names()],
      complete: base.variables.complete,
    },
  });
  return verdictOn(text, language, [extended(first), ...others.map(extended)]);
}

/** A major version alone stands for its last release. */
function newestIn(version: string = ''): string {
  return /^\d+$/.test(version) ? `${version}.99` : version;
}

function environmentsIn(app: App, name: string): Environments {
  const schema = schemaOf(app);
  const [, documentName = '', widgetName] = name.trim().match(/^(\w+\.\w+)\.(\w+)$/) ?? [];
  const isWidget = app.named(documentName).some((each) => isKind(each, ...PAGE_KINDS));
  const element =
    (isWidget && app.named(documentName).find((each) => isKind(each, ...PAGE_KINDS))) || lookUp(app, name);
  if (isKind(element, 'microflow', 'nanoflow', 'rule')) {
    const side = element.kind === 'nanoflow' ? 'client' : 'server';
    return [{ schema, side, variables: new FlowScope(app, app.contentOf(element)).variablesAt() }];
  }
  if (isKind(element, ...PAGE_KINDS))
    return inPage(new PageScope(app, app.contentOf(element)), isWidget ? widgetName : undefined);
  if (isKind(element, 'workflow')) return [workflowEnvironment(app, app.contentOf(element))];
  if (isKind(element, 'data set')) return [dataSetEnvironment(app, app.contentOf(element))];
  if (isKind(element, 'entity'))
    return [{ schema, entity: element.qualifiedName, variables: variablesOf(new Map(), false) }];
  throw new UserError(
    `The ${element.kind} ${element.qualifiedName} has no variables. Name a flow, a page or a workflow.`,
  );
}

/** Without a widget, `$currentObject` may be the object of any data container. */
function inPage(scope: PageScope, widgetName: string | undefined): Environments {
  const { context } = scope;
  if (widgetName) {
    const placed = context.widgets.find(({ widget }) => widget.name === widgetName);
    if (!placed) throw new UserError(`The page has no widget "${brief(widgetName)}". Its description names them.`);
    return scope.environments(placed, context.typesOf('currentObject', placed.widget.id));
  }
  const supplied = context.widgets
    .flatMap(({ widget }) => sourcesOf(widget))
    .flatMap((source) => context.suppliedBy(source));
  return scope.environments(undefined, [...new Set([...supplied, ...context.typesOf('currentObject', '')])]);
}

const LIST = /^list(?: of |[ <(])(?=.)|^\[|\[\]$/i;
const LONGEST_TYPE = 300;

/** `String`, `Shop.Order`, `List of Shop.Order`, and the ways in which other languages write a list. */
function typeNamed(app: App | undefined, written: string): Type {
  const trimmed = written.trim().slice(0, LONGEST_TYPE);
  const isList = LIST.test(trimmed);
  const name = trimmed
    .replace(LIST, '')
    .replace(/^(enumeration|enum|object|entity)[ (<:]/i, '')
    .replace(/[\])>]$/, '')
    .trim();
  const primitive = primitiveNamed(name);
  if (primitive && !isList) return primitive;
  if (!primitive && (app || name.includes('.'))) return elementType(app, name, isList, /^enum/i.test(trimmed));
  const forms = [...PRIMITIVES, 'Module.Entity', 'Module.Enumeration', 'List of Module.Entity'];
  throw new UserError(`"${brief(written)}" is no type. Use one of: ${forms.join(', ')}.`);
}

function elementType(app: App | undefined, name: string, isList: boolean, isEnumeration: boolean): Type {
  const schema: Schema = app ? schemaOf(app) : NO_APP;
  if (schema.enumerations.has(name) || (isEnumeration && !app)) return { kind: 'enumeration', name };
  const entity = app && (schema.covers(name) || !name.includes('.')) ? lookUp(app, name, 'entity').qualifiedName : name;
  if (isList) return listOf(entity);
  // Without the app, a qualified name may be that of an entity or of an enumeration.
  return schema.entities.has(entity) ? objectOf(entity) : UNKNOWN;
}
