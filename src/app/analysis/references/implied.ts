import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import { dataTypeOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { scanExpression } from './expressions.ts';
import { verbFor } from './reference.ts';
import type { Scope } from './scope.ts';

export interface Holder {
  app: App;
  from: Element;
  scope: Scope;
  add(node: ModelNode, to: Element | undefined, how: string): void;
}

type Rule = (node: ModelNode, holder: Holder) => void;

function addEntities(node: ModelNode, names: string[], how: string, holder: Holder): void {
  for (const name of names) holder.add(node, holder.app.domain.entities.get(name), how);
}

function addValue(node: ModelNode, enumeration: string | undefined, value: string, holder: Holder): void {
  if (enumeration) holder.add(node, holder.app.find(`${enumeration}.${value}`, 'enumeration value'), 'reads');
}

const enumerationOf = (attribute: ModelNode | undefined): string | undefined =>
  attribute?.child('NewType')?.string('Enumeration');
const commits = (action: ModelNode): boolean => action.string('Commit').startsWith('Yes');

function onVariable(field: string, how: string): Rule {
  return (action: ModelNode, holder: Holder): void => {
    const entities = holder.scope.typesOf(action.string(field), action);
    addEntities(action, entities, how, holder);
    if (commits(action)) addEntities(action, entities, 'commits', holder);
  };
}

const deletesCurrentObject: Rule = (node, holder) =>
  addEntities(node, holder.scope.typesOf('currentObject', node), 'deletes', holder);

function enumerationCase(node: ModelNode, holder: Holder): void {
  const { app, scope } = holder;
  const value = node.string('Value');
  if (value === 'true' || value === 'false') return;
  const condition = scope.object(node.parent?.pointer('OriginPointer') ?? '')?.child('SplitCondition');
  if (!condition) return;
  const rule = app.find(condition.child('RuleCall')?.string('Microflow') ?? '', 'rule');
  const enumerations = rule
    ? [dataTypeOf(rule.node)?.name]
    : scanExpression(condition.string('Expression'), {
        app,
        typesOf: (variable: string): string[] => scope.typesOf(variable, condition),
        attributesNamed: (): Element[] => [],
        found: (): void => {},
      });
  for (const enumeration of enumerations) addValue(node, enumeration, value, holder);
}

/** An extension's document is JSON, in which a string that is a whole qualified name is a reference. */
function namesInJson(node: ModelNode, holder: Holder): void {
  for (const [, name = ''] of node.string('Contents').matchAll(/(?<!\\)"(\w+(?:\.\w+)+)"/g)) {
    for (const element of holder.app.named(name)) holder.add(node, element, verbFor(node, element));
  }
}

/** References that are no qualified name, by the type of the object: by variable, by pointer, or by a bare enumeration value. */
export const IMPLIED = new Map(
  Object.entries<Rule>({
    Microflows$ChangeAction: onVariable('ChangeVariableName', 'changes'),
    Microflows$CommitAction: onVariable('CommitVariableName', 'commits'),
    Microflows$DeleteAction: onVariable('DeleteVariableName', 'deletes'),
    Microflows$SendExternalObject: onVariable('VariableNameToBeSent', 'commits'),
    Microflows$DeleteExternalObject: onVariable('DeleteVariableName', 'deletes'),
    DatabaseConnector$ExecuteDatabaseQueryAction: (node, holder) =>
      addEntities(node, holder.scope.queriedBy(node), 'retrieves', holder),
    CustomBlobDocuments$CustomBlobDocument: namesInJson,
    Microflows$RollbackAction: onVariable('RollbackVariableName', 'rolls back'),
    Microflows$CreateChangeAction: (node, holder) =>
      addEntities(node, commits(node) ? [node.string('Entity')] : [], 'commits', holder),
    Microflows$AssociationRetrieveSource: (node, holder) => {
      const starts = holder.scope.typesOf(node.string('StartVariableName'), node);
      addEntities(node, holder.app.domain.across(node.string('AssociationId'), starts), 'retrieves', holder);
    },
    Microflows$EnumerationCase: enumerationCase,
    Forms$DeleteClientAction: deletesCurrentObject,
    Forms$GridDeleteButton: deletesCurrentObject,
    Enumerations$Condition: (node, holder) => {
      const attribute = holder.app.find(node.parent?.string('Attribute') ?? '', 'attribute');
      addValue(node, enumerationOf(attribute?.node), node.string('AttributeValue'), holder);
    },
    DomainModels$StoredValue: (node, holder) =>
      addValue(node, enumerationOf(node.parent), node.string('DefaultValue'), holder),
    DomainModels$IndexedAttribute: (node, holder) => {
      const id = node.pointer('AttributePointer');
      holder.add(
        node,
        holder.app.partsOf(holder.from).find((attribute) => attribute.node.id === id),
        'indexes',
      );
    },
  }),
);
