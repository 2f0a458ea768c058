// What the object around a name says about it.
import type { Purpose } from '../../model/mentions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { attributePathOf, entityPathOf } from '../values.ts';

const PURPOSES = new Map<string, Purpose>([
  ['CreateChangeAction', 'creates'],
  ['CreateObjectClientAction', 'creates'],
  ['GridNewButton', 'creates'],
  ['ChangeActionItem', 'changes'],
  ['ColumnMapping', 'changes'],
  ['DatabaseRetrieveSource', 'retrieves'],
  ['AssociationRetrieveSource', 'retrieves'],
  ['Generalization', 'extends'],
  ['MemberAccess', 'sets access to'],
  ['ValidationRule', 'validates'],
  ['ValidationFeedbackAction', 'validates'],
  ['CrossAssociation', 'connects'],
  ['RetrieveSorting', 'sorts by'],
  ['GridSortItem', 'sorts by'],
  ['ConstantValue', 'overrides'],
]);
const INPUTS = new Set(['TextBox', 'TextArea', 'CheckBox', 'DatePicker', 'DropDown', 'RadioButtonGroup']);

export function purposeOf(node: ModelNode): Purpose {
  const holder = node.closest(({ shortType }) => !/Ref(Step)?$/.test(shortType)) ?? node;
  const { type, shortType } = holder;
  const purpose = PURPOSES.get(shortType);
  if (purpose) return purpose;
  if (type.startsWith('ImportMappings$'))
    return holder.string('ObjectHandling') === 'Create' ? 'imports new' : 'imports';
  if (shortType.endsWith('Source')) return /(XPath|Database)Source$/.test(shortType) ? 'retrieves' : 'supplies';
  return INPUTS.has(shortType) && holder.string('Editable') !== 'Never' ? 'edits' : '';
}

/** The entities that the XPath in this object may constrain. An access rule constrains the element that it is in. */
export function constrainedBy(holder: ModelNode, element: string): string[] {
  if (holder.shortType === 'AccessRule') return [element];
  if (holder.type.startsWith('Workflows$'))
    return [holder.type.includes('Group') ? 'System.WorkflowGroup' : 'System.User'];
  if (holder.shortType === 'WidgetValue') {
    const siblings = holder.parent?.parent?.children('Properties') ?? [];
    return siblings.flatMap((property) => entityIn(property.child('Value')));
  }
  // A selector's source leaves the entity to its widget, and a reference set selector to its source.
  const candidates = [holder, holder.child('DataSource'), holder.parent];
  return candidates.map(entityIn).find((entities) => entities.length > 0) ?? [];
}

function entityIn(node: ModelNode | undefined): string[] {
  const attributePath = attributePathOf(node).split('/');
  const entity =
    node?.string('Entity') ||
    entityPathOf(node).split('/').at(-1) ||
    attributePath.at(-2) ||
    attributePath.at(-1)?.split('.').slice(0, -1).join('.');
  return entity ? [entity] : [];
}
