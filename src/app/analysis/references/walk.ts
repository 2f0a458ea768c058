import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import type { ModelNode, StringField } from '../../mpr/node.ts';
import { Sweep, type SweepRules } from '../../mpr/sweep.ts';
import { type Finder, literalsOf, scanExpression, scanOql, scanQuery } from './expressions.ts';
import { type Holder, IMPLIED } from './implied.ts';
import { kindsNamedBy, type LooseName, type Reference, UNCERTAIN, verbFor } from './reference.ts';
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
  /(Caption|Documentation|Description|Message|Namespace|(Json|Xml)Path|ExposedName|ExposedItemName)$|^(\$Type|Name|Text|Title|Summary|Class|Style|Example|OriginalValue|JsonSnippet|Contents?|WsdlString|Jslt|Category|Path|ImageString|Metadata|Contract|Remote(Name|Type)|Entity(Set|TypeName)|EdmType|ValidatedEntities|ServiceName|EventNamePrefix)$/;
const USER_ROLE_FIELDS = /UserRoles?$|^ManageableRoles$/;

/** Fields that are known to hold one name, and those known to hold an expression. Elsewhere `a.b` may be anything. */
const NAME_FIELDS =
  /(Microflow|Nanoflow|ModuleRoles|portMapping|ValueMapping)$|^(Entity|DestinationEntity|Form|Page|HomePagePage|Attribute|Association|AssociationId|Enumeration|Generalization|Child|Java(Script)?Action|MappingId|JsonStructure|XmlSchema|Menu|DocumentTemplate|Converter|Queue|AllowedRoles|Image|AttributePath|EntityPath|TooltipForm)$/;
/** Where only a namesake of another kind is left, as when a page is deleted and its entity is not, these name nothing. */
const REQUIRED_KINDS = new Map(
  Object.entries({
    Entity: /^entity$/,
    Enumeration: /^enumeration$/,
    Form: /^(page|snippet|layout)$/,
    TooltipForm: /^page$/,
    Microflow: /flow$|^rule$/,
    Nanoflow: /flow$/,
    MappingId: /mapping$/,
    ReturnValueMapping: /mapping$/,
  }),
);
const EXPRESSION_FIELDS = /Expression$|^(Argument|InitialValue|ReturnValue|Node|X[Pp]athConstraint)$/;
const holdsExpression = (node: ModelNode, field: string): boolean =>
  EXPRESSION_FIELDS.test(field) || (/^(Value|Type|ReturnType)$/.test(field) && node.type.startsWith('Microflows$'));

/** The objects whose value is stored or passed, and so can reach code. That of a log or message is only shown. */
const HANDS_ON = /(ActionParameterValue|flowCallParameterMapping|ChangeActionItem|VariableAction|EndEvent)$/;

type FieldRole = 'silent' | 'xpath' | 'oql' | 'user role' | 'name or expression';
const fieldRoles = new Map<string, FieldRole>();

function roleOf(field: string): FieldRole {
  let role = fieldRoles.get(field);
  if (role) return role;
  if (SILENT_FIELDS.test(field)) role = 'silent';
  else if (/xpath|^Constraint$/i.test(field)) role = 'xpath';
  else if (field === 'Oql' || field === 'Query') role = 'oql';
  else role = USER_ROLE_FIELDS.test(field) ? 'user role' : 'name or expression';
  fieldRoles.set(field, role);
  return role;
}

function mayRefer(field: string, text: string): boolean {
  // The call that a parameter belongs to names its target already.
  if (field === 'Parameter') return !/^\w+\.\w+\.\w+$/.test(text);
  return roleOf(field) !== 'name or expression' || /\w\.\w|\$\w+\s*\/|%/.test(text);
}

const ALL_STRINGS: SweepRules = {
  skippedTypes: SILENT_TYPES,
  reportedTypes: new Set(IMPLIED.keys()),
  wantsField: (field: string): boolean => roleOf(field) !== 'silent',
  wantsText: mayRefer,
};
/** User roles go by a bare name, and only the documents of the whole app name them so. */
const APP_SWEEP = new Sweep(ALL_STRINGS);
/** A string without any of these marks holds no qualified name, path or XPath. */
const MODULE_SWEEP = new Sweep({ ...ALL_STRINGS, marks: './[' });

/** Finds what one document, entity or association refers to, by looking at every string in it. */
export class ReferenceWalk implements Holder {
  readonly references: Reference[] = [];
  readonly loose: LooseName[] = [];
  /** The qualified names that expressions hold as text. */
  readonly quoted: string[] = [];
  readonly app: App;
  readonly from: Element;
  readonly scope: Scope;
  readonly #attributesNamed: Finder['attributesNamed'];

  constructor(app: App, from: Element, attributesNamed: Finder['attributesNamed']) {
    this.app = app;
    this.from = from;
    this.scope = new Scope(app, from.node);
    this.#attributesNamed = attributesNamed;
  }

  run(): void {
    const sites: StringField[] = [];
    try {
      (this.from.module ? MODULE_SWEEP : APP_SWEEP).run(this.from.node, sites);
    } finally {
      for (const { node, field, text } of sites) {
        if (field) this.#text(node, field, roleOf(field), text);
        else IMPLIED.get(node.type)?.(node, this);
      }
    }
  }

  #text(node: ModelNode, field: string, role: FieldRole, text: string): void {
    if (role === 'user role') this.add(node, this.app.find(text, 'user role'), 'uses');
    // The query of a database connection is SQL for another database, and an activity names such a query.
    else if (role === 'oql' && node.type.startsWith('DatabaseConnector$')) this.#name(node, field, text);
    else if (role === 'oql') scanOql(text, this.#finder(node, field, 'retrieves'));
    else if (role === 'xpath') {
      const constrained = node.shortType === 'AccessRule' ? [this.from.qualifiedName] : this.scope.constrainedBy(node);
      scanExpression(text, this.#finder(node, field, 'reads'), constrained);
    } else if (!this.#name(node, field, text)) {
      if (HANDS_ON.test(node.type) && text.includes("'")) this.#literals(node, literalsOf(text));
      scanExpression(text, this.#finder(node, field, /(Path|Type)$/.test(field) ? undefined : 'reads'));
    }
  }

  /** Code is often told by name what to run or create, or is given a query that is put together from pieces. */
  #literals(node: ModelNode, literals: string[]): void {
    for (const element of literals.flatMap((literal) => this.app.named(literal))) {
      if (element !== this.from) this.add(node, element, 'names');
    }
    // Text can be anything, so a doubtful name in it is neither a usage nor a broken reference.
    scanQuery(literals.join(' '), {
      app: this.app,
      typesOf: (): string[] => [],
      attributesNamed: (): Element[] => [],
      found: (element: Element): void => this.add(node, element, element.kind === 'entity' ? 'retrieves' : 'reads'),
    });
  }

  /** A whole string that is a qualified name: of an element, or of a part of one, such as a parameter or an image. */
  #name(node: ModelNode, field: string, text: string): boolean {
    // Most expressions end here, before the cost of a look-up.
    if (/[\n$@'(]/.test(text)) return false;
    const candidates = this.app.named(text);
    const [only] = candidates;
    if (!only || candidates.length > 1 || REQUIRED_KINDS.get(field)?.test(only.kind) === false) {
      return this.#doubtfulName(node, field, text);
    }
    this.add(node, only, verbFor(node, only));
    return true;
  }

  /** A name that is held by no element, by several, or by one of the wrong kind. Rare, and so kept out of the hot path. */
  #doubtfulName(node: ModelNode, field: string, text: string): boolean {
    let candidates = this.app.named(text);
    if (candidates.length === 0 && /^\w+\.\w+\.[\w. -]+$/.test(text)) {
      const owners = this.app.named(text.slice(0, text.indexOf('.', text.indexOf('.') + 1)));
      candidates = owners.filter(({ kind }) => kind !== 'entity' && kind !== 'enumeration');
      if (/Parameter$/.test(field) && candidates.length > 0) return true;
    }
    const required = REQUIRED_KINDS.get(field);
    if (required && candidates.length > 0 && !candidates.some(({ kind }) => required.test(kind))) {
      this.loose.push({ name: text, node });
      return true;
    }
    if (candidates.length > 1) {
      const kinds = kindsNamedBy(node, field);
      const fitting = candidates.filter(({ kind }) => kinds.test(kind));
      if (fitting.length > 0) candidates = fitting;
    }
    for (const element of candidates) this.add(node, element, verbFor(node, element));
    return candidates.length > 0;
  }

  /** Without a verb, the text is a path or a type in the older, stringly form, and counts as its parts would. */
  #finder(node: ModelNode, field: string, verb: string | undefined): Finder {
    return {
      app: this.app,
      attributesNamed: this.#attributesNamed,
      typesOf: (variable: string): string[] => this.scope.typesOf(variable, node),
      found: (element: Element, certain: boolean): void => {
        const how = verb === 'retrieves' && element.kind !== 'entity' ? 'reads' : (verb ?? verbFor(node, element));
        this.add(node, element, certain ? how : UNCERTAIN);
      },
      missing: (name: string): void => {
        if (NAME_FIELDS.test(field) || holdsExpression(node, field)) this.loose.push({ name, node });
      },
      quoted: (name: string): void => void this.quoted.push(name),
    };
  }

  add(node: ModelNode, to: Element | undefined, how: string): void {
    if (to) this.references.push({ from: this.from, to, how, node });
  }
}
