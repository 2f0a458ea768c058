import type { App } from '../model/app.ts';
import type { Element } from '../model/elements.ts';
import { dataTypeOf } from '../model/versions.ts';
import { BSON, BsonCursor } from '../mpr/cursor.ts';
import type { ModelNode } from '../mpr/node.ts';
import { type Finder, scanExpression, scanOql } from './expressions.ts';
import { kindsNamedBy, type Reference, UNCERTAIN, verbFor } from './reference.ts';
import { Scope } from './scope.ts';

/** Objects that hold only prose, geometry, samples or a widget's schema. All others are searched, known or not. */
const SILENT_TYPES = new Set([
  'Texts$Text',
  'Forms$NoAction',
  'Forms$FormattingInfo',
  'Microflows$NoCase',
  'Forms$DesignPropertyValue',
  'CustomWidgets$CustomWidgetType',
  'CustomIcons$CustomIcon',
  'JsonStructures$JsonElement',
  'Microflows$BezierCurve',
  'Microflows$Annotation',
  'DomainModels$Annotation',
  'AppServices$Msd',
]);

/** Fields that hold prose or outside data. All others are searched, known or not. */
const SILENT_FIELDS =
  /(Caption|Documentation|Description|Message|Url|Password|Location|Namespace|(Json|Xml)Path|ExposedName|ExposedItemName)$|^(\$Type|Name|Text|Title|Summary|Class|Style|Example|OriginalValue|JsonSnippet|Contents?|WsdlString|Jslt|Category|Path|ImageString)$/;
const USER_ROLE_FIELDS = /UserRoles?$|^ManageableRoles$/;

/** A string without any of these holds no qualified name, path or XPath. */
const NAME_MARKS = new Uint8Array(256);
for (const mark of './[') NAME_MARKS[mark.charCodeAt(0)] = 1;

/** A list that holds only its marker. */
const EMPTY_LIST_SIZE = 12;

const OBJECT_VERBS = new Map([
  ['Microflows$ChangeAction', { field: 'ChangeVariableName', how: 'changes' }],
  ['Microflows$CommitAction', { field: 'CommitVariableName', how: 'commits' }],
  ['Microflows$DeleteAction', { field: 'DeleteVariableName', how: 'deletes' }],
  ['Microflows$RollbackAction', { field: 'RollbackVariableName', how: 'rolls back' }],
]);

type FieldRole = 'silent' | 'xpath' | 'oql' | 'user role' | 'name or expression';
const fieldRoles = new Map<string, FieldRole>();

function roleOf(field: string): FieldRole {
  let role = fieldRoles.get(field);
  if (role) return role;
  if (SILENT_FIELDS.test(field) && field !== 'HttpAuthenticationPassword' && field !== 'CustomLocation')
    role = 'silent';
  else if (/xpath|^Constraint$/i.test(field)) role = 'xpath';
  else if (field === 'Oql' || field === 'Query') role = 'oql';
  else role = USER_ROLE_FIELDS.test(field) ? 'user role' : 'name or expression';
  fieldRoles.set(field, role);
  return role;
}

/** Finds what one document, entity or association refers to, by looking at every string in it. */
export class ReferenceWalk {
  readonly references: Reference[] = [];
  readonly #app: App;
  readonly #from: Element;
  readonly #scope: Scope;
  readonly #attributesNamed: Finder['attributesNamed'];
  /** User roles go by a bare name, and only these documents name them so. */
  readonly #readsBareNames: boolean;

  constructor(app: App, from: Element, attributesNamed: Finder['attributesNamed']) {
    this.#app = app;
    this.#from = from;
    this.#scope = new Scope(app, from.node);
    this.#attributesNamed = attributesNamed;
    this.#readsBareNames = !from.module;
  }

  visit(node: ModelNode): void {
    if (SILENT_TYPES.has(node.type)) return;
    this.#implied(node);
    for (const cursor = node.cursor(); cursor.next(); ) {
      const { kind } = cursor;
      if (kind === BSON.document || kind === BSON.string) this.#value(node, cursor, cursor);
      else if (kind === BSON.array && cursor.end - cursor.start > EMPTY_LIST_SIZE) {
        for (const item = new BsonCursor(cursor.bytes, cursor.start); item.next(); ) this.#value(node, cursor, item);
      }
    }
  }

  #value(node: ModelNode, field: BsonCursor, value: BsonCursor): void {
    if (value.kind === BSON.document) this.visit(node.nodeAt(value));
    else if (value.kind === BSON.string && (value.stringHasAny(NAME_MARKS) || this.#readsBareNames)) {
      const key = field.key();
      const role = roleOf(key);
      if (role !== 'silent') this.#text(node, key, role, value.string());
    }
  }

  #text(node: ModelNode, field: string, role: FieldRole, text: string): void {
    if (role === 'user role') this.#add(node, this.#app.find(text, 'user role'), 'uses');
    else if (role === 'oql') scanOql(text, this.#finder(node, 'retrieves'));
    else if (role === 'xpath') {
      const constrained =
        node.shortType === 'AccessRule' ? [this.#from.qualifiedName] : this.#scope.constrainedBy(node);
      scanExpression(text, this.#finder(node, 'reads'), constrained);
    } else if (/\w\.\w|\$\w+\s*\/|%/.test(text) && !this.#name(node, field, text)) {
      // A Java or JavaScript action is often told by name what to run or create.
      const named = /ActionParameterValue$/.test(node.type) && text.match(/^\s*'([\w.]+)'\s*$/)?.[1];
      for (const element of named ? this.#app.named(named) : []) this.#add(node, element, 'names');
      scanExpression(text, this.#finder(node, /(Path|Type)$/.test(field) ? undefined : 'reads'));
    }
  }

  /** A whole string that is a qualified name: of an element, or of a part of one, such as a parameter or an image. */
  #name(node: ModelNode, field: string, text: string): boolean {
    let candidates = this.#app.named(text);
    if (candidates.length === 0 && /^\w+\.\w+\.[\w. -]+$/.test(text)) {
      const owners = this.#app.named(text.slice(0, text.indexOf('.', text.indexOf('.') + 1)));
      candidates = owners.filter(({ kind }) => kind !== 'entity' && kind !== 'enumeration');
      // The call that a parameter belongs to names its target already.
      if (/Parameter$/.test(field) && candidates.length > 0) return true;
    }
    if (candidates.length > 1) {
      const kinds = kindsNamedBy(node, field);
      const fitting = candidates.filter(({ kind }) => kinds.test(kind));
      if (fitting.length > 0) candidates = fitting;
    }
    for (const element of candidates) this.#add(node, element, verbFor(node, element));
    return candidates.length > 0;
  }

  /** References that are no qualified name: by variable, by pointer, or by a bare enumeration value. */
  #implied(node: ModelNode): void {
    const { domain } = this.#app;
    switch (node.type) {
      case 'Microflows$ChangeAction':
      case 'Microflows$CommitAction':
      case 'Microflows$DeleteAction':
      case 'Microflows$RollbackAction':
      case 'Microflows$CreateChangeAction':
        this.#objectAction(node);
        break;
      case 'Microflows$AssociationRetrieveSource': {
        const starts = this.#scope.typesOf(node.string('StartVariableName'), node);
        for (const entity of domain.across(node.string('AssociationId'), starts))
          this.#add(node, domain.entities.get(entity), 'retrieves');
        break;
      }
      case 'Forms$DeleteClientAction':
      case 'Forms$GridDeleteButton':
        for (const entity of this.#scope.typesOf('currentObject', node))
          this.#add(node, domain.entities.get(entity), 'deletes');
        break;
      case 'Microflows$EnumerationCase':
        this.#enumerationCase(node);
        break;
      case 'Enumerations$Condition': {
        const attribute = this.#app.find(node.parent?.string('Attribute') ?? '', 'attribute');
        this.#enumerationValue(node, attribute?.node, node.string('AttributeValue'));
        break;
      }
      case 'DomainModels$StoredValue':
        this.#enumerationValue(node, node.parent, node.string('DefaultValue'));
        break;
      case 'DomainModels$IndexedAttribute': {
        const attributes = domain.entities.get(this.#from.qualifiedName)?.attributes;
        this.#add(
          node,
          attributes?.find((each) => each.node.id === node.pointer('AttributePointer')),
          'indexes',
        );
        break;
      }
    }
  }

  #objectAction(action: ModelNode): void {
    const verb = OBJECT_VERBS.get(action.type);
    const entities = verb ? this.#scope.typesOf(action.string(verb.field), action) : [action.string('Entity')];
    for (const entity of entities.map((name) => this.#app.domain.entities.get(name))) {
      if (verb) this.#add(action, entity, verb.how);
      if (action.string('Commit').startsWith('Yes')) this.#add(action, entity, 'commits');
    }
  }

  #enumerationValue(node: ModelNode, attribute: ModelNode | undefined, value: string): void {
    const enumeration = value && attribute?.child('NewType')?.string('Enumeration');
    if (enumeration) this.#add(node, this.#app.find(`${enumeration}.${value}`, 'enumeration value'), 'reads');
  }

  #enumerationCase(node: ModelNode): void {
    const value = node.string('Value');
    if (value === 'true' || value === 'false') return;
    const split = this.#scope.object(node.parent?.pointer('OriginPointer') ?? '');
    for (const enumeration of split ? this.#enumerationsDecidedBy(split) : []) {
      this.#add(node, this.#app.find(`${enumeration}.${value}`, 'enumeration value'), 'reads');
    }
  }

  #enumerationsDecidedBy(split: ModelNode): string[] {
    const condition = split.child('SplitCondition');
    const rule = this.#app.find(condition?.child('RuleCall')?.string('Microflow') ?? '', 'rule');
    if (rule) return [dataTypeOf(rule.node)?.name ?? ''];
    return scanExpression(condition?.string('Expression') ?? '', {
      ...this.#finder(split, 'reads'),
      found: (): void => {},
    });
  }

  /** Without a verb, the text is a path or a type in the older, stringly form, and counts as its parts would. */
  #finder(node: ModelNode, verb: string | undefined): Finder {
    return {
      app: this.#app,
      attributesNamed: this.#attributesNamed,
      typesOf: (variable: string): string[] => this.#scope.typesOf(variable, node),
      found: (element: Element, certain: boolean): void => {
        const how = verb === 'retrieves' && element.kind !== 'entity' ? 'reads' : (verb ?? verbFor(node, element));
        this.#add(node, element, certain ? how : UNCERTAIN);
      },
    };
  }

  #add(node: ModelNode, to: Element | undefined, how: string): void {
    if (to) this.references.push({ from: this.#from, to, how, node });
  }
}
