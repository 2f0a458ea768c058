import { BSON } from '../../mpr/cursor.ts';
import { parseUnit, type Unit } from '../../mpr/unit.ts';
import { ASSOCIATIONS, ENUMERATIONS, PERSISTABLE_ENTITIES, TRANSIENT_ENTITIES } from './module.ts';

export const SYSTEM_ID = 'System';

type Value = string | boolean | Buffer | Value[] | { [field: string]: Value };

let units: Unit[] | undefined;

/** The System module as ordinary units, so that nothing past the reader treats it apart. */
export function systemUnits(_mendixVersion: string): Unit[] {
  const unit = (id: string, containment: string, content: Record<string, Value>): Unit => ({
    id,
    containerId: SYSTEM_ID,
    containment,
    ...parseUnit(Buffer.from(encode(content), 'latin1')),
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

/** BSON with one character for each byte, which is all that ASCII names need. */
function encode(document: Value[] | Record<string, Value>): string {
  const fields = Object.entries(document).map(([key, value]) => {
    const field = (kind: number, bytes: string): string => `${String.fromCharCode(kind)}${key}\0${bytes}`;
    if (typeof value === 'string') return field(BSON.string, `${int32(value.length + 1)}${value}\0`);
    if (typeof value === 'boolean') return field(BSON.boolean, value ? '\x01' : '\0');
    if (Buffer.isBuffer(value)) return field(BSON.binary, `${int32(value.length)}\0${value}`);
    return field(Array.isArray(value) ? BSON.array : BSON.document, encode(value));
  });
  const body = fields.join('');
  return `${int32(body.length + 5)}${body}\0`;
}

function int32(value: number): string {
  return String.fromCharCode(value & 255, (value >> 8) & 255, (value >> 16) & 255, value >> 24);
}
