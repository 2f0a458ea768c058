const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** The words that shape a query, and so are never read as a name. */
export const CLAUSE_WORDS = setOf(
  'and as asc by case cross desc distinct else end exists fetch from full group having in inner is join left like ' +
    'limit not null offset on or order outer over right select set then union when where',
);

/** Of those, the ones that the documentation's examples use as names all the same. */
export const ALSO_NAMES = setOf('end group order');

/** The documentation wants double quotes around these too, though its own examples often leave them out. */
const OTHER_RESERVED_WORDS = setOf(
  'all avg boolean cast conflict count datediff datepart datetime day dayofyear decimal delete duplicate false float ' +
    'hour ignore insert integer into key long matched max merge millisecond min minute month quarter replace second ' +
    'source string string_agg sum target true update upsert using values week weekday with year',
);

export function isReserved(name: string): boolean {
  const word = name.toLowerCase();
  return CLAUSE_WORDS.has(word) || OTHER_RESERVED_WORDS.has(word);
}

/** A dotted name as OQL writes it, with quotes around each part that needs them. */
export function oqlName(name: string): string {
  const isPlain = (part: string): boolean => part === '*' || (/^[\p{L}_][\p{L}\d_]*$/u.test(part) && !isReserved(part));
  return name
    .split('.')
    .map((part) => (isPlain(part) ? part : `"${part}"`))
    .join('.');
}
