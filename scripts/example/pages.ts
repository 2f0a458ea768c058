// The example's pages and navigation.
import { object, objectType } from '../../test/app/build-app.ts';

type Fields = Record<string, unknown>;

export function translated(english: string, dutch?: string) {
  const Items = Object.entries({ en_US: english, nl_NL: dutch }).flatMap(([LanguageCode, Text]) =>
    Text ? [object('Texts$Translation', { LanguageCode, Text })] : [],
  );
  return object('Texts$Text', { Items });
}

const template = (english: string, dutch?: string) =>
  object('Forms$ClientTemplate', { Template: translated(english, dutch) });
const entityRef = (Entity: string) => object('DomainModels$DirectEntityRef', { Entity });
const showPage = (Form: string) => object('Forms$FormAction', { FormSettings: object('Forms$FormSettings', { Form }) });
const callFlow = (Microflow: string) =>
  object('Forms$MicroflowAction', { MicroflowSettings: object('Forms$MicroflowSettings', { Microflow }) });

const field = (Name: string, Attribute: string, english: string, dutch?: string) =>
  object('Forms$TextBox', {
    Name,
    AttributeRef: object('DomainModels$AttributeRef', { Attribute }),
    LabelTemplate: template(english, dutch),
  });
const button = (Name: string, Action: Fields, english: string, dutch?: string) =>
  object('Forms$ActionButton', { Name, Action, CaptionTemplate: template(english, dutch) });

function dataView(Name: string, entity: string, Widgets: Fields[]) {
  const SourceVariable = object('Forms$PageVariable', { PageParameter: entity.replace('Shop.', '') });
  const DataSource = object('Forms$DataViewSource', { EntityRef: entityRef(entity), SourceVariable });
  return object('Forms$DataView', {
    Name,
    DataSource,
    Widgets,
    Appearance: object('Forms$Appearance', { Class: 'shop-card' }),
  });
}

function page(Name: string, Title: Fields, roles: string[], Widgets: Fields[], entity?: string) {
  const argument = object('Forms$FormCallArgument', { Parameter: 'Shop.Main.Content', Widgets });
  const parameter =
    entity && object('Forms$PageParameter', { Name: entity.replace('Shop.', ''), ParameterType: objectType(entity) });
  return object('Forms$Page', {
    id: Name,
    Name,
    Title,
    AllowedModuleRoles: roles.map((role) => `Shop.${role}`),
    Parameters: parameter ? [parameter] : [],
    FormCall: object('Forms$LayoutCall', { Form: 'Shop.Main', Arguments: [argument] }),
  });
}

export function pages() {
  const signUp = object('Forms$CreateObjectClientAction', {
    EntityRef: entityRef('Shop.Signup'),
    PageSettings: object('Forms$FormSettings', { Form: 'Shop.Signup_New' }),
  });
  const dojoChart = object('CustomWidgets$CustomWidget', {
    Name: 'salesChart',
    Type: object('CustomWidgets$CustomWidgetType', {
      WidgetId: 'SalesChart.widget.SalesChart',
      WidgetName: 'Sales chart',
    }),
  });
  const orders = object('Forms$ListView', {
    Name: 'orders',
    DataSource: object('Forms$ListViewXPathSource', { EntityRef: entityRef('Shop.Order') }),
    Widgets: [
      field('number', 'Shop.Order.Number', 'Number', 'Nummer'),
      button('open', showPage('Shop.Order_Edit'), 'Open', 'Openen'),
    ],
  });
  const content = object('Forms$WebLayoutContent', {
    LayoutType: 'Responsive',
    Widgets: [object('Forms$Placeholder', { Name: 'Content' })],
  });
  return [
    object('Forms$Layout', { id: 'Main', Name: 'Main', Content: content }),
    page(
      'Home',
      translated('Welcome', 'Welkom'),
      ['Visitor', 'Customer', 'Employee'],
      [button('signUp', signUp, 'Sign up', 'Registreren')],
    ),
    page(
      'Signup_New',
      translated('Sign up', 'Registreren'),
      ['Visitor'],
      [
        dataView('signup', 'Shop.Signup', [
          field('email', 'Shop.Signup.Email', 'E-mail', 'E-mail'),
          field('password', 'Shop.Signup.Password', 'Password', 'Wachtwoord'),
          button('register', callFlow('Shop.ACT_Customer_Register'), 'Register', 'Registreren'),
        ]),
      ],
      'Shop.Signup',
    ),
    page('Order_Overview', translated('Orders', 'Bestellingen'), ['Customer', 'Employee'], [orders]),
    page(
      'Order_Edit',
      translated('Order', 'Bestelling'),
      ['Customer', 'Employee'],
      [
        dataView('order', 'Shop.Order', [
          field('address', 'Shop.Order.Address', 'Delivery address'),
          button('ship', callFlow('Shop.ACT_Order_Ship'), 'Ship', 'Verzenden'),
        ]),
      ],
      'Shop.Order',
    ),
    page('Sales_Report', translated('Sales'), [], [dojoChart]),
  ];
}

export function navigation() {
  const item = (Caption: Fields, target: string) => object('Menus$MenuItem', { Caption, Action: showPage(target) });
  const Items = [
    item(translated('Orders', 'Bestellingen'), 'Shop.Order_Overview'),
    item(translated('Sales', 'Verkoop'), 'Shop.Sales_Report'),
  ];
  const profile = object('Navigation$NavigationProfile', {
    Name: 'Responsive',
    Kind: 'Responsive',
    HomePage: object('Navigation$HomePage', { Page: 'Shop.Home' }),
    Menu: object('Menus$MenuItemCollection', { Items }),
  });
  return object('Navigation$NavigationDocument', { Profiles: [profile] });
}
