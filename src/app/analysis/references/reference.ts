import { inWords } from '../../../platform/text.ts';
import type { Element } from '../../model/elements.ts';
import type { ModelNode } from '../../mpr/node.ts';

/** A use of an element by another. */
export interface Reference {
  from: Element;
  to: Element;
  /** A verb: `calls`, `shows`, `creates`, `changes`, `retrieves`, `deletes`, `reads` and a few more. */
  how: string;
  /** The object that holds the name. */
  node: ModelNode;
}

/** A qualified name that stands for no element. System is known only in part, so its names can be among these. */
export interface LooseName {
  name: string;
  node: ModelNode;
}

export const UNCERTAIN = 'may read';

/** The kinds that a field can name, which settles a name held twice. */
export function kindsNamedBy(node: ModelNode, field: string): RegExp {
  if (/Role/.test(field)) return /role/;
  if (/Entity|^(Generalization|Child)$/.test(field) || node.shortType === 'InheritanceCase') return /entity/;
  if (node.shortType === 'SnippetCall' || node.shortType === 'SnippetParameterMapping') return /snippet/;
  if (node.shortType === 'LayoutCall' || node.shortType === 'FormCallArgument') return /layout/;
  if (/(Form|Page)$/.test(field) || node.shortType === 'PageParameterMapping') return /^page$/;
  if (/Microflow|Converter/.test(field)) return /microflow|rule/;
  if (field === 'SourceDocument') return /view source|service/;
  if (field === 'Query') return /database connection/;
  if (field === 'Parameter') return /flow|rule|action|service/;
  const word = inWords(field.replace('JavaScript', 'Javascript')).replace(/ id$/, '').split(' ').at(-1) ?? '';
  return /^(value|argument|expression|type|path)$/.test(word)
    ? /entity|enumeration|attribute|association/
    : new RegExp(word.replace(/\W/g, ''));
}

const BY_HOLDER = new Map([
  ['CreateChangeAction', 'creates'],
  ['CreateObjectClientAction', 'creates'],
  ['GridNewButton', 'creates'],
  ['ChangeActionItem', 'changes'],
  ['DatabaseRetrieveSource', 'retrieves'],
  ['AssociationRetrieveSource', 'retrieves'],
  ['Generalization', 'extends'],
  ['MemberAccess', 'sets access to'],
  ['ValidationRule', 'validates'],
  ['ValidationFeedbackAction', 'validates'],
  ['CrossAssociation', 'connects'],
  ['RetrieveSorting', 'sorts by'],
  ['GridSortItem', 'sorts by'],
  ['ColumnMapping', 'changes'],
]);

const INPUTS = /^(TextBox|TextArea|CheckBox|DatePicker|DropDown|RadioButtonGroup)$/;

/** How an object uses an element that one of its fields names outright. */
export function verbFor(node: ModelNode, target: Element): string {
  const { kind } = target;
  if (kind.startsWith('consumed') && node.shortType.endsWith('Source')) return 'uses';
  if (/flow$|^rule$|action$|^consumed|^database connection$/.test(kind)) return 'calls';
  if (/^(page|snippet|menu)$|collection$/.test(kind)) return 'shows';
  if (kind.endsWith('role')) return 'allows';
  if (kind === 'constant' || kind === 'enumeration value')
    return node.shortType === 'ConstantValue' ? 'overrides' : 'reads';
  const holder = /Ref(Step)?$/.test(node.shortType)
    ? (node.closest(({ shortType }) => !/Ref(Step)?$/.test(shortType)) ?? node)
    : node;
  const verb = BY_HOLDER.get(holder.shortType);
  if (verb && !(verb === 'sorts by' && kind === 'entity')) return verb;
  const isMember = kind === 'attribute' || kind === 'association';
  if (holder.type.startsWith('ImportMappings$') && (isMember || kind === 'entity')) {
    return kind === 'entity' && holder.string('ObjectHandling') === 'Create' ? 'creates' : 'changes';
  }
  if (/(XPath|Database)Source$/.test(holder.shortType)) return 'retrieves';
  if (kind === 'attribute' && INPUTS.test(holder.shortType) && holder.string('Editable') !== 'Never') return 'changes';
  if (kind === 'entity' && holder.shortType.endsWith('Source')) return 'shows';
  return isMember ? 'reads' : 'uses';
}

export function isDisabled({ node }: Pick<Reference, 'node'>): boolean {
  return node.closest(({ type }) => type === 'Microflows$ActionActivity')?.flag('Disabled') ?? false;
}

const PLACES = new Map([
  ['AccessRule', 'access rule'],
  ['EntityEvent', 'event handler'],
  ['EntityIndex', 'index'],
  ['ValidationRule', 'validation rule'],
  ['ExclusiveSplit', 'decision'],
  ['InheritanceSplit', 'decision'],
  ['SequenceFlow', 'decision'],
  ['EndEvent', 'return'],
  ['LoopedActivity', 'loop'],
  ['MenuItem', 'menu item'],
]);

/** The part of its document that a reference is in, for a reader to find it by; empty if there is none to name. */
export function placeOf({ node, from }: Pick<Reference, 'node' | 'from'>): string {
  for (let at: ModelNode | undefined = node; at && at !== from.node && at.parent; at = at.parent) {
    const place = PLACES.get(at.shortType);
    if (place) return place;
    if (at.shortType === 'PublishedRestServiceOperation') {
      return `${at.string('HttpMethod').toUpperCase()} ${at.parent.name}/${at.string('Path')}`.replace(/\/$/, '');
    }
    if (at.type.startsWith('ODataPublish$') && at.string('ExposedName')) return at.string('ExposedName');
    if (at.shortType === 'ServiceOperation') return at.string('MessageName');
    if (at.shortType === 'ModelSettings') return 'runtime settings';
    if (at.type === 'Microflows$ActionActivity') return '';
    if (at.name)
      return at.name === from.name ? '' : at.shortType.endsWith('Parameter') ? `parameter ${at.name}` : at.name;
  }
  return '';
}
