import type { Schema, SchemaAssociation, SchemaEntity } from '../../language/schema.ts';
import { DATE_TIME, listOf, objectOf, primitiveNamed, type Type, UNKNOWN } from '../../language/types.ts';
import type { App } from '../../model/app.ts';
import type { Association, Entity } from '../../model/domain.ts';
import type { DataType } from '../../model/values.ts';

const SYSTEM_DATES = ['createdDate', 'changedDate'];
const SYSTEM_USERS = ['owner', 'changedBy'];

/** No app stores the System module. Of these parts of it every member is known; the rest changes between releases. */
const SETTLED_IN_SYSTEM =
  /^System\.(User|UserRole|FileDocument|Image|Language|TimeZone|Error|SoapFault|Http(Message|Request|Response|Header)|DeviceType\.\w+)$/;

const schemas = new WeakMap<App, Schema>();

/** What the language's checkers need of an app. */
export function schemaOf(app: App): Schema {
  const schema = schemas.get(app) ?? buildSchema(app);
  schemas.set(app, schema);
  return schema;
}

/** A declared type. One that names a missing element, or a type parameter, is unknown. */
export function typeFor(app: App, declared: DataType | undefined): Type {
  if (!declared) return UNKNOWN;
  const { name, isList } = declared;
  if (app.domain.entities.has(name)) return isList ? listOf(name) : objectOf(name);
  if (isList) return UNKNOWN;
  return app.find(name, 'enumeration') ? { kind: 'enumeration', name } : (primitiveNamed(name) ?? UNKNOWN);
}

function buildSchema(app: App): Schema {
  const { entities, associations } = app.domain;
  const enumerations = app.ofKind('enumeration').filter((each) => !app.isShadowed(each));
  const constantType = (name: string): Type => typeFor(app, app.contentNamed(name, 'constant')?.type);
  return {
    version: app.stored.mendixVersion.split(/[.-]/).slice(0, 3).join('.'),
    entities: new Map([...entities].map(([name, entity]) => [name, entityFor(app, entity)])),
    associations: new Map([...associations].map(([name, association]) => [name, associationFor(association)])),
    enumerations: new Map(enumerations.map((each) => [each.qualifiedName, app.partsOf(each).map(({ name }) => name)])),
    constants: new Map(app.ofKind('constant').map(({ qualifiedName }) => [qualifiedName, constantType(qualifiedName)])),
    userRoles: app.security && app.ofKind('user role').map(({ name }) => name),
    covers: coverageOf(app),
  };
}

function entityFor(app: App, entity: Entity): SchemaEntity {
  const stores = (member: string): boolean => entity.module?.builtIn === true || entity.systemMembers.includes(member);
  const attributes = new Map(SYSTEM_DATES.filter(stores).map((name) => [name, DATE_TIME]));
  for (const { name, type, enumeration } of entity.attributes) {
    attributes.set(name, typeFor(app, { name: enumeration ?? type, isList: false }));
  }
  return {
    generalization: entity.generalization,
    attributes,
    userAssociations: SYSTEM_USERS.filter(stores).map((name) => `System.${name}`),
    isQueryable: entity.source !== undefined || app.domain.isPersistable(entity.qualifiedName) !== false,
  };
}

function associationFor({ qualifiedName, from, to, type, ownership }: Association): SchemaAssociation {
  const isSet = type === 'ReferenceSet';
  return { name: qualifiedName, from, to, manyAtTo: isSet, manyAtFrom: isSet || ownership !== 'Both' };
}

/** Whether the model would show a name if the app had it. */
function coverageOf(app: App): (name: string) => boolean {
  // The entities of an app service go by its name, as if that were a module.
  const hidden = new Set([
    ...app.stored.protectedModules,
    ...app.ofKind('consumed app service').map(({ name }) => name),
  ]);
  const damaged = app.gaps
    .filter(({ what }) => what.includes(' unit '))
    .map(({ what }) => what.match(/ in ([^/]+)/)?.[1]);
  const isDamagedAnywhere = damaged.some((module) => module === undefined || module.startsWith('UnreadableModule'));
  const isWholeApp = app.projectDocuments.length > 0;
  return (name: string): boolean => {
    const [module = '', element] = name.split('.');
    if (module === 'System') return SETTLED_IN_SYSTEM.test(name);
    if (app.domain.entities.has(name) || app.find(`${module}.${element}`, 'enumeration')) return true;
    if (hidden.has(module) || isDamagedAnywhere || damaged.includes(module)) return false;
    return isWholeApp || app.find(module, 'module') !== undefined;
  };
}
