import { association, CASCADE } from '../../access/kit.ts';
import { entity, object, parameter } from '../../build-app.ts';
import {
  accessRule,
  type Cases,
  call,
  constant,
  type Fields,
  flow,
  order,
  page,
  rest,
  retrieve,
  running,
  type Spec,
  step,
  userRole,
} from '../kit.ts';

const guests = { EnableGuestAccess: true, GuestUserRole: 'Guest' };
const OWN = { XPathConstraint: "[System.owner = '[%CurrentUser%]']" };
const allowing = (role: string) => ({ AllowedModuleRoles: [`Shop.${role}`] });
const ruled = (...AccessRules: Fields[]) => [order({ AccessRules })];
const withRoles = (...UserRoles: Fields[]) => ({ UserRoles, AdminUserRole: 'Boss' });
const generalizing = (Generalization: string) => ({
  MaybeGeneralization: object('DomainModels$Generalization', { Generalization }),
});
const member = (field: string, name: string, AccessRights: string) =>
  object('DomainModels$MemberAccess', { [field]: name, AccessRights });
const set = (field: string, name: string, Value: string) =>
  object('Microflows$ChangeActionItem', { [field]: name, Value, Type: 'Set' });

const GRANT = set('Association', 'System.UserRoles', '$Role');
const roleNamed = (name: string) =>
  retrieve('Role', { Entity: 'System.UserRole', first: true, xpath: `[id = '[%UserRole_${name}%]']` });
const newAccount = (...Items: Fields[]) =>
  step('CreateChangeAction', { Entity: 'System.User', VariableName: 'Account', Commit: 'Yes', Items });
const grantToSelf = () => step('ChangeAction', { ChangeVariableName: 'currentUser', Commit: 'Yes', Items: [GRANT] });
const staffed = withRoles(userRole('Clerk'), userRole('Boss', { ManageAllRoles: true }));

function person(attribute: string, rights: string, fields: Fields = {}, name = 'Customer') {
  const MemberAccesses = [member('Attribute', `Shop.${name}.${attribute}`, rights)];
  return [entity(name, [attribute], { AccessRules: [accessRule('Clerk', rights, { MemberAccesses, ...fields })] })];
}

/** An order, and an entity that refers to it. */
function withPart(name: string, { ofOrder = OWN as Fields, ofPart = {} as Fields, link = {} as Fields } = {}): Spec {
  return {
    entities: [...ruled(accessRule('Clerk', 'ReadOnly', ofOrder)), ...person('Text', 'ReadOnly', ofPart, name)],
    associations: [association('Link', name, 'Order', link)],
  };
}

const imported = (otherEntities: Fields[]): Spec => ({ otherEntities, otherFromMarketplace: true });

function query(Argument: string, parameterName = 'statement') {
  const Value = object('Microflows$BasicCodeActionParameterValue', { Argument });
  const mapping = object('Microflows$JavaActionParameterMapping', { Parameter: `OQL.Execute.${parameterName}`, Value });
  return step('JavaActionCallAction', { JavaAction: 'OQL.Execute', ParameterMappings: [mapping] });
}
const JOINED = "'SELECT Code FROM Shop.Order WHERE Code = ''' + $Order/Code + ''''";
const searching = (nodes: Parameters<typeof flow>[1], rights = 'ReadWrite'): Spec => ({
  documents: [flow('ACT_Run', nodes, { aside: [parameter('Order', 'Shop.Order')] })],
  entities: ruled(accessRule('Clerk', rights)),
});
const text = (Name: string) =>
  object('Microflows$MicroflowParameter', { Name, VariableType: object('DataTypes$StringType') });
const variable = (VariableName: string, InitialValue: string) =>
  step('CreateVariableAction', { VariableName, InitialValue, VariableType: object('DataTypes$StringType') });

function navigating(profile: Fields, pageRoles: string[], security: Fields = guests): Spec {
  const Profiles = [object('Navigation$NavigationProfile', { Name: 'Responsive', Kind: 'Responsive', ...profile })];
  return {
    security,
    navigation: { Profiles },
    documents: [page('Home', [], { AllowedModuleRoles: pageRoles.map((role) => `Shop.${role}`) })],
  };
}
const HOME = { HomePage: object('Navigation$HomePage', { Page: 'Shop.Home' }) };
const MENU = {
  Menu: object('Menus$MenuItemCollection', {
    Items: [
      object('Menus$MenuItem', {
        Action: object('Forms$FormAction', { FormSettings: object('Forms$FormSettings', { Form: 'Shop.Home' }) }),
      }),
    ],
  }),
};

const client = (UseOptimizedClient: string) => [object('Forms$WebUIProjectSettingsPart', { UseOptimizedClient })];
export const configured = (fields: Fields) => [
  object('Settings$ConfigurationSettings', {
    Configurations: [object('Settings$ServerConfiguration', { Name: 'Default', ...fields })],
  }),
];
export const override = (ConstantId: string, holder: string, Value: string) => ({
  ConstantValues: [
    object('Settings$ConstantValue', { ConstantId, SharedOrPrivateValue: object(`Settings$${holder}`, { Value }) }),
  ],
});

function request(rights: string, fields: Fields): Spec {
  const Values = ['Open', 'Approved'].map((Name) => object('Enumerations$EnumerationValue', { Name }));
  return {
    entities: [entity('Order', ['Code:Shop.Status'], { AccessRules: [accessRule('Clerk', rights, fields)] })],
    documents: [object('Enumerations$Enumeration', { Name: 'Status', Values })],
  };
}

function storing(attribute: string, ...before: Parameters<typeof flow>[1]): Spec {
  const Items = [set('Attribute', `Shop.Login.${attribute}`, '$Text')];
  const stores = step('CreateChangeAction', { Entity: 'Shop.Login', VariableName: 'New', Items });
  return { ...running([...before, stores], flow('Encrypt', [])), entities: [entity('Login', [attribute])] };
}

const managing = (...ManageableRoles: string[]): Spec => ({
  security: withRoles(userRole('Clerk', { ManageableRoles }), userRole('Guest'), userRole('Boss')),
});

export const ACCESS: Cases = {
  'writable-approval': {
    breaks: [
      ['Clerk can make objects of Order and approve them too', request('ReadWrite', { ...OWN, AllowCreate: true })],
    ],
    spares: {
      'a status that is only read': request('ReadOnly', { ...OWN, AllowCreate: true }),
      'an approver, who makes no requests': request('ReadWrite', OWN),
    },
  },
  'plain-text-password': {
    breaks: [['SmtpWachtwoord is a stored string', storing('SmtpWachtwoord')]],
    spares: {
      'one that is encrypted first': storing('Password', call('Shop.Encrypt')),
      'a hint': storing('PasswordHint'),
    },
  },
  'account-creation': {
    breaks: [
      ['Clerk manages users with its own role', managing('Clerk')],
      [
        'lets the anonymous role Guest make an account with a user role and a fixed password',
        {
          security: guests,
          documents: [
            flow(
              'ACT_Run',
              [newAccount(GRANT, set('Attribute', 'System.User.Password', "'Winter2024!'"))],
              allowing('Guest'),
            ),
          ],
        },
      ],
      [
        'Shop.SUB_Add: `$Account = create System.User` lets Clerk make an account with the role Boss',
        {
          security: staffed,
          documents: [
            flow('ACT_Run', [call('Shop.SUB_Add')], allowing('Clerk')),
            flow('SUB_Add', [roleNamed('Boss'), newAccount(GRANT)]),
          ],
        },
      ],
    ],
    spares: {
      'an administrator': { security: staffed, documents: [flow('ACT_Run', [newAccount(GRANT)], allowing('Boss'))] },
      'entity access': {
        documents: [flow('ACT_Run', [newAccount()], { ...allowing('Clerk'), ApplyEntityAccess: true })],
      },
      'a role that manages a lesser one': managing('Guest'),
      'a flow that no user starts': running([newAccount(GRANT)]),
    },
  },
  'privilege-escalation': {
    breaks: [
      [
        'Clerk manages users, and so can get the role Desk, Boss',
        {
          security: withRoles(
            userRole('Clerk', { ManageableRoles: ['Desk'] }),
            userRole('Desk', { ManageableRoles: ['Boss'], ModuleRoles: ['System.Administrator'] }),
            userRole('Boss'),
          ),
        },
      ],
      [
        'lets Clerk give an account the role Boss',
        { security: staffed, documents: [flow('ACT_Run', [roleNamed('Boss'), grantToSelf()], allowing('Clerk'))] },
      ],
      [
        'a role that the caller picks',
        {
          security: staffed,
          documents: [
            flow('ACT_Run', [grantToSelf()], { ...allowing('Clerk'), aside: [parameter('Role', 'System.UserRole')] }),
          ],
        },
      ],
    ],
    spares: {
      'managing a lesser role': {
        security: withRoles(userRole('Clerk', { ManageableRoles: ['Guest'] }), userRole('Guest'), userRole('Boss')),
      },
      'a fixed, ordinary role': {
        security: staffed,
        documents: [flow('ACT_Run', [roleNamed('Clerk'), grantToSelf()], allowing('Clerk'))],
      },
    },
  },
  'anonymous-is-administrator': {
    breaks: [['Guest is the role of both', { security: { ...guests, AdminUserRole: 'Guest' } }]],
    spares: { 'two roles': { security: { ...guests, AdminUserRole: 'Clerk' } } },
  },
  'anonymous-administration-role': {
    breaks: [
      [
        'holds Administration.User',
        { security: { ...guests, UserRoles: [userRole('Guest', { ModuleRoles: ['Administration.User'] })] } },
      ],
    ],
    spares: {
      'a role of its own in that module': {
        security: { ...guests, UserRoles: [userRole('Guest', { ModuleRoles: ['Administration.Visitor'] })] },
      },
    },
  },
  'query-injection': {
    breaks: [
      ['joined from $Order/Code', searching([query(JOINED)])],
      ['joined from $Order/Code', searching([variable('Text', JOINED), query('trim($Text)')])],
      [
        'joined from $Name',
        { documents: [flow('ACT_Run', [query("'SELECT ' + $Name")], { ...allowing('Clerk'), aside: [text('Name')] })] },
      ],
    ],
    spares: {
      'an attribute that no user writes': searching([query(JOINED)], 'ReadOnly'),
      'an attribute that only the administrator writes': {
        ...searching([query(JOINED)]),
        security: { AdminUserRole: 'Clerk' },
      },
      'a value that only picks a branch': searching([query("'SELECT ' + (if $Order/Code = 'a' then 'A' else 'B')")]),
      'escaped text': searching([query("'SELECT ' + replaceAll($Order/Code, '[^a-z]', '')")]),
      'a parameter of the query': searching([query(JOINED, 'value')]),
    },
  },
  'unconstrained-write': {
    breaks: [
      ['Clerk can change every Order.', { entities: ruled(accessRule('Clerk', 'ReadWrite')) }],
      ['Clerk can delete every Customer, with its Email', { entities: person('Email', 'None', { AllowDelete: true }) }],
    ],
    spares: {
      'a constraint': { entities: ruled(accessRule('Clerk', 'ReadWrite', { ...OWN, AllowDelete: true })) },
      'an administrator': { security: staffed, entities: ruled(accessRule('Boss', 'ReadWrite')) },
      'the role of another system': {
        security: withRoles(userRole('Webserviceuser')),
        entities: ruled(accessRule('Webserviceuser', 'ReadWrite')),
      },
      'staff, in an app with customers': {
        security: withRoles(userRole('Employee'), userRole('Customer')),
        entities: ruled(accessRule('Employee', 'ReadWrite')),
      },
    },
  },
  'unconstrained-personal-read': {
    breaks: [
      ['Clerk can read Geboortedatum of every Customer', { entities: person('Geboortedatum', 'ReadOnly') }],
      ['Clerk can read Password of every Login', imported(person('Password', 'ReadOnly', {}, 'Login'))],
      ['Token of every Tag', { entities: person('Token', 'ReadOnly', {}, 'Tag') }],
      ['ApiKey of every Settings', { entities: person('ApiKey', 'ReadOnly', {}, 'Settings') }],
    ],
    spares: {
      'a constraint': { entities: person('Email', 'ReadOnly', OWN) },
      "a Marketplace module's addresses": imported(person('Email', 'ReadOnly')),
      "a template's placeholder": {
        entities: [
          entity('Tag', ['Token', 'Prefix', 'Suffix'], {
            AccessRules: [
              accessRule('Clerk', 'ReadOnly', { MemberAccesses: [member('Attribute', 'Shop.Tag.Token', 'ReadOnly')] }),
            ],
          }),
        ],
      },
      'a last name alone': { entities: person('LastName', 'ReadOnly') },
      'a name alone': { entities: person('FullName', 'ReadOnly') },
      'the address of a shop': { entities: person('Address', 'ReadOnly', {}, 'Store') },
    },
  },
  'unconstrained-part': {
    breaks: [
      ['Clerk can read only its own Order, but the OrderLine of every Order.', withPart('OrderLine')],
      ['the Remark of every Order', withPart('Remark', { link: CASCADE, ofPart: { XPathConstraint: "[Text != '']" } })],
    ],
    spares: {
      'a part that is constrained too': withPart('OrderLine', { ofPart: OWN }),
      'a whole that is open too': withPart('OrderLine', { ofOrder: {} }),
      'what only refers to it': withPart('Article'),
    },
  },
  'writable-constraint': {
    breaks: [
      [
        'The constraint for Clerk tests Shop.Order.Code',
        { entities: ruled(accessRule('Clerk', 'ReadWrite', { XPathConstraint: "[Code = 'mine']" })) },
      ],
    ],
    spares: {
      'a member that is only read': {
        entities: ruled(accessRule('Clerk', 'ReadOnly', { XPathConstraint: "[Code = 'mine']" })),
      },
      'another member': { entities: ruled(accessRule('Clerk', 'ReadWrite', { XPathConstraint: "[Note = 'Code']" })) },
    },
  },
  'anonymous-system-entity': {
    breaks: [
      [
        'which is a System.FileDocument',
        {
          security: guests,
          entities: [
            order({ ...generalizing('System.FileDocument'), AccessRules: [accessRule('Guest', 'ReadOnly', OWN)] }),
          ],
        },
      ],
    ],
    spares: { 'a plain entity': { security: guests, entities: ruled(accessRule('Guest', 'ReadOnly', OWN)) } },
  },
  'anonymous-write-access': {
    breaks: [
      [
        'Guest can create, change objects of Order',
        { security: guests, entities: ruled(accessRule('Guest', 'ReadWrite', { ...OWN, AllowCreate: true })) },
      ],
    ],
    spares: {
      'the own account, which a visitor lacks': {
        security: guests,
        entities: ruled(accessRule('Guest', 'ReadWrite', { XPathConstraint: "[id='[%CurrentUser%]']" })),
      },
      reading: { security: guests, entities: ruled(accessRule('Guest', 'ReadOnly', OWN)) },
    },
  },
  'anonymous-shared-role': {
    breaks: [
      [
        'shares Shop.Clerk with Clerk',
        {
          security: { ...guests, UserRoles: [userRole('Clerk'), userRole('Guest', { ModuleRoles: ['Shop.Clerk'] })] },
          entities: ruled(accessRule('Clerk', 'ReadOnly')),
        },
      ],
    ],
    spares: {
      "the visitors' own role": {
        security: { ...guests, UserRoles: [userRole('Clerk', { ModuleRoles: ['Shop.Guest'] }), userRole('Guest')] },
        entities: ruled(accessRule('Guest', 'ReadOnly')),
      },
    },
  },
  'anonymous-users': {
    breaks: [['Visitors get the role Guest', { security: guests }]],
    spares: { 'a role that is not let in': { security: { ...guests, EnableGuestAccess: false } } },
  },
  'hard-coded-secret': {
    breaks: [
      [
        'has Password as literal text',
        running([newAccount(set('Attribute', 'System.User.Password', "'Winter2024!'"))]),
      ],
      [
        'Its documentation holds',
        { documents: [flow('ACT_Run', [], { Documentation: 'The password is Xk29!mQz7pLw' })] },
      ],
    ],
    spares: {
      'a constant': running([newAccount(set('Attribute', 'System.User.Password', '@Shop.Password'))]),
      'what the rule on calls reports': running([rest({ authorization: "'Bearer Xk29mQz7pLw4Rt8vBn3c'" })]),
    },
  },
  'secret-in-configuration': {
    breaks: [
      ['Default has a value for the database password', { settings: configured({ DatabasePassword: 'hunter2' }) }],
      [
        'Shop.EncryptionKey',
        {
          documents: [constant('EncryptionKey')],
          settings: configured(override('Shop.EncryptionKey', 'SharedValue', 'Xk29mQz7pLw4Rt8v')),
        },
      ],
    ],
    spares: { 'a private value': { settings: configured(override('Shop.EncryptionKey', 'PrivateValue', '')) } },
  },
  'unreachable-navigation-page': {
    breaks: [
      ['Guest cannot open Shop.Home, its home page in the profile Responsive', navigating(HOME, ['Clerk'])],
      ['No role can open Shop.Home, in the menu', navigating(MENU, [])],
    ],
    spares: {
      'a menu item for some roles': navigating(MENU, ['Clerk']),
      'a role with only a Marketplace page': {
        ...navigating(HOME, ['Clerk'], {}),
        security: { UserRoles: [userRole('Clerk'), userRole('Guest', { CheckSecurity: true })] },
        other: [page('MyAccount', [], { AllowedModuleRoles: ['Shop.Guest'] })],
        otherFromMarketplace: true,
      },
      'a role for services, which has no page': navigating(HOME, ['Clerk'], {}),
    },
  },
  'strict-mode-off': {
    breaks: [['strict mode is off', { settings: client('Yes') }]],
    spares: {
      'strict mode': { settings: client('Yes'), security: { StrictMode: true } },
      'the Dojo client': { settings: client('No') },
    },
  },
};
