import { attributeTypeOf } from '../../model/domain.ts';
import { isKind } from '../../model/elements.ts';
import { translate } from '../../model/values.ts';
import { defineTable } from '../table.ts';

export const entities = defineTable({
  name: 'entities',
  columns: ['qualified_name', 'module', 'name', 'persistable', 'generalization', 'source', 'documentation'],
  note: 'source is view, external or NULL',
  rowsOf(entity, { domain }) {
    if (!isKind(entity, 'entity')) return [];
    const { qualifiedName, module, name, generalization, source, documentation } = entity;
    return [
      {
        qualified_name: qualifiedName,
        module: module?.name,
        name,
        persistable: domain.isPersistable(qualifiedName),
        generalization,
        source: source?.kind,
        documentation: documentation || null,
      },
    ];
  },
});

export const attributes = defineTable({
  name: 'attributes',
  columns: ['entity', 'name', 'type', 'length', 'default_value', 'calculated_by'],
  note: 'without inherited ones; type is String, Enumeration(Mod.Name)…; length 0 is unlimited',
  rowsOf(attribute) {
    if (!isKind(attribute, 'attribute')) return [];
    const { owner, name, length, defaultValue, calculatedBy } = attribute;
    return [
      {
        entity: owner.qualifiedName,
        name,
        type: attributeTypeOf(attribute),
        length,
        default_value: defaultValue || null,
        calculated_by: calculatedBy || null,
      },
    ];
  },
});

export const associations = defineTable({
  name: 'associations',
  columns: ['qualified_name', 'module', 'from_entity', 'to_entity', 'type', 'owner', 'on_delete_from', 'on_delete_to'],
  note: 'type is Reference or ReferenceSet; deleting that end does keep, cascade or prevent',
  rowsOf(association) {
    if (!isKind(association, 'association')) return [];
    const { qualifiedName, module, from, to, type, ownership, onDelete } = association;
    return [
      {
        qualified_name: qualifiedName,
        module: module?.name,
        from_entity: from,
        to_entity: to,
        type,
        owner: ownership,
        on_delete_from: onDelete.from.kind,
        on_delete_to: onDelete.to.kind,
      },
    ];
  },
});

export const enumerationValues = defineTable({
  name: 'enumeration_values',
  columns: ['enumeration', 'name', 'caption'],
  note: '',
  rowsOf(element, app) {
    const values = isKind(element, 'enumeration') ? app.contentOf(element).values : [];
    return values.map(({ name, caption }) => ({
      enumeration: element.qualifiedName,
      name,
      caption: translate(caption, app.language),
    }));
  },
});

export const accessRules = defineTable({
  name: 'access_rules',
  columns: ['entity', 'number', 'module_role', 'can_create', 'can_delete', 'xpath'],
  note: 'a row for each rule and module role',
  rowsOf(entity) {
    const rules = isKind(entity, 'entity') ? entity.accessRules : [];
    return rules.flatMap((rule, index) =>
      rule.roles.map((role) => ({
        entity: entity.qualifiedName,
        number: index + 1,
        module_role: role,
        can_create: rule.create,
        can_delete: rule.delete,
        xpath: rule.xpath || null,
      })),
    );
  },
});
