// Whether an attribute looks personal or secret, by its name and type and by its entity's name.
import { namesSecret } from '../../../platform/secrets/index.ts';
import { inWords } from '../../../platform/text.ts';
import type { Attribute, Domain } from '../../model/domain.ts';
import { ABOUT_A_PERSON, ALWAYS_PERSONAL, CONTACT, NO_PERSON, OF_A_MACHINE, PERSON, SECRET } from './vocabulary.ts';

export type Sensitivity = 'personal' | 'secret';

/** Words that may follow a term and leave its meaning as it is. */
const SUFFIXES = new Set('number no nr num nummer numero id code line value text home work private hash'.split(' '));

function sensitivityOf(attribute: Attribute, domain: Domain): Sensitivity | undefined {
  const { name, type, owner } = attribute;
  if (type === 'Boolean' || type === 'AutoNumber') return undefined;
  const words = wordsOf(name);
  if (words.at(-1) === 'token' && isPlaceholder(owner.qualifiedName, domain)) return undefined;
  if (type === 'HashedString' || (type === 'String' && (namesSecret(name) || endsIn(words, SECRET)))) return 'secret';
  if (endsIn(words, ALWAYS_PERSONAL)) return 'personal';
  const isPerson = domain
    .lineage(owner.qualifiedName)
    .some((entity) => entity.qualifiedName === 'System.User' || endsIn(singular(entity.name), PERSON));
  if (isPerson && ABOUT_A_PERSON.has(words.join(''))) return 'personal';
  if (namesPersonsName(words)) return 'personal';
  const isContact = endsIn(words, CONTACT) && !words.some((word) => OF_A_MACHINE.has(word));
  return isContact && (isPerson || !singular(owner.name).some((word) => NO_PERSON.has(word))) ? 'personal' : undefined;
}

/** The marked attributes of an entity, its own and inherited, by bare name. */
export function sensitiveMembers(entity: string, domain: Domain): Map<string, Sensitivity> {
  const marked = new Map<string, Sensitivity>();
  for (const attribute of domain.lineage(entity).flatMap(({ attributes }) => attributes)) {
    const sensitivity = sensitivityOf(attribute, domain);
    if (sensitivity) marked.set(attribute.name, sensitivity);
  }
  return marked;
}

/** A token between a prefix and a suffix is a placeholder in a template, such as `{%Name%}`. */
function isPlaceholder(entity: string, domain: Domain): boolean {
  return ['Prefix', 'Suffix'].every((name) => domain.attribute(entity, name));
}

function wordsOf(name: string): string[] {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '');
  return inWords(plain).match(/[a-z]+/g) ?? [];
}

/** The words of an entity's name, which some teams put in the plural. */
function singular(name: string): string[] {
  return wordsOf(name).map((word) => word.replace(/(?<!s)s$/, ''));
}

/** Such as `PatientName`. */
function namesPersonsName([first = '', last = '', ...rest]: string[]): boolean {
  return rest.length === 0 && PERSON.has(first) && !/^(user|account)$/.test(first) && /^(name|naam)$/.test(last);
}

/** Whether the last words, joined, are a term. The end of a name says what it holds: `EmailSubject` is no address. */
function endsIn(words: string[], terms: ReadonlySet<string>): boolean {
  if (words.some((_, start) => terms.has(words.slice(start).join('')))) return true;
  return words.length > 1 && SUFFIXES.has(words.at(-1) ?? '') && endsIn(words.slice(0, -1), terms);
}
