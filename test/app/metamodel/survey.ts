// Changes each stored property in turn, and sees whether the text follows.
import { Builder, type Filling, sampleString } from './builder.ts';
import { isCosmetic } from './cosmetic.ts';
import { LATEST, lineage, type Property, propertiesOf, TYPES } from './metamodel.ts';
import { dataOf, realSpecimens, type Specimen, type Stored, textOf } from './specimens.ts';
import { storedField, storedType } from './stored-names.ts';

const OLDEST = 7_000_000;
const SPECIMENS_PER_SECRET = 3;

/** A field of a stored type. One that only the sample apps know has no `declaration`. */
export interface StoredProperty {
  type: string;
  field: string;
  declaration?: { type: string; property: Property; builder: Builder };
}

export interface Verdict {
  shown: boolean;
  /** More about a property that is not shown. */
  remark?: string;
}

const FILLINGS: Filling[] = [
  { strings: true },
  { strings: false },
  { strings: true, flags: true },
  { strings: false, flags: true },
  { strings: true, flags: false },
  { strings: false, names: true },
];

export class Survey {
  /** Those of Mendix 7 and later, but for what can only be inside a cosmetic part. */
  readonly properties: StoredProperty[];
  readonly #real = realSpecimens(isCosmetic);
  readonly #builders = new Map<number, Builder>();

  constructor() {
    const properties = new Map<string, StoredProperty>();
    for (const [type, specimens] of this.#real) {
      const fields = specimens.flatMap(({ object }) => Object.keys(object)).filter((field) => !field.startsWith('$'));
      for (const field of fields) properties.set(`${type}.${field}`, { type, field });
    }
    for (const { name, isAbstract } of TYPES.values()) {
      if (isAbstract) continue;
      // Where two properties have had one stored name, the later one comes last and wins.
      for (const property of propertiesOf(name).sort((a, b) => a.until - b.until)) {
        const builder = this.#builderFor(name, property);
        if (!builder) continue;
        const [type, field] = [storedType(name), storedField(name, property)];
        properties.set(`${type}.${field}`, { type, field, declaration: { type: name, property, builder } });
      }
    }
    this.properties = [...properties.values()];
  }

  /** A property is shown if its values read differently in any one specimen. A cosmetic one gets only a short try. */
  judge(subject: StoredProperty): Verdict {
    let tries = isCosmetic(subject.type, subject.field) ? 1 : Number.POSITIVE_INFINITY;
    let remark: string | undefined;
    for (const specimen of this.#specimensFor(subject)) {
      const values = valuesFor(subject, specimen.object[subject.field]);
      const verdict = tryValues(specimen, subject, values);
      if (verdict.shown) return verdict;
      remark ??= verdict.remark;
      if (--tries === 0) break;
    }
    return { shown: false, remark };
  }

  /** Whether a secret in a string property is still there after decoding, in any of a few specimens. */
  leaks(subject: StoredProperty, secret: string): boolean {
    const { field, declaration } = subject;
    if (declaration && declaration.property.kind !== 'string') return false;
    let tries = SPECIMENS_PER_SECRET;
    for (const specimen of this.#specimensFor(subject)) {
      const original = specimen.object[field];
      const isList = Array.isArray(original);
      if (tries-- === 0 || typeof (isList ? original[1] : original) !== 'string') break;
      // In quotes, since that is the only way in which an expression can hold it.
      specimen.object[field] = isList ? [3, `'${secret}'`] : `'${secret}'`;
      const decoded = dataOf(specimen) + textOf(specimen);
      specimen.object[field] = original;
      if (decoded.includes(secret)) return true;
    }
    return false;
  }

  /** That of the last version with the property, if its type has a place there. */
  #builderFor(type: string, property: Property): Builder | undefined {
    const version = Math.min(LATEST + 1, property.until, ...lineage(type).map(({ until }) => until)) - 1;
    if (version < Math.max(OLDEST, property.since)) return undefined;
    const builder = this.#builders.get(version) ?? new Builder(version, isCosmetic);
    this.#builders.set(version, builder);
    return builder.reaches(type) ? builder : undefined;
  }

  *#specimensFor({ type, field, declaration }: StoredProperty): Generator<Specimen> {
    const real = (this.#real.get(type) ?? []).filter(({ object }) => field in object);
    const first = real.find(({ isLarge }) => !isLarge);
    if (first) yield first;
    if (declaration) {
      for (const filling of FILLINGS) yield* declaration.builder.specimens(declaration.type, filling);
      yield* withEachChoice(declaration);
    }
    yield* real.filter((each) => each !== first);
  }
}

/** For a setting that only counts under one choice of another, such as a custom date format. */
function* withEachChoice({ type, builder }: NonNullable<StoredProperty['declaration']>): Generator<Specimen> {
  for (const property of propertiesOf(type).filter(({ isList }) => !isList)) {
    const field = storedField(type, property);
    for (const choice of property.kind === 'boolean' ? [!property.initial] : property.choices) {
      const [specimen] = builder.specimens(type, { strings: true });
      if (!(field in specimen.object)) break;
      specimen.object[field] = choice;
      yield specimen;
    }
  }
}

function tryValues(specimen: Specimen, { field, declaration }: StoredProperty, values: Iterable<unknown>): Verdict {
  const isChoice = declaration?.property.kind === 'choice' && !declaration.property.isList;
  const original = specimen.object[field];
  const seen = new Map<string, unknown>();
  const alike: string[] = [];
  try {
    for (const value of values) {
      specimen.object[field] = value;
      const text = textOf(specimen);
      if (seen.has(text)) alike.push(isChoice ? `${seen.get(text)} and ${value}` : '');
      else seen.set(text, value);
      if (seen.size > 1 && !isChoice) return { shown: true };
    }
  } finally {
    specimen.object[field] = original;
  }
  // Each of a choice's values must have a text of its own.
  if (isChoice && alike.length === 0) return { shown: true };
  return { shown: false, remark: seen.size > 1 ? `${alike.join(', ')} read alike` : undefined };
}

const PART_TYPES_TRIED = 4;

/** The values to compare. Two strings are both filled, so that a text which only says "it is set" does not pass. */
function* valuesFor({ type, field, declaration }: StoredProperty, current: Stored[string]): Generator<unknown> {
  const property = declaration?.property;
  const isList = property?.isList ?? Array.isArray(current);
  const held = (value: unknown) => (isList ? [3, value] : value);
  const kind = property?.kind ?? typeof (isList ? current[1] : current);
  if (kind === 'boolean') yield* [false, true];
  else if (kind === 'number') yield* [2, 7].map(held);
  else if (kind === 'choice')
    yield* (property?.choices ?? []).filter((each) => !isCosmetic(type, `${field}=${each}`)).map(held);
  else if (kind === 'string' || kind === 'name') {
    if (current && !isList) yield current;
    const named = property ?? { kind, name: field, target: '' };
    yield* ['Other', 'Third'].map((word) => held(sampleString(named, word)));
  } else {
    yield* [current, isList ? [3] : null];
    if (!declaration || kind !== 'part') return;
    const { builder } = declaration;
    for (const part of builder.typesFor(declaration.property.target).slice(0, PART_TYPES_TRIED)) {
      yield held(builder.object(part, { strings: true }, 2));
      yield held(builder.object(part, { strings: true, flags: true, otherChoices: true }, 2));
    }
  }
}
