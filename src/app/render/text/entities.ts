import { maskValue } from '../../../platform/secrets/index.ts';
import { inWords } from '../../../platform/text.ts';
import { attributeTypeOf } from '../../model/domain.ts';
import { type Association, type Attribute, type Element, type Entity, groupBy } from '../../model/elements.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import { externalSource, externalValue, isExternal } from './odata.ts';
import {
  after,
  bracketed,
  choice,
  commas,
  expression,
  indent,
  lastPart,
  linesOf,
  present,
  quoted,
  section,
  template,
  type Wording,
  words,
} from './phrases.ts';

export function wordEntity({ qualifiedName }: Element, wording: Wording): string[] {
  const { domain } = wording.app;
  const lineage = domain.lineage(qualifiedName);
  const [entity] = lineage;
  if (!entity) return [`entity ${qualifiedName}`];
  const source = entity.node.child('Source');
  const query =
    wording.app.find(source?.string('SourceDocument') ?? '', 'view source')?.node.string('Oql') ??
    source?.string('Oql');
  const persistable = domain.isPersistable(qualifiedName);
  const stored = persistable !== null && (persistable ? 'persistable' : 'non-persistable');
  const storage = query ? 'view' : isExternal(source) ? 'external' : stored;
  const parents = present(lineage.map(({ generalization }) => generalization));
  const children = [...domain.entities.values()].filter(({ generalization }) => generalization === qualifiedName);
  const inherited = (word: (each: Entity) => string[]): string[] =>
    lineage.flatMap((each) => (each === entity ? word(each) : section(`from ${each.qualifiedName}:`, word(each))));
  const associationsOf = ({ qualifiedName: name }: Entity): Association[] =>
    [...domain.associations.values()].filter(({ from, to }) => from === name || to === name);
  return [
    words('entity', qualifiedName, after('extends', parents.join(' < ')), storage && `  ${storage}`),
    ...indent([
      ...present([after('specializations:', commas(...children.map((child) => child.qualifiedName)))]),
      ...section(
        'attributes',
        inherited((each) => [...each.attributes.map(attributeLine), ...systemMembers(each)]),
      ),
      ...section(
        'associations',
        inherited((each) => associationsOf(each).map((one) => associationLine(one, wording))),
      ),
      ...section(
        'validation',
        inherited(({ node }) => node.children('ValidationRules').map((rule) => validation(rule, wording))),
      ),
      ...section('indexes', inherited(indexes)),
      ...section(
        'event handlers',
        inherited(({ node }) => node.children('Events').map(eventHandler)),
      ),
      ...section('access rules', entity.node.children('AccessRules').flatMap(accessRule)),
      ...(query ? section('OQL', linesOf(query)) : present([source && sourceLine(source, wording)])),
    ]),
  ];
}

function sourceLine(source: ModelNode, wording: Wording): string {
  return isExternal(source) ? externalSource(source) : `source: ${generic(source, wording)}`;
}

export function wordAttribute({ name, owner, qualifiedName }: Element, wording: Wording): string[] {
  const attribute = wording.app.domain.attribute(owner?.qualifiedName ?? '', name);
  const rules = (owner?.node.children('ValidationRules') ?? []).filter(
    (rule) => rule.string('Attribute') === qualifiedName,
  );
  const access = (owner?.node.children('AccessRules') ?? []).flatMap((rule) => {
    const member = rule.children('MemberAccesses').find((each) => each.string('Attribute') === qualifiedName);
    return member ? `${ruleHeading(rule)}: ${rightsOf(member)}` : [];
  });
  return [
    `attribute ${owner?.qualifiedName}.${attribute ? attributeSignature(attribute) : name}`,
    ...indent([
      ...section(
        'validation',
        rules.map((rule) => validation(rule, wording)),
      ),
      ...section('access', access),
    ]),
  ];
}

export function wordAssociation({ qualifiedName }: Element, wording: Wording): string[] {
  const association = wording.app.domain.associations.get(qualifiedName);
  return [`association ${association ? associationLine(association, wording) : qualifiedName}`];
}

function attributeLine(attribute: Attribute): string {
  const note = attribute.node.string('Documentation').replace(/\s+/g, ' ').trim();
  return words(attributeSignature(attribute), after('  //', note));
}

function attributeSignature(attribute: Attribute): string {
  const { name, node, type } = attribute;
  const [typeNode, value] = [node.child('NewType'), node.child('Value')];
  const length = type === 'String' && typeNode?.has('Length') ? `(${typeNode.number('Length') || 'unlimited'})` : '';
  const fallback = maskValue(
    type === 'String' || type === 'HashedString' ? name : '',
    value?.string('DefaultValue') ?? '',
  );
  return commas(
    words(
      `${name}: ${attributeTypeOf(attribute)}${length}`,
      after('=', type === 'String' ? quoted(fallback) : fallback),
    ),
    type === 'DateTime' && !typeNode?.flag('LocalizeDate', true) && 'not localized',
    after('calculated by', value?.string('Microflow')),
    externalValue(name, value),
  );
}

function systemMembers({ node }: Entity): string[] {
  const flags = node.child('MaybeGeneralization');
  const stored = commas(
    flags?.flag('HasCreatedDateAttr') && 'createdDate',
    flags?.flag('HasChangedDateAttr') && 'changedDate',
    flags?.flag('HasOwnerAttr') && 'owner',
    flags?.flag('HasChangedByAttr') && 'changedBy',
  );
  return present([after('system members:', stored)]);
}

function associationLine({ qualifiedName, from, to, type, ownership, node }: Association, wording: Wording): string {
  const both = ownership === 'Both';
  const multiplicity = type === 'ReferenceSet' ? 'many to many' : both ? 'one to one' : 'many to one';
  const behavior = node.child('DeleteBehavior');
  const onDelete = (side: string, deleted: string, other: string): string => {
    const rule = behavior?.string(`${side}DeleteBehavior`);
    if (rule === 'DeleteMeAndReferences') return `deleting ${lastPart(deleted)} deletes ${lastPart(other)}`;
    if (rule !== 'DeleteMeIfNoReferences') return '';
    const message = template(behavior?.child(`${side}ErrorMessage`), wording);
    return words(`${lastPart(deleted)} cannot be deleted while it has ${lastPart(other)}`, message);
  };
  return commas(
    `${qualifiedName}: ${from} ${both ? '<->' : '->'} ${to}`,
    multiplicity,
    onDelete('Parent', from, to),
    onDelete('Child', to, from),
  );
}

function validation(rule: ModelNode, wording: Wording): string {
  const info = rule.child('RuleInfo');
  return words(
    `${lastPart(rule.string('Attribute'))}:`,
    info && inWords(info.shortType.replace('RuleInfo', '').replace('RegEx', 'Regex')),
    info && bracketed(genericFields(info, wording)),
    template(rule.child('Message'), wording),
  );
}

function indexes({ node, attributes }: Entity): string[] {
  return node.children('Indexes').map((index) => {
    const columns = index.children('Attributes').map((column) => {
      const attribute = attributes.find((each) => each.node.id === column.pointer('AttributePointer'));
      return words(attribute?.name ?? column.string('Type'), !column.flag('Ascending', true) && 'desc');
    });
    return `(${columns.join(', ')})`;
  });
}

function eventHandler(event: ModelNode): string {
  const guards = event.string('Moment') === 'Before' && event.flag('RaiseErrorOnFalse');
  return commas(
    `${choice(event, 'Moment')} ${choice(event, 'Type')}: ${event.string('Microflow')}`,
    guards && 'error on false',
  );
}

function ruleHeading(rule: ModelNode): string {
  return words(
    rule.strings('AllowedModuleRoles').join(', ') || '(no role)',
    after('where', expression(rule.string('XPathConstraint'))),
  );
}

function rightsOf(member: ModelNode): string {
  return { ReadWrite: 'read and write', ReadOnly: 'read' }[member.string('AccessRights')] ?? 'no access';
}

export function accessRule(rule: ModelNode): string[] {
  const members = [...groupBy(rule.children('MemberAccesses'), rightsOf)].map(([rights, each]) => {
    const names = each.map((member) => lastPart(member.string('Attribute') || member.string('Association')));
    return `${rights}: ${names.join(', ')}`;
  });
  const whole = commas(rule.flag('AllowCreate') && 'create', rule.flag('AllowDelete') && 'delete');
  return [ruleHeading(rule), ...indent(present([whole, ...members]))];
}
