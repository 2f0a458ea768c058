export const PRIMITIVES = ['String', 'Integer', 'Long', 'Decimal', 'Boolean', 'DateTime', 'Binary'] as const;

/** `empty` is the type of that word alone. An `unknown` type fits everywhere: it is never the cause of an error. */
export type Type =
  | { kind: (typeof PRIMITIVES)[number] | 'empty' | 'unknown'; name?: never }
  | { kind: 'enumeration' | 'object' | 'list'; name: string };

export const STRING: Type = { kind: 'String' };
export const INTEGER: Type = { kind: 'Integer' };
export const LONG: Type = { kind: 'Long' };
export const DECIMAL: Type = { kind: 'Decimal' };
export const BOOLEAN: Type = { kind: 'Boolean' };
export const DATE_TIME: Type = { kind: 'DateTime' };
export const EMPTY: Type = { kind: 'empty' };
export const UNKNOWN: Type = { kind: 'unknown' };

export const objectOf = (name: string | undefined): Type => (name ? { kind: 'object', name } : UNKNOWN);
export const listOf = (name: string | undefined): Type => (name ? { kind: 'list', name } : UNKNOWN);

export const isWhole = ({ kind }: Type): boolean => kind === 'Integer' || kind === 'Long';
export const isNumber = (type: Type): boolean => isWhole(type) || type.kind === 'Decimal';
export const fitsAnywhere = ({ kind }: Type): boolean => kind === 'unknown' || kind === 'empty';

/** The type of a sum or a product of these numbers. */
export function widest(types: Type[]): Type {
  return [UNKNOWN, DECIMAL, LONG].find(({ kind }) => types.some((type) => type.kind === kind)) ?? INTEGER;
}

export function typeName({ kind, name }: Type): string {
  return kind === 'list' ? `List of ${name}` : (name ?? kind);
}

/** For a sentence: `an Integer`, `a list of Shop.Order`. */
export function aType(type: Type): string {
  if (type.kind === 'object') return `an object of ${type.name}`;
  if (type.kind === 'list') return `a list of ${type.name}`;
  if (type.kind === 'enumeration') return `a value of the enumeration ${type.name}`;
  if (fitsAnywhere(type)) return type.kind;
  return `${type.kind === 'Integer' ? 'an' : 'a'} ${type.kind}`;
}

const ALIASES: Record<string, Type> = {
  autonumber: LONG,
  bool: BOOLEAN,
  currency: DECIMAL,
  date: DATE_TIME,
  dateandtime: DATE_TIME,
  float: DECIMAL,
  hashedstring: STRING,
  int: INTEGER,
  'integer/long': INTEGER,
};
const BY_NAME = new Map<string, Type>([
  ...PRIMITIVES.map((kind): [string, Type] => [kind.toLowerCase(), { kind }]),
  ...Object.entries(ALIASES),
]);

/** The primitive that an attribute's or a variable's type goes by, in any Mendix version. */
export function primitiveNamed(name: string): Type | undefined {
  return BY_NAME.get(name.toLowerCase().replaceAll(' ', ''));
}
