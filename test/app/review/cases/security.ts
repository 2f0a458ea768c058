import { object } from '../../build-app.ts';
import {
  accessRule,
  type Cases,
  constant,
  count,
  draft,
  type Fields,
  flow,
  order,
  page,
  remove,
  rest,
  retrieve,
  running,
  type Spec,
  step,
  textBox,
  userRole,
} from '../kit.ts';
import { configured, override } from './access.ts';

const guests = { EnableGuestAccess: true, GuestUserRole: 'Guest' };
const ruled = (...AccessRules: Fields[]) => [order({ AccessRules })];
const OWN = { XPathConstraint: "[System.owner = '[%CurrentUser%]']" };
const FOR_CLERK = { AllowedModuleRoles: ['Shop.Clerk'] };
const policy = (MinimumLength: number, strict: boolean): Spec => ({
  security: {
    PasswordPolicySettings: object('Security$PasswordPolicySettings', {
      MinimumLength,
      RequireDigit: strict,
      RequireMixedCase: strict,
    }),
  },
});
const service = (type: string, fields: Fields): Spec => ({ documents: [object(type, { Name: 'Api', ...fields })] });
const soap = (HeaderAuthentication: string) =>
  service('WebServices$PublishedService', {
    VersionedWebServices: [object('WebServices$VersionedServiceImpl', { HeaderAuthentication })],
  });
const open = (nodes: Parameters<typeof flow>[1], rule: Fields, fields: Fields = {}): Spec => ({
  documents: [flow('ACT_Run', nodes, { ...FOR_CLERK, ...fields })],
  entities: ruled(rule),
});
const showing = (widget: Fields, ...documents: Fields[]): Spec => ({
  documents: [page('Home', [widget], FOR_CLERK), ...documents],
  entities: ruled(accessRule('Clerk', 'ReadOnly')),
});
const imported = (document: Fields): Spec => ({ other: [document], otherFromMarketplace: true });
const DemoUsers = [object('Security$DemoUserImpl', { UserName: 'demo' })];

const returned = (ReturnValue: string) => step('Microflows$EndEvent', { ReturnValue });

const byKey = (Name: string): Spec =>
  open(
    [retrieve('Orders', { xpath: `[Code = $${Name}]` }), returned('$Orders')],
    accessRule('Clerk', 'ReadOnly', OWN),
    {
      aside: [object('Microflows$MicroflowParameter', { Name, VariableType: object('DataTypes$StringType') })],
    },
  );

export const SECURITY: Cases = {
  'security-level': {
    breaks: [
      ['Security: The security level is off', { security: { SecurityLevel: 'CheckNothing' } }],
      ['prototype', { security: { SecurityLevel: 'CheckFormsAndMicroflows' } }],
    ],
    spares: { production: {} },
  },
  'security-check-off': {
    breaks: [['Check security is off', { security: { CheckSecurity: false } }]],
    spares: { 'an app without security': { security: { CheckSecurity: false, SecurityLevel: 'CheckNothing' } } },
  },
  'anonymous-access-without-constraint': {
    breaks: [
      [
        'Shop.Order: The anonymous role Guest can read, change every Order',
        { security: guests, entities: ruled(accessRule('Guest', 'ReadWrite')) },
      ],
    ],
    spares: {
      'a constraint': { security: guests, entities: ruled(accessRule('Guest', 'ReadWrite', OWN)) },
      'another role': { security: guests, entities: ruled(accessRule('Clerk', 'ReadWrite')) },
      'guests that are not let in': {
        security: { ...guests, EnableGuestAccess: false },
        entities: ruled(accessRule('Guest', 'ReadWrite')),
      },
    },
  },
  'anonymous-manages-users': {
    breaks: [
      ['with Clerk', { security: { ...guests, UserRoles: [userRole('Guest', { ManageableRoles: ['Clerk'] })] } }],
    ],
    spares: {
      'another role': {
        security: { ...guests, UserRoles: [userRole('Guest'), userRole('Clerk', { ManageAllRoles: true })] },
      },
    },
  },
  'exposed-secret': {
    breaks: [
      ['Shop.ApiKey', { documents: [constant('ApiKey', { ExposedToClient: true })] }],
      [
        'Shop.Mail',
        {
          documents: [constant('Mail', { ExposedToClient: true })],
          settings: configured(override('Shop.Mail', 'SharedValue', 'smtp://shop:Xk29mQz7pLw4@mail.internal')),
        },
      ],
    ],
    spares: {
      'a secret on the server': { documents: [constant('ApiKey')] },
      'names that are only about secrets': {
        documents: ['TokenEndpoint', 'PublicApiKey', 'CacheKey'].map((name) =>
          constant(name, { ExposedToClient: true }),
        ),
      },
    },
  },
  'service-without-authentication': {
    breaks: [
      ['Shop.Api: The service at /v1', service('Rest$PublishedRestService', { Path: 'v1', AuthenticationTypes: [] })],
      ['Shop.Api', service('ODataPublish$PublishedODataService2', { AuthenticationTypes: [] })],
      ['Shop.Api', soap('None')],
      ['Other.Api', imported(object('Rest$PublishedRestService', { Name: 'Api', AuthenticationTypes: [] }))],
    ],
    spares: {
      basic: service('Rest$PublishedRestService', { AuthenticationTypes: ['Basic'] }),
      'single sign-on from the Marketplace': imported(
        object('Rest$PublishedRestService', { Name: 'Api', Path: 'oauth/v2', AuthenticationTypes: [] }),
      ),
      'a login header': soap('UsernamePassword'),
    },
  },
  'secret-in-constant': {
    breaks: [
      ['Shop.Mail_Password', { documents: [constant('Mail_Password', { DefaultValue: 'hunter2' })] }],
      ['Other.ApiKey', imported(constant('ApiKey', { DefaultValue: 'Xk29mQz7pLw4Rt8v' }))],
    ],
    spares: {
      'the stand-in of a Marketplace module': imported(constant('Password', { DefaultValue: '1' })),
      'no value, or a placeholder': {
        documents: ['', '<password>', 'ChangeMe'].map((DefaultValue, index) =>
          constant(`Password${index}`, { DefaultValue }),
        ),
      },
    },
  },
  'hard-coded-credential': {
    breaks: [['the header Authorization', running([rest({ authorization: "'Bearer ' + 'abc123'" })])]],
    spares: { 'a constant': running([rest({ authorization: "'Bearer ' + @Shop.Token" })]) },
  },
  'microflow-bypasses-entity-access': {
    breaks: [
      [
        'ignores the XPath constraint that limits Clerk',
        open([retrieve('Orders'), returned('$Orders')], accessRule('Clerk', 'ReadOnly', OWN)),
      ],
      [
        'has a member that is returned to Clerk',
        open([retrieve('Order', { first: true }), returned('$Order/Code')], accessRule('Guest', 'ReadOnly')),
      ],
      ['ignores the XPath constraint that limits Clerk', byKey('Code')],
      ['lets Clerk delete Shop.Order', open([retrieve('Orders'), remove('Orders')], accessRule('Clerk', 'ReadOnly'))],
    ],
    spares: {
      'a key that cannot be guessed': byKey('Token'),
      'a retrieve that is only counted': open(
        [retrieve('Orders'), count('Orders')],
        accessRule('Clerk', 'ReadOnly', OWN),
      ),
      'an administrator': {
        ...open([retrieve('Orders'), remove('Orders')], accessRule('Clerk', 'ReadOnly')),
        security: { AdminUserRole: 'Clerk' },
      },
      'entity access': open([retrieve('Orders'), returned('$Orders')], accessRule('Clerk', 'ReadOnly', OWN), {
        ApplyEntityAccess: true,
      }),
      'a retrieve for the current user': open(
        [retrieve('Orders', { xpath: OWN.XPathConstraint }), returned('$Orders')],
        accessRule('Clerk', 'ReadOnly', OWN),
      ),
      'a retrieve that repeats the constraint': open(
        [retrieve('Orders', { xpath: '[Code != empty][Open]' }), returned('$Orders')],
        accessRule('Clerk', 'ReadOnly', { XPathConstraint: '[Open = true()]' }),
      ),
      'what the role may do anyway': open(
        [retrieve('Orders'), remove('Orders')],
        accessRule('Clerk', 'ReadOnly', { AllowDelete: true }),
      ),
    },
  },
  'page-shows-unreadable-data': {
    breaks: [
      ['Shop.Home: It shows Note of Shop.Order, which Clerk cannot read', showing(textBox('Shop.Order.Note'))],
      [
        'Note of Shop.Order (in Shop.Part)',
        showing(
          object('Forms$SnippetCall', { Form: 'Shop.Part' }),
          object('Forms$Snippet', { Name: 'Part', Widgets: [textBox('Shop.Order.Note')] }),
        ),
      ],
    ],
    spares: {
      'a readable attribute': showing(textBox('Shop.Order.Code')),
      'a widget for another role': showing(
        textBox('Shop.Order.Note', {
          ConditionalVisibilitySettings: object('Forms$ConditionalVisibilitySettings', { ModuleRoles: ['Shop.Guest'] }),
        }),
      ),
    },
  },
  'demo-users': {
    breaks: [['with 1 account', { security: { EnableDemoUsers: true, DemoUsers } }]],
    spares: { 'accounts that are off': { security: { EnableDemoUsers: false, DemoUsers } } },
  },
  'weak-password-policy': {
    breaks: [
      ['a password of 7 characters.', policy(7, true)],
      ['8 characters, without a digit', policy(8, false)],
    ],
    spares: { 'eight mixed characters': policy(8, true), 'a passphrase': policy(16, false) },
  },
  'default-administrator': {
    breaks: [['MxAdmin', { security: { AdminUserName: 'MxAdmin' } }]],
    spares: { 'another name': { security: { AdminUserName: 'MxAdmin_7f' } } },
  },
  'entity-without-access-rules': {
    breaks: [
      ['Shop.Order: Order is persistable', {}],
      ['yet Shop.Home shows it', { documents: [page('Home', [textBox('Shop.Order.Code')])] }],
    ],
    spares: {
      'a rule': { entities: [...ruled(accessRule('Clerk', 'None')), draft] },
      'a view entity': { entities: [order({ Source: object('DomainModels$OqlViewEntitySource') })] },
      'a prototype': { security: { SecurityLevel: 'CheckFormsAndMicroflows' } },
    },
  },
  'default-write-access': {
    breaks: [
      ['for Shop.Clerk', { entities: ruled(accessRule('Clerk', 'None', { DefaultMemberAccessRights: 'ReadWrite' })) }],
    ],
    spares: {
      'write access by member': {
        entities: ruled(accessRule('Clerk', 'ReadWrite', { DefaultMemberAccessRights: 'None' })),
      },
    },
  },
};
