import { isSameName, nearestNames } from '../../../platform/nearest.ts';
import { lastPart } from '../../../platform/text.ts';
import {
  areRelated,
  attributeNames,
  coversMembers,
  type Environment,
  findAttribute,
  isSlip,
  mayExtend,
  type Schema,
  type SchemaAssociation,
} from '../schema.ts';
import { meantNames } from '../spelling.ts';
import { isComparedAt } from '../syntax/rewrite.ts';
import type { Language, Node, Step, Word } from '../syntax/tree.ts';
import { aType, listOf, objectOf, type Type, UNKNOWN } from '../types.ts';
import type { Findings, Use } from './findings.ts';
import { asKey, associationsOf, nearestQualified, repairStep } from './path-repairs.ts';

export interface PathContext {
  text: string;
  schema: Schema;
  environment: Environment;
  language: Language;
  findings: Findings;
  /** Checks a constraint after an XPath step, on the entity that the step reached. */
  constrain?(condition: Node, entity: string | undefined): void;
}

const USER_ASSOCIATIONS = ['System.owner', 'System.changedBy'];
const STORED_ON_REQUEST = [...USER_ASSOCIATIONS, 'createdDate', 'changedDate'];

/** The system member that a name stands for, if the entity does not store it and has no attribute of that name. */
export function unstoredMember(schema: Schema, entity: string, name: string): string | undefined {
  const member = STORED_ON_REQUEST.find((each) => isSameName(lastPart(each), lastPart(name)));
  if (!member || (name.includes('.') && !name.startsWith('System.'))) return undefined;
  const members = [...attributeNames(schema, entity), ...associationsOf(schema, entity).map((link) => link.name)];
  return members.some((each) => isSameName(lastPart(each), lastPart(member))) ? undefined : member;
}

/** Reports a qualified name that the schema lacks: as a fault if that is sure, else as a note. */
export function reportMissing(
  { schema, findings }: PathContext,
  name: Word,
  what: Use['kind'],
  repairs: () => string[],
): Type {
  if (schema.covers(name.text) || isSlip(name.text, namesOf(schema, what, name.text)))
    return findings.report(name, `The app has no ${what} ${name.text}.`, repairs);
  return findings.cannotKnow(`${name.text} is not known, so it was not checked.`);
}

/** The names of one kind that a missing name may be a slip for. */
function namesOf(schema: Schema, kind: Use['kind'], missing: string): Iterable<string> {
  if (kind === 'constant') return schema.constants.keys();
  if (kind !== 'enumeration value') return [...schema.entities.keys(), ...schema.associations.keys()];
  const enumeration = missing.slice(0, missing.lastIndexOf('.'));
  return schema.enumerations.get(enumeration)?.map((value) => `${enumeration}.${value}`) ?? [];
}

/** The entity that a query starts from. */
export function queriedEntity(context: PathContext, step: Step): Type {
  const { schema, findings } = context;
  const entity = schema.entities.get(step.text);
  const repairs = (): string[] => nearestQualified(step.text.replace('$', '.'), schema.entities.keys());
  if (!step.text.includes('.')) return findings.report(step, 'An entity is written as Module.Entity.', repairs);
  if (!entity) return reportMissing(context, step, 'entity', repairs);
  findings.use(step, 'entity', step.text);
  if (!entity.isQueryable) findings.report(step, `${step.text} is not persistable, so it cannot be queried.`);
  return objectOf(step.text);
}

/** The type at the end of steps that start from a value. An association is followed by the entity that it leads to. */
export function followSteps(context: PathContext, start: Type, steps: Step[]): Type {
  let type = start;
  const constrain = (step: Step): void => {
    for (const condition of step.predicates.filter(isCondition)) context.constrain?.(condition, type.name);
  };
  for (let index = 0; index < steps.length; index++) {
    const [step, next] = [steps[index], steps[index + 1]];
    if (!step) break;
    const isQualified = step.text.includes('.');
    type = (isQualified ? associationStep : attributeStep)(context, holderOf(context, type, step), step, next);
    constrain(step);
    if (!isQualified || !next || context.schema.entities.has(step.text)) continue;
    if (isEntityStep(context.schema, next)) {
      type = narrow(context, type, next, step);
      constrain(next);
      index++;
    } else if (type.name) type = reportSkippedEntity(context, type, step, next);
  }
  return type;
}

/** `[reversed()]` is no condition: it turns an association between objects of one entity around. */
const isCondition = (node: Node): boolean => node.kind !== 'call' || node.name.text !== 'reversed';

function isEntityStep(schema: Schema, { text }: Step): boolean {
  if (schema.entities.has(text)) return true;
  return text.includes('.') && !schema.associations.has(text) && !USER_ASSOCIATIONS.includes(text);
}

/** Only an object has members. */
function holderOf({ findings, language }: PathContext, type: Type, step: Step): Type {
  if (type.kind === 'object' || type.kind === 'unknown') return type;
  if (type.kind !== 'list')
    return findings.report(step, `What comes before ${step.text} is ${aType(type)}, which has no members.`);
  if (language !== 'expression') return objectOf(type.name);
  findings.report(
    step,
    `What comes before ${step.text} is ${aType(type)}. Loop over it, or take its head, to read a member.`,
  );
  return objectOf(type.name);
}

function attributeStep(context: PathContext, from: Type, step: Step, next: Step | undefined): Type {
  const { schema, findings, language } = context;
  if (step.text === '*' || (language !== 'expression' && step.text.toLowerCase() === 'id')) return from;
  if (!from.name) {
    findings.looseMembers.push(step.text);
    return UNKNOWN;
  }
  const entity = from.name;
  // How OQL treats the case of a name is not documented.
  const inAnyCase = (name: string): boolean => name.toLowerCase() === step.text.toLowerCase();
  const name = (language === 'oql' && attributeNames(schema, entity).find(inAnyCase)) || step.text;
  const attribute = findAttribute(schema, entity, name);
  if (attribute) {
    findings.use(step, 'attribute', `${attribute.owner}.${name}`);
    return attribute.type;
  }
  if (!coversMembers(schema, entity) && !isSlip(name, attributeNames(schema, entity))) {
    return findings.cannotKnow(`The members of ${entity} are not all known.`);
  }
  const unstored = unstoredMember(schema, entity, name);
  if (unstored) return findings.report(step, notStored(entity, unstored));
  return findings.report(
    step,
    `${entity} has no attribute ${name}.${neighbourWith(schema, entity, name) || similarTo(schema, entity, name)}`,
    () => {
      const isValue = isComparedAt(context.text, step);
      return [
        ...(isValue && language !== 'expression' ? asKey(schema, name) : []),
        ...repairStep(schema, entity, step, next),
        ...(isValue && context.environment.variables.get(name) ? [`$${name}`] : []),
      ];
    },
  );
}

const notStored = (entity: string, member: string): string =>
  `${entity} does not store ${member}. Switch that on in its system members.`;

/** A path to another entity's attribute gives other data, so the message says whose it is. */
function neighbourWith(schema: Schema, entity: string, attribute: string): string {
  const link = associationsOf(schema, entity).find(({ target }) => findAttribute(schema, target, attribute));
  return link ? ` ${link.target} has one, over ${link.name}.` : '';
}

/** These may mean something else, so they are named and not suggested. */
function similarTo(schema: Schema, entity: string, attribute: string): string {
  const names = [...attributeNames(schema, entity)];
  const wrong = attribute.toLowerCase();
  if (meantNames(attribute, names).length > 0) return '';
  const overlapping = names.filter((name) => wrong.includes(name.toLowerCase()) || name.toLowerCase().includes(wrong));
  const similar = [...new Set([...nearestNames(attribute, names), ...overlapping])].slice(0, 3);
  return similar.length > 0 ? ` It has ${similar.join(', ')}.` : '';
}

function associationStep(context: PathContext, from: Type, step: Step, next: Step | undefined): Type {
  const { schema, findings } = context;
  const entity = from.name;
  const repairs = (): string[] => (entity ? repairStep(schema, entity, step, next) : []);
  if (USER_ASSOCIATIONS.includes(step.text)) {
    const isStored = !entity || associationsOf(schema, entity).some(({ name }) => name === step.text);
    if (!isStored && coversMembers(schema, entity)) findings.report(step, notStored(entity, step.text));
    return objectOf('System.User');
  }
  const association = schema.associations.get(step.text);
  if (association) {
    findings.use(step, 'association', step.text);
    if (!step.predicates.every(isCondition) && !areRelated(schema, association.from, association.to)) {
      findings.report(
        step,
        `[reversed()] is only for self-references, and ${step.text} joins ${association.from} and ${association.to}.`,
      );
    }
    const type = across(schema, association, entity, step, next);
    if (type) return type;
    const message = `${step.text} joins ${association.from} and ${association.to}, and this is ${aType(from)}.`;
    return findings.report(step, message, repairs);
  }
  if (schema.entities.has(step.text)) {
    findings.use(step, 'entity', step.text);
    if (entity)
      findings.report(step, `${step.text} is an entity. An association has to lead to it from ${entity}.`, repairs);
    return objectOf(step.text);
  }
  const [head = '', ...tail] = step.text.split('.');
  if (entity && findAttribute(schema, entity, head)) {
    return findings.report(step, `${head} is an attribute, and has no member ${tail.join('.')}.`, () =>
      asKey(schema, step.text),
    );
  }
  return reportMissing(context, step, 'association', repairs);
}

/** Absent if the association does not touch the entity. */
function across(
  schema: Schema,
  association: SchemaAssociation,
  entity: string | undefined,
  step: Step,
  next: Step | undefined,
): Type | undefined {
  const forward = (association.manyAtTo ? listOf : objectOf)(association.to);
  const backward = (association.manyAtFrom ? listOf : objectOf)(association.from);
  const ends: Type[] = [];
  if (!entity || mayExtend(schema, entity, association.from)) ends.push(forward);
  if (!entity || mayExtend(schema, entity, association.to)) ends.push(backward);
  if (ends.length < 2) return ends[0];
  if (!step.predicates.every(isCondition)) return backward;
  const named =
    next && schema.entities.has(next.text) && ends.find(({ name = '' }) => areRelated(schema, next.text, name));
  return named || (entity ? forward : UNKNOWN);
}

/** The entity after an association may be a specialization or a generalization of its end. */
function narrow(context: PathContext, reached: Type, step: Step, association: Step): Type {
  const { schema, findings } = context;
  const end = reached.name;
  const repairs = (): string[] => (end ? [end] : nearestQualified(step.text, schema.entities.keys()));
  if (!schema.entities.has(step.text)) return reportMissing(context, step, 'entity', repairs);
  findings.use(step, 'entity', step.text);
  if (end && !areRelated(schema, step.text, end)) {
    return findings.report(step, `${association.text} leads to ${end}, not to ${step.text}.`, repairs);
  }
  return reached.kind === 'list' ? listOf(step.text) : objectOf(step.text);
}

function reportSkippedEntity({ findings }: PathContext, reached: Type, association: Step, next: Step): Type {
  const message = `After ${association.text} comes the entity that it leads to, ${reached.name}.`;
  if (reached.name?.endsWith(`.${next.text}`)) return findings.report(next, message, () => [`${reached.name}`]);
  const gap = { start: next.start - 1, end: next.end };
  findings.report(gap, message, () => [`/${reached.name}/${next.text}`]);
  return reached;
}
