// Short ways to write the parts of an app that the rules look at.
import { serialize } from 'bson';
import { AppLibrary } from '../../../src/app/library.ts';
import { type ReviewOptions, reviewApp } from '../../../src/app/rules/review/review.ts';
import { tempFolder } from '../../support/folders.ts';
import { action, collection, entity, microflow, object, shop, text, type UnitSpec, writeApp } from '../build-app.ts';

export type Fields = Record<string, unknown>;
type Node = ReturnType<typeof object>;

export interface Spec {
  documents?: (Fields | Uint8Array)[];
  /** Shop.Order and the non-persistable Shop.Draft, unless given. */
  entities?: Fields[];
  associations?: Fields[];
  security?: Fields;
  /** Tabs of the app's settings. */
  settings?: Fields[];
  navigation?: Fields;
  languages?: string[];
  /** The documents of a second module, Other. */
  other?: Fields[];
  otherEntities?: Fields[];
  otherName?: string;
  otherFromMarketplace?: boolean;
  files?: Record<string, string>;
}

export const order = (fields: Fields = {}) => entity('Order', ['Code', 'Note'], fields);
export const draft = entity('Draft', ['Code'], {
  MaybeGeneralization: object('DomainModels$NoGeneralization', { Persistable: false }),
});
export const userRole = (Name: string, fields: Fields = {}) =>
  object('Security$UserRole', { Name, ModuleRoles: [`Shop.${Name}`], ...fields });

export function writeShop(
  { documents = [], entities = [order(), draft], associations = [], languages = ['en_US'], ...spec }: Spec,
  folder = tempFolder(spec.files),
) {
  const unit = (id: string, container: string, containment: string, content: Fields): UnitSpec => ({
    id,
    container,
    containment,
    bytes: serialize(content),
  });
  const security = {
    SecurityLevel: 'CheckEverything',
    AdminUserName: 'Root',
    UserRoles: [userRole('Clerk'), userRole('Guest')],
    ...spec.security,
  };
  const Languages = languages.map((Code) => object('Texts$Language', { Code }));
  const ModuleRoles = ['Clerk', 'Guest'].map((Name) => object('Security$ModuleRole', { Name }));
  writeApp(folder, [
    ...shop(documents, { Entities: entities, Associations: associations }),
    unit('roles', 'Shop', 'ModuleSecurity', object('Security$ModuleSecurity', { ModuleRoles })),
    unit('security', 'root', 'ProjectDocuments', object('Security$ProjectSecurity', security)),
    unit(
      'settings',
      'root',
      'ProjectDocuments',
      object('Settings$ProjectSettings', {
        Settings: [object('Settings$LanguageSettings', { Languages }), ...(spec.settings ?? [])],
      }),
    ),
    unit(
      'Other',
      'root',
      'Modules',
      object('Projects$ModuleImpl', {
        Name: spec.otherName ?? 'Other',
        FromAppStore: spec.otherFromMarketplace ?? false,
      }),
    ),
    ...(spec.navigation
      ? [unit('navigation', 'root', 'ProjectDocuments', object('Navigation$NavigationDocument', spec.navigation))]
      : []),
    unit(
      'other domain',
      'Other',
      'DomainModel',
      object('DomainModels$DomainModel', { Entities: spec.otherEntities ?? [] }),
    ),
    ...(spec.other ?? []).map((document, index) => unit(`other ${index}`, 'Other', 'Documents', document)),
  ]);
  return folder;
}

export const review = (spec: Spec, options?: ReviewOptions) =>
  reviewApp(new AppLibrary().open(writeShop(spec)), options);

let steps = 0;
const innerEdges = new WeakMap<Node, string[]>();
const ids = new WeakMap<Node, string>();

export function step(type: string, fields: Fields = {}, activity: Fields = {}) {
  const id = `step ${steps++}`.replace(' ', '-');
  const node = type.includes('$') ? object(type, { id, ...fields }) : action(id, type, fields, activity);
  ids.set(node, id);
  return node;
}

export const idOfStep = (node: Node) => ids.get(node) ?? '';
const chain = (names: string[], nodes: Node[]) => [
  ...names.slice(1).map((name, index) => `${names[index]} ${name}`),
  ...nodes.flatMap((node) => innerEdges.get(node) ?? []),
];

export function loop(body: Node[], list = 'Orders') {
  const LoopSource = list
    ? object('Microflows$IterableList', { ListVariableName: list, VariableName: 'Each' })
    : object('Microflows$WhileLoopCondition', { WhileExpression: '$More' });
  const node = step('Microflows$LoopedActivity', { LoopSource, ObjectCollection: collection(body) });
  innerEdges.set(node, chain(body.map(idOfStep), body));
  return node;
}

/** A microflow whose steps run one after the other. `aside` and `edges` add to that line. */
export function flow(
  Name: string,
  nodes: Node[],
  { aside = [], edges = [], ...fields }: Fields & { aside?: Node[]; edges?: string[] } = {},
) {
  return microflow(
    Name,
    [...nodes, ...aside],
    [...chain(['start', ...nodes.map(idOfStep), 'end'], nodes), ...edges],
    fields,
  );
}

/** A valid microflow whose steps run for each `$Each` of its parameter `$Orders`. It also has an order, `$Other`. */
export function overOrders(Name: string, body: Node[]) {
  const parameterOf = (name: string, kind: string) =>
    object('Microflows$MicroflowParameter', {
      Name: name,
      VariableType: object(`DataTypes$${kind}Type`, { Entity: 'Shop.Order' }),
    });
  return flow(Name, [loop(body)], { aside: [parameterOf('Orders', 'List'), parameterOf('Other', 'Object')] });
}

export const nanoflow = (Name: string, nodes: Node[]) => ({ ...flow(Name, nodes), $Type: 'Microflows$Nanoflow' });
/** An app whose first document is the microflow Shop.ACT_Run. */
export const running = (nodes: Node[], ...documents: Fields[]): Spec => ({
  documents: [flow('ACT_Run', nodes), ...documents],
});

export function retrieve(name: string, { xpath = '', first = false, Entity = 'Shop.Order' } = {}) {
  const Range = object('Microflows$ConstantRange', { SingleObject: first });
  return step('RetrieveAction', {
    ResultVariableName: name,
    RetrieveSource: object('Microflows$DatabaseRetrieveSource', { Entity, XpathConstraint: xpath, Range }),
  });
}

const setNote = () => [object('Microflows$ChangeActionItem', { Attribute: 'Shop.Order.Note', Value: "'x'" })];
export const create = (name: string, fields: Fields = {}) =>
  step('CreateChangeAction', { Entity: 'Shop.Order', VariableName: name, Commit: 'No', ...fields });
export const change = (name: string, Commit = 'No') =>
  step('ChangeAction', { ChangeVariableName: name, Commit, Items: setNote() });
export const commit = (name: string, fields: Fields = {}, activity: Fields = {}) =>
  step('CommitAction', { CommitVariableName: name, ...fields }, activity);
export const remove = (name: string) => step('DeleteAction', { DeleteVariableName: name });
export const count = (name: string) =>
  step('AggregateAction', { AggregateVariableName: name, AggregateFunction: 'Count', VariableName: `N${steps}` });
export const listOperation = (type: string, ListName: string) =>
  step('ListOperationsAction', {
    ResultVariableName: 'Picked',
    NewOperation: object(`Microflows$${type}`, { ListName, Attribute: 'Shop.Order.Code' }),
  });
export const declare = (InitialValue: string) =>
  step('CreateVariableAction', { VariableName: `V${steps}`, InitialValue });
export const decide = (Expression: string) =>
  step('Microflows$ExclusiveSplit', { SplitCondition: object('Microflows$ExpressionSplitCondition', { Expression }) });

export function call(
  Microflow: string,
  { argument = '', queued = false, ...fields }: Fields = {},
  activity: Fields = {},
) {
  const ParameterMappings = [object('Microflows$MicroflowCallParameterMapping', { Argument: argument })];
  const QueueSettings = queued ? object('Queues$QueueSettings') : null;
  return step(
    'MicroflowCallAction',
    { MicroflowCall: object('Microflows$MicroflowCall', { Microflow, ParameterMappings, QueueSettings }), ...fields },
    activity,
  );
}

export function rest({ authorization = '', ...fields }: Fields = {}) {
  const HttpHeaderEntries = [object('Microflows$HttpHeaderEntry', { Key: 'Authorization', Value: authorization })];
  const HttpConfiguration = object('Microflows$HttpConfiguration', {
    HttpMethod: 'Get',
    CustomLocation: '$Url',
    HttpHeaderEntries,
  });
  return step('RestCallAction', {
    HttpConfiguration,
    UseRequestTimeOut: true,
    ErrorHandlingType: 'Rollback',
    ...fields,
  });
}

export function accessRule(role: string, AccessRights: string, fields: Fields = {}) {
  const MemberAccesses = [object('DomainModels$MemberAccess', { Attribute: 'Shop.Order.Code', AccessRights })];
  return object('DomainModels$AccessRule', { AllowedModuleRoles: [`Shop.${role}`], MemberAccesses, ...fields });
}

export const constant = (Name: string, fields: Fields = {}) =>
  object('Constants$Constant', { Name, Type: object('DataTypes$StringType'), ...fields });
export const page = (Name: string, Widgets: Fields[], fields: Fields = {}) =>
  object('Forms$Page', { Name, Title: text(''), Widgets, ...fields });
export const textBox = (Attribute: string, fields: Fields = {}) =>
  object('Forms$TextBox', { Name: 'box', AttributeRef: object('DomainModels$AttributeRef', { Attribute }), ...fields });

/** By rule: apps that break it, each after a part of every finding's text, and near misses that do not. */
export type Cases = Record<string, { breaks: [string | string[], Spec][]; spares: Record<string, Spec> }>;
