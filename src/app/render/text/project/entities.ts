import { groupBy } from '../../../../platform/groups.ts';
import { lastPart } from '../../../../platform/text.ts';
import {
  type AccessRule,
  type Association,
  type Attribute,
  attributeTypeOf,
  type DeleteBehavior,
  type Entity,
  type EventHandler,
  type Index,
  type MemberRights,
  type ValidationRule,
} from '../../../model/domain.ts';
import {
  after,
  bracketed,
  commas,
  indent,
  linesOf,
  present,
  quoted,
  section,
  type Wording,
  words,
} from '../phrases.ts';
import { unknownText } from '../unknown.ts';
import { captionText, expressionText, optionsText } from '../values.ts';

export function entityText(entity: Entity, wording: Wording): string[] {
  const { domain } = wording.app;
  const { qualifiedName } = entity;
  const lineage = [entity, ...domain.lineage(entity.generalization ?? '').filter((each) => each !== entity)];
  const parents = present(lineage.map(({ generalization }) => generalization));
  const children = [...domain.entities.values()].filter(({ generalization }) => generalization === qualifiedName);
  const withInherited = (heading: string, linesIn: (each: Entity) => string[]): string[] =>
    section(
      heading,
      lineage.flatMap((each) =>
        each === entity ? linesIn(each) : section(`from ${each.qualifiedName}:`, linesIn(each)),
      ),
    );
  const associationsOf = ({ qualifiedName: name }: Entity): Association[] =>
    [...domain.associations.values()].filter(({ from, to }) => from === name || to === name);
  return [
    words('entity', qualifiedName, after('extends', parents.join(' < ')), after(' ', storageOf(entity, wording))),
    ...indent([
      ...present([
        optionsText(entity.options),
        after('specializations:', commas(...children.map((child) => child.qualifiedName))),
      ]),
      ...withInherited('attributes', ({ attributes, systemMembers }) => [
        ...attributes.map((attribute) => words(attributeSignature(attribute), noteOf(attribute))),
        ...present([after('system members:', commas(...systemMembers))]),
      ]),
      ...withInherited('associations', (each) => associationsOf(each).map((one) => associationLine(one, wording))),
      ...withInherited('validation', ({ validationRules }) =>
        validationRules.map((rule) => validationLine(rule, wording)),
      ),
      ...withInherited('indexes', ({ indexes }) => indexes.map(indexLine)),
      ...withInherited('event handlers', ({ eventHandlers }) => eventHandlers.map(eventHandlerLine)),
      ...section('access rules', entity.accessRules.flatMap(accessRuleLines)),
      ...sourceLines(entity, wording),
    ]),
  ];
}

export function attributeText(attribute: Attribute, wording: Wording): string[] {
  const { qualifiedName } = attribute;
  const { validationRules, accessRules } = attribute.owner;
  const validation = validationRules.filter((rule) => rule.attribute === qualifiedName);
  const access = accessRules.flatMap((rule) => {
    const member = rule.members.find((each) => each.name === qualifiedName);
    return member ? `${ruleHeading(rule)}: ${RIGHTS[member.rights]}` : [];
  });
  return [
    `attribute ${attribute.owner.qualifiedName}.${attributeSignature(attribute)}`,
    ...indent([
      ...section(
        'validation',
        validation.map((rule) => validationLine(rule, wording)),
      ),
      ...section('access', access),
    ]),
  ];
}

export function associationText(association: Association, wording: Wording): string[] {
  return [`association ${associationLine(association, wording)}`];
}

function storageOf({ source, qualifiedName }: Entity, { app }: Wording): string {
  if (source?.kind === 'view' || source?.kind === 'external') return source.kind;
  const persistable = app.domain.isPersistable(qualifiedName);
  if (persistable === null) return '';
  return persistable ? 'persistable' : 'non-persistable';
}

function sourceLines({ source }: Entity, wording: Wording): string[] {
  switch (source?.kind) {
    case 'view': {
      const query = wording.app.contentNamed(source.document, 'view source')?.oql ?? source.oql;
      return query ? section('OQL', linesOf(query)) : [`source: ${source.document}`];
    }
    case 'external': {
      const key = after('key', bracketed(commas(...source.key)));
      return [commas(words('source:', source.remoteName, 'of', source.service), key, optionsText(source.options))];
    }
    case 'unknown':
      return [`source: ${unknownText(source, wording)}`];
    default:
      return [];
  }
}

function noteOf({ documentation }: { documentation: string }): string {
  return after('  //', documentation.replace(/\s+/g, ' ').trim());
}

function attributeSignature(attribute: Attribute): string {
  const { name, type, length, defaultValue } = attribute;
  const limit = length === undefined ? '' : `(${length || 'unlimited'})`;
  return commas(
    words(
      `${name}: ${attributeTypeOf(attribute)}${limit}`,
      after('=', type === 'String' ? quoted(defaultValue) : defaultValue),
    ),
    type === 'DateTime' && !attribute.localized && 'not localized',
    after('calculated by', attribute.calculatedBy),
    optionsText(attribute.options),
  );
}

function associationLine(association: Association, wording: Wording): string {
  const { qualifiedName, from, to, type, ownership, onDelete, options } = association;
  const both = ownership === 'Both';
  const toOne = both ? 'one to one' : 'many to one';
  const effect = ({ kind, message }: DeleteBehavior, deleted: string, other: string): string => {
    if (kind === 'keep') return '';
    if (kind === 'cascade') return `deleting ${deleted} deletes ${other}`;
    return words(`${deleted} cannot be deleted while it has ${other}`, captionText(message, wording));
  };
  return commas(
    `${qualifiedName}: ${from} ${both ? '<->' : '->'} ${to}`,
    type === 'ReferenceSet' ? 'many to many' : toOne,
    effect(onDelete.from, lastPart(from), lastPart(to)),
    effect(onDelete.to, lastPart(to), lastPart(from)),
    optionsText(options),
  );
}

function validationLine({ attribute, kind, options, message }: ValidationRule, wording: Wording): string {
  return words(`${lastPart(attribute)}:`, kind, bracketed(optionsText(options)), captionText(message, wording));
}

function indexLine({ columns, options }: Index): string {
  const names = columns.map(({ name, descending }) => words(name, descending && 'desc'));
  return commas(`(${names.join(', ')})`, optionsText(options));
}

function eventHandlerLine({ moment, event, microflow, passesObject, raisesErrorOnFalse }: EventHandler): string {
  return commas(
    `${moment} ${event}: ${microflow}`,
    !passesObject && 'without the object',
    raisesErrorOnFalse && 'error on false',
  );
}

const RIGHTS: Record<MemberRights, string> = { write: 'read and write', read: 'read', none: 'no access' };

function ruleHeading({ roles, xpath }: AccessRule): string {
  return words(roles.join(', ') || '(no role)', after('where', expressionText(xpath)));
}

export function accessRuleLines(rule: AccessRule): string[] {
  const members = [...groupBy(rule.members, ({ rights }) => rights)].map(
    ([rights, each]) => `${RIGHTS[rights]}: ${each.map(({ name }) => lastPart(name)).join(', ')}`,
  );
  const whole = commas(rule.create && 'create', rule.delete && 'delete');
  const newMembers = rule.newMembers !== 'none' && `new members: ${RIGHTS[rule.newMembers]}`;
  return [words(ruleHeading(rule), noteOf(rule)), ...indent(present([whole, ...members, newMembers]))];
}
