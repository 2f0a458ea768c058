import { BSON } from '../../mpr/cursor.ts';
import { parseUnit, type Unit } from '../../mpr/unit.ts';
import { ASSOCIATIONS, ENUMERATIONS, PERSISTABLE_ENTITIES, TRANSIENT_ENTITIES } from './module.ts';
import { existingIn, releaseOf, rowsIn } from './version.ts';

export const SYSTEM_ID = 'System';

type Value = string | boolean | Buffer | Value[] | { [field: string]: Value };

const unitsByRelease = new Map<number, Unit[]>();

/** The System module of a version of Mendix as ordinary units, so that nothing past the reader treats it apart. */
export function systemUnits(mendixVersion: string): Unit[] {
  const release = releaseOf(mendixVersion);
  const units = unitsByRelease.get(release) ?? buildUnits(release);
  unitsByRelease.set(release, units);
  return units;
}

function buildUnits(release: number): Unit[] {
  const unit = (id: string, containment: string, content: Record<string, Value>): Unit => ({
    id,
    containerId: SYSTEM_ID,
    containment,
    ...parseUnit(Buffer.from(encode(content), 'latin1')),
  });
  const named = (names: string[]): Value[] => names.map((Name) => ({ Name }));
  const text = { Type: { $Type: 'CodeActions$StringType' } };
  return [
    unit(SYSTEM_ID, 'Modules', { $Type: 'Projects$ModuleImpl', Name: 'System' }),
    unit('System domain', 'DomainModel', domainModel(release)),
    unit('System roles', 'ModuleSecurity', {
      $Type: 'Security$ModuleSecurity',
      ModuleRoles: named(['Administrator', 'User']),
    }),
    unit('System.ShowHomePage', 'Documents', { $Type: 'Microflows$Microflow', Name: 'ShowHomePage' }),
    unit('System.VerifyPassword', 'Documents', {
      $Type: 'JavaActions$JavaAction',
      Name: 'VerifyPassword',
      Parameters: ['userName', 'password'].map((Name) => ({ Name, ParameterType: text })),
      JavaReturnType: { $Type: 'CodeActions$BooleanType' },
    }),
    ...rowsIn(release, ENUMERATIONS).map(([Name, values]) =>
      unit(`System.${Name}`, 'Documents', { $Type: 'Enumerations$Enumeration', Name, Values: named(values) }),
    ),
  ];
}

function domainModel(release: number): Record<string, Value> {
  const entities = [
    ...rowsIn(release, PERSISTABLE_ENTITIES).map(([heading, members]) => entity(heading, members, true)),
    ...rowsIn(release, TRANSIENT_ENTITIES).map(([heading, members]) => entity(heading, members, false)),
  ];
  const names = new Set(entities.map(({ Name }) => Name));
  const associations = existingIn(release, ASSOCIATIONS)
    .map((declared) => declared.split(' '))
    .filter(([from, , to]) => names.has(from) && names.has(to));
  return { $Type: 'DomainModels$DomainModel', Entities: entities, CrossAssociations: associations.map(association) };
}

function entity(heading: string, members: string[], Persistable: boolean): Record<string, Value> {
  const [Name = '', parent] = heading.split(' < ');
  return {
    $ID: Buffer.from(Name),
    Name,
    MaybeGeneralization: {
      Persistable,
      Generalization: parent ? `System.${parent}` : '',
      HasCreatedDateAttr: members.includes('+createdDate'),
      HasChangedDateAttr: members.includes('+changedDate'),
      HasOwnerAttr: members.includes('+owner'),
      HasChangedByAttr: members.includes('+changedBy'),
    },
    Attributes: members.filter((member) => !member.startsWith('+')).map(attribute),
  };
}

const PRIMITIVE = /^(String|HashedString|Boolean|Integer|Long|AutoNumber|DateTime|Binary)$/;

function attribute(declared: string): Value {
  const [Name = '', type = 'String'] = declared.split(':');
  if (PRIMITIVE.test(type)) return { Name, NewType: { $Type: `DomainModels$${type}AttributeType` } };
  return { Name, NewType: { $Type: 'DomainModels$EnumerationAttributeType', Enumeration: `System.${type}` } };
}

function association([from = '', Name = '', to, multiplicity]: string[]): Value {
  return {
    Name,
    ParentPointer: Buffer.from(from),
    Child: `System.${to}`,
    Type: multiplicity === '*' ? 'ReferenceSet' : 'Reference',
    Owner: multiplicity === '1' ? 'Both' : 'Default',
  };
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
