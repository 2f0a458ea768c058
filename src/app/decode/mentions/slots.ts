import { inWords } from '../../../platform/text.ts';
import type { Slot } from '../../model/mentions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { entryOf } from '../values.ts';

/** Fields that hold prose or outside data. All others are searched, known or not. */
const SILENT_FIELDS =
  /(Caption|Documentation|Description|Message|Namespace|(Json|Xml)Path|ExposedName|ExposedItemName)$|^(\$Type|Name|Text|Title|Summary|Class|Style|Example|OriginalValue|JsonSnippet|Contents?|WsdlString|Jslt|Category|Path|ImageString|Metadata|Contract|Remote(Name|Type)|Entity(Set|TypeName)|EdmType|ValidatedEntities|ServiceName|EventNamePrefix)$/;
const NAME_FIELDS =
  /(Microflow|Nanoflow|ModuleRoles|portMapping|ValueMapping)$|^(Entity|DestinationEntity|Form|Page|HomePagePage|Attribute|Association|AssociationId|Enumeration|Generalization|Child|Java(Script)?Action|MappingId|JsonStructure|XmlSchema|Menu|DocumentTemplate|Converter|Queue|AllowedRoles|Image|AttributePath|EntityPath|TooltipForm)$/;
const EXPRESSION_FIELDS = /Expression$|^(Argument|InitialValue|ReturnValue|Node|X[Pp]athConstraint)$/;
const REACHES_CODE = /(ActionParameterValue|flowCallParameterMapping|ChangeActionItem|VariableAction|EndEvent)$/;

/** Where only a namesake of another kind is left, as when a page is deleted and its entity is not, these name nothing. */
const REQUIRED_KINDS = {
  Entity: ['entity'],
  Enumeration: ['enumeration'],
  Form: ['page', 'snippet', 'layout'],
  TooltipForm: ['page'],
  Microflow: ['flow', 'rule'],
  Nanoflow: ['flow'],
  MappingId: ['mapping'],
  ReturnValueMapping: ['mapping'],
};

/** By stored type, then by field. Null marks a field that is not searched. */
const slots = new Map<string, Map<string, Slot | null>>();

export function slotOf(holder: ModelNode, field: string): Slot | null {
  let fields = slots.get(holder.type);
  if (!fields) {
    fields = new Map();
    slots.set(holder.type, fields);
  }
  let slot = fields.get(field);
  if (slot === undefined) {
    slot = newSlot(holder, field);
    fields.set(field, slot);
  }
  return slot;
}

function newSlot(holder: ModelNode, field: string): Slot | null {
  const form = formOf(holder, field);
  if (!form) return null;
  const isFlowValue = /^(Value|Type|ReturnType)$/.test(field) && holder.type.startsWith('Microflows$');
  return {
    form,
    likelyKinds: likelyKindsOf(holder.shortType, field),
    requiredKinds: entryOf(REQUIRED_KINDS, field) ?? [],
    mustResolve: NAME_FIELDS.test(field) || EXPRESSION_FIELDS.test(field) || isFlowValue,
    isParameter: field.endsWith('Parameter'),
    isPath: /(Path|Type)$/.test(field),
    reachesCode: REACHES_CODE.test(holder.type),
  };
}

function formOf({ type }: ModelNode, field: string): Slot['form'] | undefined {
  if (type === 'CustomBlobDocuments$CustomBlobDocument' && field === 'Contents') return 'json';
  if (SILENT_FIELDS.test(field)) return undefined;
  if (/xpath|^Constraint$/i.test(field)) return 'xpath';
  // The query of a database connection is SQL for another database, and an activity names such a query.
  if (type.startsWith('DatabaseConnector$') && field === 'Query') return type.endsWith('Action') ? 'name' : undefined;
  if (field === 'Oql' || field === 'Query') return 'oql';
  return /UserRoles?$|^ManageableRoles$/.test(field) ? 'user role' : 'name';
}

function likelyKindsOf(type: string, field: string): string[] {
  if (field.includes('Role')) return ['role'];
  if (/Entity|^(Generalization|Child)$/.test(field) || type === 'InheritanceCase') return ['entity'];
  if (type === 'SnippetCall' || type === 'SnippetParameterMapping') return ['snippet'];
  if (type === 'LayoutCall' || type === 'FormCallArgument') return ['layout'];
  if (/(Form|Page)$/.test(field) || type === 'PageParameterMapping') return ['page'];
  if (/Microflow|Converter/.test(field)) return ['microflow', 'rule'];
  if (field === 'SourceDocument') return ['view source', 'service'];
  if (field === 'Query') return ['database connection'];
  if (field === 'Parameter') return ['flow', 'rule', 'action', 'service'];
  const word = inWords(field.replace('JavaScript', 'Javascript')).replace(/ id$/, '').split(' ').at(-1) ?? '';
  const isValue = /^(value|argument|expression|type|path)$/.test(word);
  return isValue ? ['entity', 'enumeration', 'attribute', 'association'] : [word];
}
