// Small apps, written by `bson` and SQLite in the form that Studio Pro stores.
import { createHash } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { serialize } from 'bson';
import { unitPath } from '../../src/app/mpr/unit.ts';
import { Database } from '../../src/platform/sqlite.ts';

type Fields = Record<string, unknown>;
export interface UnitSpec {
  id: string;
  container: string;
  containment: string;
  bytes: Uint8Array;
}

export const idOf = (name: string) => createHash('md5').update(name).digest();

let made = 0;

/** A model object. Lists get their marker; `id` is a name to point at with `idOf`. */
export function object(type: string, { id = `object ${made++}`, ...fields }: Fields = {}) {
  const marked = Object.entries(fields).map(([key, value]) => [key, Array.isArray(value) ? [3, ...value] : value]);
  return { $ID: idOf(String(id)), $Type: type, ...Object.fromEntries(marked) };
}

export const text = (value: string) =>
  object('Texts$Text', { Items: [object('Texts$Translation', { LanguageCode: 'en_US', Text: value })] });
export const objectType = (Entity: string) => object('DataTypes$ObjectType', { Entity });
export const parameter = (Name: string, entity: string) =>
  object('Microflows$MicroflowParameter', { Name, VariableType: objectType(entity) });
export const action = (id: string, type: string, fields: Fields = {}, activity: Fields = {}) =>
  object('Microflows$ActionActivity', { id, Action: object(`Microflows$${type}`, fields), ...activity });
export const callOf = (id: string, Microflow: string, activity: Fields = {}) =>
  action(id, 'MicroflowCallAction', { MicroflowCall: object('Microflows$MicroflowCall', { Microflow }) }, activity);
export const split = (id: string, Expression: string) =>
  object('Microflows$ExclusiveSplit', {
    id,
    SplitCondition: object('Microflows$ExpressionSplitCondition', { Expression }),
  });
export const collection = (Objects: unknown[]) => object('Microflows$MicroflowObjectCollection', { Objects });

/** An edge is `from to`, then a case or `error`. The flow has the nodes `start` and `end`. */
export function microflow(Name: string, nodes: unknown[], edges: string[] = [], fields: Fields = {}) {
  const Flows = edges.map((edge) => {
    const [from, to, Value] = edge.split(' ');
    return object('Microflows$SequenceFlow', {
      OriginPointer: idOf(from),
      DestinationPointer: idOf(to),
      IsErrorHandler: Value === 'error',
      CaseValues: Value && Value !== 'error' ? [object('Microflows$EnumerationCase', { Value })] : [],
    });
  });
  const events = [object('Microflows$StartEvent', { id: 'start' }), object('Microflows$EndEvent', { id: 'end' })];
  return object('Microflows$Microflow', {
    Name,
    ObjectCollection: collection([...events, ...nodes]),
    Flows,
    ...fields,
  });
}

/** An attribute is `Name`, or `Name:Module.Enumeration`. */
export function entity(Name: string, attributes: string[], fields: Fields = {}) {
  const Attributes = attributes.map((declared) => {
    const [Name, Enumeration] = declared.split(':');
    return object('DomainModels$Attribute', {
      Name,
      NewType: object(`DomainModels$${Enumeration ? 'Enumeration' : 'String'}AttributeType`, { Enumeration }),
    });
  });
  return object('DomainModels$EntityImpl', { id: Name, Name, Attributes, ...fields });
}

/** The units of an app whose one module is Shop. A document is an object or its bytes. */
export function shop(documents: (Fields | Uint8Array)[], domain: Fields = {}): UnitSpec[] {
  const unit = (id: string, container: string, containment: string, content: Fields | Uint8Array) => ({
    id,
    container,
    containment,
    bytes: content instanceof Uint8Array ? content : serialize(content),
  });
  return [
    unit('root', 'root', '', object('Projects$Project', { id: 'root' })),
    unit('Shop', 'root', 'Modules', object('Projects$ModuleImpl', { id: 'Shop', Name: 'Shop' })),
    unit('domain', 'Shop', 'DomainModel', object('DomainModels$DomainModel', { id: 'domain', ...domain })),
    ...documents.map((document, index) => unit(`document ${index}`, 'Shop', 'Documents', document)),
  ];
}

export function unitFile(folder: string, id: string) {
  const bytes = idOf(id);
  const groups = [
    bytes.subarray(0, 4).reverse(),
    bytes.subarray(4, 6).reverse(),
    bytes.subarray(6, 8).reverse(),
    bytes.subarray(8, 10),
    bytes.subarray(10),
  ];
  return join(folder, unitPath(groups.map((group) => group.toString('hex')).join('-')));
}

export function writeApp(
  folder: string,
  units: UnitSpec[],
  { format = 'v1', version = '10.24.0', name = 'App.mpr' } = {},
) {
  const path = join(folder, name);
  mkdirSync(folder, { recursive: true });
  rmSync(path, { force: true });
  const database = new Database(path);
  database.write(() => {
    database.exec(
      `CREATE TABLE _MetaData (_ProductVersion); CREATE TABLE Unit (UnitID, ContainerID, ContainmentName${format === 'v1' ? ', Contents' : ''})`,
    );
    database.run('INSERT INTO _MetaData VALUES (?)', version);
    for (const { id, container, containment, bytes } of units) {
      const row = [idOf(id), idOf(container), containment, ...(format === 'v1' ? [bytes] : [])];
      database.run(`INSERT INTO Unit VALUES (${row.map(() => '?')})`, ...row);
      if (format === 'v1') continue;
      mkdirSync(dirname(unitFile(folder, id)), { recursive: true });
      writeFileSync(unitFile(folder, id), bytes);
    }
  });
  database.close();
  return path;
}
