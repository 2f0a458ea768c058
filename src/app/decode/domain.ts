import { inWords } from '../../platform/text.ts';
import type {
  Association,
  Attribute,
  DeleteBehavior,
  Entity,
  EventHandler,
  Index,
  ValidationRule,
} from '../model/domain.ts';
import type { Module } from '../model/module.ts';
import type { Options } from '../model/values.ts';
import type { ModelNode } from '../mpr/node.ts';
import { Decoder } from './decoder.ts';
import { decodeElement, type Placement } from './elements.ts';
import { decodeAccessRules } from './project/security.ts';
import { decodeUnknown } from './unknown.ts';
import { entryOf, firstString, pointOf } from './values.ts';

type DomainModel = Pick<Module, 'entities' | 'associations' | 'documentation' | 'annotations'>;

export function decodeDomainModel(root: ModelNode, placement: Placement, moduleName: string): DomainModel {
  const decoder = new Decoder();
  const entities = root.children('Entities').map((node) => decodeEntity(node, placement, moduleName));
  const names = new Map(entities.map(({ id, qualifiedName }) => [id, qualifiedName]));
  const associations = [...root.children('Associations'), ...root.children('CrossAssociations')].map(
    (node): Association =>
      Object.assign(decodeElement('association', node, placement, moduleName), {
        from: names.get(node.pointer('ParentPointer')) ?? '',
        to: names.get(node.pointer('ChildPointer')) ?? node.string('Child'),
        type: node.string('Type') || 'Reference',
        ownership: node.string('Owner') || 'Default',
        onDelete: { from: decodeOnDelete(node, 'Parent', decoder), to: decodeOnDelete(node, 'Child', decoder) },
        connections: { from: pointOf(node, 'ParentConnection'), to: pointOf(node, 'ChildConnection') },
        options: {
          ...decoder.options(node, { StorageFormat: 'Table', RemoteSourceDocument: '' }),
          ...decoder.options(node.child('Capabilities'), { Navigability: 'BothDirections' }),
          ...decoder.options(node.child('Source'), { Reference: node.name, ...EXTERNAL_ASSOCIATION }),
        },
      }),
  );
  const annotations = root.children('Annotations').map((note) => ({
    caption: decoder.prose(note, 'Caption'),
    position: pointOf(note, 'Location'),
    width: note.number('Width'),
  }));
  return { entities, associations, annotations, documentation: decoder.prose(root, 'Documentation') };
}

const SYSTEM_MEMBERS = {
  createdDate: 'HasCreatedDateAttr',
  changedDate: 'HasChangedDateAttr',
  owner: 'HasOwnerAttr',
  changedBy: 'HasChangedByAttr',
};

function decodeEntity(node: ModelNode, placement: Placement, moduleName: string): Entity {
  const decoder = new Decoder();
  const base = node.child('MaybeGeneralization');
  const entity: Entity = Object.assign(decodeElement('entity', node, placement, moduleName), {
    generalization: base?.string('Generalization') || undefined,
    persistable: base?.flag('Persistable', true) ?? true,
    systemMembers: Object.entries(SYSTEM_MEMBERS).flatMap(([member, field]) => (base?.flag(field) ? member : [])),
    attributes: [],
    validationRules: node.children('ValidationRules').map((rule) => decodeValidationRule(rule, decoder)),
    indexes: [],
    eventHandlers: node.children('Events').map(decodeEventHandler),
    accessRules: decodeAccessRules(node, decoder),
    source: decodeSource(node.child('Source'), decoder),
    position: pointOf(node, 'Location'),
    options: {
      ...decoder.options(node, { IsRemote: false, RemoteSource: '', RemoteSourceDocument: '' }),
      ...decoder.options(node.child('Capabilities'), { Countable: true }),
    },
    masked: decoder.masked,
  });
  entity.attributes = node.children('Attributes').map((each) => decodeAttribute(each, entity, placement, decoder));
  entity.indexes = node.children('Indexes').map((index) => decodeIndex(index, entity, decoder));
  return entity;
}

function decodeAttribute(node: ModelNode, owner: Entity, placement: Placement, decoder: Decoder): Attribute {
  const [stored, value] = [node.child('NewType'), node.child('Value')];
  const type = stored?.shortType.replace('AttributeType', '') ?? 'Unknown';
  const { name } = node;
  return Object.assign(decodeElement('attribute', node, placement, owner.qualifiedName, name), {
    owner,
    type,
    enumeration: stored?.string('Enumeration') || undefined,
    length: type === 'String' && stored?.has('Length') ? stored.number('Length') : undefined,
    localized: type === 'DateTime' && (stored?.flag('LocalizeDate', true) ?? true),
    defaultValue: decoder.value(value, 'DefaultValue', type.endsWith('String') ? name : ''),
    calculatedBy: value?.string('Microflow') ?? '',
    options: {
      ...(value?.shortType !== 'StoredValue' && valueOptions(value, name, decoder)),
      ...decoder.options(node.child('Capabilities'), { Filterable: true, Sortable: true }),
    },
  });
}

const EXTERNAL_ENTITY = {
  Creatable: false,
  Deletable: false,
  Countable: true,
  SkipSupported: true,
  TopSupported: true,
  CreateChangeLocally: false,
  IsOpen: false,
};
const EXTERNAL_ATTRIBUTE = {
  Creatable: false,
  Updatable: false,
  Filterable: true,
  Sortable: true,
  RepresentsStream: false,
};
const EXTERNAL_ASSOCIATION = {
  RemoteParentNavigationProperty: '',
  RemoteChildNavigationProperty: '',
  Navigability: 'BothDirections',
  Navigability2: 'BothDirections',
  CreatableFromParent: false,
  CreatableFromChild: false,
  UpdatableFromParent: false,
  UpdatableFromChild: false,
};

/** An attribute of a view or an external entity usually has the same name in its source. */
function valueOptions(value: ModelNode | undefined, name: string, decoder: Decoder): Options {
  return decoder.options(value, { PassEntity: true, RemoteName: name, Reference: name, ...EXTERNAL_ATTRIBUTE });
}

function decodeSource(source: ModelNode | undefined, decoder: Decoder): Entity['source'] {
  if (!source) return undefined;
  const document = source.string('SourceDocument');
  if (source.shortType === 'OqlViewEntitySource')
    return { kind: 'view', document, oql: decoder.expression(source, 'Oql') };
  if (!source.shortType.startsWith('OData')) return decodeUnknown(source, decoder);
  return {
    kind: 'external',
    service: document,
    remoteName: firstString(source, ['EntitySet', 'EntitySetName', 'RemoteName', 'EntityTypeName']),
    key: (source.child('Key')?.children('Parts') ?? []).map((part) => firstString(part, ['EntityKeyPartName', 'Name'])),
    options: decoder.options(source, EXTERNAL_ENTITY),
  };
}

/** The fields that hold what a rule compares with, by the kind of rule. */
function comparedWith(info: ModelNode | undefined): Options {
  const bound = (side: string): Options => ({
    [info?.flag(`Use${side}Value`, true) ? `${side}Value` : `${side}Attribute`]: '',
  });
  const range = info?.string('TypeOfRange');
  return {
    ...(range !== 'SmallerThanOrEqualTo' && bound('Min')),
    ...(range !== 'GreaterThanOrEqualTo' && bound('Max')),
    [info?.flag('UseValue', true) ? 'EqualsToValue' : 'EqualsToAttribute']: '',
    Value: '',
    MaxLength: -1,
    RegExIdentifier: '',
    RegularExpression: '',
  };
}

function decodeValidationRule(rule: ModelNode, decoder: Decoder): ValidationRule {
  const info = rule.child('RuleInfo');
  return {
    id: rule.id,
    attribute: rule.string('Attribute'),
    kind: inWords(info?.shortType.replace('RuleInfo', '').replace('RegEx', 'Regex') ?? ''),
    options: decoder.options(info, comparedWith(info)),
    message: decoder.text(rule.child('Message')),
  };
}

function decodeIndex(index: ModelNode, { attributes }: Entity, decoder: Decoder): Index {
  const nameOf = (column: ModelNode): string => {
    const type = column.string('Type');
    if (type && type !== 'Normal' && type !== 'Association') return type;
    const [attributeId, associationId] = [column.pointer('AttributePointer'), column.pointer('AssociationPointer')];
    const attribute = attributes.find(({ id }) => id === attributeId);
    const siblings = attribute && type !== 'Association' ? [] : (index.parent?.parent?.contents() ?? []);
    return siblings.find(({ id }) => id === associationId)?.name ?? attribute?.name ?? type;
  };
  const columns = index
    .children('Attributes')
    .map((column) => ({ name: nameOf(column), descending: !column.flag('Ascending', true) }));
  return { id: index.id, columns, options: decoder.options(index, { IncludeInOffline: false }) };
}

const EVENTS: Record<string, EventHandler['event']> = { Create: 'create', Delete: 'delete', RollBack: 'roll back' };

function decodeEventHandler(handler: ModelNode): EventHandler {
  const moment = handler.string('Moment') === 'After' ? 'after' : 'before';
  return {
    id: handler.id,
    moment,
    event: entryOf(EVENTS, handler.string('Type')) ?? 'commit',
    microflow: handler.string('Microflow'),
    passesObject: handler.flag('SendInputParameter', true),
    raisesErrorOnFalse: moment === 'before' && handler.flag('RaiseErrorOnFalse'),
  };
}

const ON_DELETE: Record<string, DeleteBehavior['kind']> = {
  DeleteMeAndReferences: 'cascade',
  DeleteMeIfNoReferences: 'prevent',
};

function decodeOnDelete(association: ModelNode, side: 'Parent' | 'Child', decoder: Decoder): DeleteBehavior {
  const behavior = association.child('DeleteBehavior');
  const kind = entryOf(ON_DELETE, behavior?.string(`${side}DeleteBehavior`) ?? '') ?? 'keep';
  return { kind, message: kind === 'prevent' ? decoder.text(behavior?.child(`${side}ErrorMessage`)) : {} };
}
