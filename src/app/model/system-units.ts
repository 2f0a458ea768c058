import { BSON } from '../mpr/cursor.ts';
import { parseUnit, type Unit } from '../mpr/unit.ts';
import { ASSOCIATIONS, ENUMERATIONS, PERSISTABLE_ENTITIES, TRANSIENT_ENTITIES } from './system-module.ts';

export const SYSTEM_ID = 'System';

type Value = string | boolean | Buffer | Value[] | { [field: string]: Value };

let units: Unit[] | undefined;

/** The System module as ordinary units, so that nothing past the reader treats it apart. */
export function systemUnits(): Unit[] {
  const unit = (id: string, containment: string, content: Record<string, Value>): Unit => ({
    id,
    containerId: SYSTEM_ID,
    containment,
    ...parseUnit(encode(content)),
  });
  const named = (names: string): Value[] => names.split(' ').map((Name) => ({ Name }));
  const text = { Type: { $Type: 'CodeActions$StringType' } };
  units ??= [
    unit(SYSTEM_ID, 'Modules', { $Type: 'Projects$ModuleImpl', Name: 'System' }),
    unit('System domain', 'DomainModel', {
      $Type: 'DomainModels$DomainModel',
      Entities: [...entities(PERSISTABLE_ENTITIES, true), ...entities(TRANSIENT_ENTITIES, false)],
      CrossAssociations: ASSOCIATIONS.map(association),
    }),
    unit('System roles', 'ModuleSecurity', {
      $Type: 'Security$ModuleSecurity',
      ModuleRoles: named('Administrator User'),
    }),
    unit('System.ShowHomePage', 'Documents', { $Type: 'Microflows$Microflow', Name: 'ShowHomePage' }),
    unit('System.VerifyPassword', 'Documents', {
      $Type: 'JavaActions$JavaAction',
      Name: 'VerifyPassword',
      Parameters: ['userName', 'password'].map((Name) => ({ Name, ParameterType: text })),
      JavaReturnType: { $Type: 'CodeActions$BooleanType' },
    }),
    ...Object.entries(ENUMERATIONS).map(([Name, values]) =>
      unit(`System.${Name}`, 'Documents', { $Type: 'Enumerations$Enumeration', Name, Values: named(values) }),
    ),
  ];
  return units;
}

function entities(declared: Record<string, string>, Persistable: boolean): Value[] {
  return Object.entries(declared).map(([heading, attributes]) => {
    const [Name = '', parent] = heading.split(' < ');
    return {
      $ID: Buffer.from(Name),
      Name,
      MaybeGeneralization: { Persistable, Generalization: parent ? `System.${parent}` : '' },
      Attributes: attributes.split(' ').filter(Boolean).map(attribute),
    };
  });
}

function attribute(declared: string): Value {
  const [Name = '', type = 'String'] = declared.split(':');
  if (!(type in ENUMERATIONS)) return { Name, NewType: { $Type: `DomainModels$${type}AttributeType` } };
  return { Name, NewType: { $Type: 'DomainModels$EnumerationAttributeType', Enumeration: `System.${type}` } };
}

function association(declared: string): Value {
  const [from = '', Name = '', to, many] = declared.split(' ');
  return { Name, ParentPointer: Buffer.from(from), Child: `System.${to}`, Type: many ? 'ReferenceSet' : 'Reference' };
}

function encode(document: Value[] | Record<string, Value>): Buffer {
  const fields = Object.entries(document).flatMap(([key, value]) => {
    const [kind, bytes] = encodeValue(value);
    return [Buffer.from(`${String.fromCharCode(kind)}${key}\0`), bytes];
  });
  return sized(Buffer.concat([...fields, Buffer.of(0)]), 4);
}

function encodeValue(value: Value): [number, Buffer] {
  if (typeof value === 'string') return [BSON.string, sized(Buffer.from(`${value}\0`), 0)];
  if (typeof value === 'boolean') return [BSON.boolean, Buffer.of(Number(value))];
  if (Buffer.isBuffer(value)) return [BSON.binary, sized(Buffer.concat([Buffer.of(0), value]), -1)];
  return [Array.isArray(value) ? BSON.array : BSON.document, encode(value)];
}

function sized(body: Buffer, extra: number): Buffer {
  const bytes = Buffer.allocUnsafe(4 + body.length);
  bytes.writeInt32LE(body.length + extra);
  body.copy(bytes, 4);
  return bytes;
}
