// The rules that follow Mendix's Best Practice Recommender, and those of accessibility.
import { entity, idOf, object } from '../../build-app.ts';
import { attributeRef, customWidget, database, form, template, widget } from '../../pages/kit.ts';
import {
  accessRule,
  type Cases,
  change,
  commit,
  create,
  draft,
  type Fields,
  flow,
  order,
  page,
  rest,
  retrieve,
  running,
  type Spec,
  step,
  textBox,
} from '../kit.ts';

const showing = (...widgets: Fields[]): Spec => ({ documents: [page('Home', widgets)] });
const ruled = (...AccessRules: Fields[]): Spec => ({ entities: [order({ AccessRules })] });
const where = (XPathConstraint: string, rights = 'ReadOnly', role = 'Clerk') =>
  accessRule(role, rights, { XPathConstraint });
const heading = (level: number) =>
  widget('DynamicText', `h${level}`, { RenderMode: `H${level}`, Content: template('Hi') });
const orders = (name: string, Widgets: Fields[] = [], source: Fields = {}) =>
  widget('ListView', name, { DataSource: database('Shop.Order', source), Widgets });
const OnClick = form('ClosePageClientAction');
const Icon = form('GlyphIcon', { Code: 57_345 });

function calculated(...widgets: Fields[]): Spec {
  const Value = object('DomainModels$CalculatedValue', { Microflow: 'Shop.CAL_Total' });
  const Attributes = [object('DomainModels$Attribute', { Name: 'Code', Value })];
  return { ...showing(...widgets), entities: [order({ Attributes, AccessRules: [where('')] })] };
}

function withCode(unique: boolean, spec: Spec): Spec {
  const NewType = object('DomainModels$AutoNumberAttributeType');
  const RuleInfo = object('DomainModels$UniqueRuleInfo');
  const ValidationRules = unique
    ? [object('DomainModels$ValidationRule', { Attribute: 'Shop.Order.Code', RuleInfo })]
    : [];
  return {
    ...spec,
    entities: [order({ Attributes: [object('DomainModels$Attribute', { Name: 'Code', NewType })], ValidationRules })],
  };
}

function sorted(XPathConstraint = ''): Spec {
  const SortItems = [form('GridSortItem', { AttributeRef: attributeRef('Shop.Order.Code') })];
  return showing(orders('all', [], { XPathConstraint, SortBar: form('GridSortBar', { SortItems }) }));
}

function published(): Spec {
  const ChildMembers = [object('ODataPublish$PublishedAttribute', { Attribute: 'Shop.Order.Code', IsPartOfKey: true })];
  const EntityTypes = [object('ODataPublish$EntityType', { Entity: 'Shop.Order', ExposedName: 'Order', ChildMembers })];
  return { documents: [object('ODataPublish$PublishedODataService2', { Name: 'Feed', EntityTypes })] };
}

function behindButton(...nodes: ReturnType<typeof step>[]): Spec {
  const MicroflowSettings = form('MicroflowSettings', { Microflow: 'Shop.ACT_Run' });
  return running(
    nodes,
    page('Home', [widget('ActionButton', 'go', { Action: form('MicroflowAction', { MicroflowSettings }) })]),
  );
}

function tied(from: string): Spec {
  const link = object('DomainModels$CrossAssociation', {
    Name: 'Link',
    ParentPointer: idOf(from),
    Child: 'System.Session',
  });
  return { entities: [draft, entity('Order', [])], associations: [link] };
}

const image = (properties: Fields) =>
  customWidget('logo', properties, { WidgetId: 'com.mendix.widget.web.image.Image' });

export const RECOMMENDATIONS: Cases = {
  'unused-calculated-attribute': {
    breaks: [['Nothing uses Code, which Shop.CAL_Total calculates', calculated()]],
    spares: { 'one that a page shows': calculated(textBox('Shop.Order.Code')) },
  },
  'query-for-each-row': {
    breaks: [['`inner` asks the server for data for each row of `outer`', showing(orders('outer', [orders('inner')]))]],
    spares: { 'a list in a data view': showing(widget('DataView', 'outer', { Widgets: [orders('inner')] })) },
  },
  'repeated-commit': {
    breaks: [
      [
        '`commit $A` commits what `change $A` has just committed',
        running([change('A', 'Yes'), change('A'), commit('A')]),
      ],
    ],
    spares: { 'a query between them': running([commit('A'), retrieve('All'), change('A', 'Yes')]) },
  },
  'write-before-external-call': {
    breaks: [['runs after `commit $Order`', running([commit('Order'), rest()])]],
    spares: {
      'the call first': running([rest(), commit('Order')]),
      'a new object': running([create('Log', { Commit: 'Yes' }), rest()]),
    },
  },
  'redundant-access-rule': {
    breaks: [
      [
        'Access rule 2, of Shop.Clerk, grants nothing that rule 1 does not',
        ruled(where('[Code=1]'), where('[Code = 1]')),
      ],
      ['rule 1, of Shop.Clerk, has an XPath that limits nothing', ruled(where('[Code = 1]'), where('', 'ReadWrite'))],
    ],
    spares: {
      'more rights on fewer objects': ruled(where('[Code = 1]', 'ReadWrite'), where('')),
      'another role': ruled(where(''), where('', 'ReadOnly', 'Guest')),
    },
  },
  'negating-access-rules': {
    breaks: [
      ['rule 2 is the negation of that of rule 1', ruled(where('[Code = 1]', 'ReadWrite'), where('[not(Code = 1)]'))],
      ['rule 1 is the negation', ruled(where('[Paid = false()]', 'ReadWrite'), where('[Paid]'))],
    ],
    spares: { 'another condition': ruled(where('[Code = 1]'), where('[not(Code = 2)]')) },
  },
  'object-tied-to-session': {
    breaks: [['ties the non-persistable Shop.Draft to System.Session', tied('Draft')]],
    spares: { 'a persistable entity': tied('Order') },
  },
  'client-only-microflow': {
    breaks: [['only opens or closes pages, for Shop.Home', behindButton(step('CloseFormAction'))]],
    spares: {
      'a commit': behindButton(commit('Order'), step('CloseFormAction')),
      'one that no page calls': { documents: [flow('SUB_Close', [step('CloseFormAction')])] },
    },
  },
  'unindexed-sort': {
    breaks: [['`all` sorts all objects by Shop.Order.Code', withCode(false, sorted())]],
    spares: { 'a unique attribute': withCode(true, sorted()), 'a constraint': withCode(false, sorted('[Note = 1]')) },
  },
  'unindexed-odata-key': {
    breaks: [['No index starts with Shop.Order.Code, the key of Order', withCode(false, published())]],
    spares: { 'a unique attribute': withCode(true, published()) },
  },
  'missing-label': {
    breaks: [
      ['text box `box`, button `bin`', showing(textBox('Shop.Order.Code'), widget('ActionButton', 'bin', { Icon }))],
    ],
    spares: {
      'a label': showing(textBox('Shop.Order.Code', { LabelTemplate: template('Code') })),
      'a screen reader caption': showing(textBox('Shop.Order.Code', { ScreenReaderLabel: template('Code') })),
      'a tooltip': showing(widget('ActionButton', 'bin', { Icon, Tooltip: template('Delete') })),
    },
  },
  'missing-alt-text': {
    breaks: [
      ['on `home`', showing(widget('StaticImageViewer', 'home', { ClickAction: OnClick }))],
      ['on `logo`', showing(image({ onClick: { Action: OnClick } }))],
    ],
    spares: {
      decoration: showing(widget('StaticImageViewer', 'swirl')),
      'a text': showing(widget('ImageViewer', 'photo', { AlternativeText: template('The product') })),
      "a widget's text": showing(
        image({ onClick: { Action: OnClick }, alternativeText: { TextTemplate: template('Home') } }),
      ),
    },
  },
  'heading-order': {
    breaks: [['`h4` is H4 after H2', showing(heading(1), heading(2), heading(4))]],
    spares: {
      'a step down, and any step up': showing(heading(2), heading(3), heading(4), heading(1)),
      'a snippet between them': showing(heading(1), widget('SnippetCallWidget', 'part'), heading(3)),
    },
  },
};
