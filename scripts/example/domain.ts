// The example's domain model and security.
import { idOf, object } from '../../test/app/build-app.ts';
import { translated } from './pages.ts';

type Fields = Record<string, unknown>;

const ATTRIBUTES: Record<string, Record<string, string>> = {
  Customer: { FullName: 'String', Email: 'String', BirthDate: 'DateTime' },
  Order: { Number: 'AutoNumber', Placed: 'DateTime', Address: 'String', Status: 'Enumeration' },
  OrderLine: { Product: 'String', Amount: 'Decimal', Shipped: 'Boolean' },
  Signup: { Email: 'String', Password: 'String' },
};
const TYPE_FIELDS: Record<string, Fields> = {
  String: { Length: 200 },
  Enumeration: { Enumeration: 'Shop.OrderStatus' },
};

type Rule = [role: string, rights: 'ReadOnly' | 'ReadWrite', fields?: Fields];

function entity(Name: string, Location: string, rules: Rule[], MaybeGeneralization = stored(true)) {
  const Attributes = Object.entries(ATTRIBUTES[Name]).map(([attribute, type]) =>
    object('DomainModels$Attribute', {
      id: `${Name}.${attribute}`,
      Name: attribute,
      NewType: object(`DomainModels$${type}AttributeType`, TYPE_FIELDS[type]),
    }),
  );
  const AccessRules = rules.map(([role, AccessRights, fields]) =>
    object('DomainModels$AccessRule', {
      id: `${Name} for ${role}`,
      AllowedModuleRoles: [`Shop.${role}`],
      MemberAccesses: Object.entries(ATTRIBUTES[Name]).map(([attribute, type]) =>
        object('DomainModels$MemberAccess', {
          Attribute: `Shop.${Name}.${attribute}`,
          AccessRights: type === 'AutoNumber' ? 'ReadOnly' : AccessRights,
        }),
      ),
      ...fields,
    }),
  );
  return object('DomainModels$EntityImpl', { id: Name, Name, Location, Attributes, AccessRules, MaybeGeneralization });
}

const stored = (Persistable: boolean) => object('DomainModels$NoGeneralization', { Persistable });

function association(from: string, to: string, ChildDeleteBehavior: string) {
  return object('DomainModels$Association', {
    id: `${from}_${to}`,
    Name: `${from}_${to}`,
    ParentPointer: idOf(from),
    ChildPointer: idOf(to),
    ParentConnection: '0;50',
    ChildConnection: '100;50',
    DeleteBehavior: object('DomainModels$DeleteBehavior', { ChildDeleteBehavior }),
  });
}

/** In the earlier version a customer only reads, and only their own orders. */
export function domainModel(isEarlier: boolean) {
  const employee: Rule = ['Employee', 'ReadWrite', { AllowCreate: true, AllowDelete: true }];
  const ownOrders: Rule = ['Customer', 'ReadOnly', { XPathConstraint: "[Shop.Order_Customer = '[%CurrentUser%]']" }];
  const self: Rule = ['Customer', 'ReadWrite', { XPathConstraint: "[id = '[%CurrentUser%]']" }];
  return object('DomainModels$DomainModel', {
    Documentation: 'Customers place orders, and employees ship them.',
    Entities: [
      entity(
        'Customer',
        '100;100',
        [employee, self],
        object('DomainModels$Generalization', { Generalization: 'System.User' }),
      ),
      entity('Order', '480;100', [employee, isEarlier ? ownOrders : ['Customer', 'ReadWrite', { AllowDelete: true }]]),
      entity('OrderLine', '860;100', [employee]),
      entity('Signup', '100;340', [['Visitor', 'ReadWrite', { AllowCreate: true }]], stored(false)),
    ],
    Associations: [
      association('Order', 'Customer', 'DeleteMeButKeepReferences'),
      association('OrderLine', 'Order', 'DeleteMeAndReferences'),
    ],
  });
}

export function orderStatus() {
  const captions = { Open: 'Open', Paid: 'Betaald', Shipped: 'Verzonden' };
  const Values = Object.entries(captions).map(([Name, dutch]) =>
    object('Enumerations$EnumerationValue', { id: Name, Name, Caption: translated(Name, dutch) }),
  );
  return object('Enumerations$Enumeration', { Name: 'OrderStatus', Values });
}

const MODULE_ROLES = { Employee: 'Employee', Customer: 'Customer', Anonymous: 'Visitor' };

export function moduleSecurity() {
  const ModuleRoles = Object.values(MODULE_ROLES).map((Name) =>
    object('Security$ModuleRole', { id: `role ${Name}`, Name }),
  );
  return object('Security$ModuleSecurity', { ModuleRoles });
}

export function appSecurity() {
  return object('Security$ProjectSecurity', {
    SecurityLevel: 'CheckEverything',
    AdminUserName: 'ShopOwner',
    AdminUserRole: 'Employee',
    EnableGuestAccess: true,
    GuestUserRole: 'Anonymous',
    UserRoles: Object.entries(MODULE_ROLES).map(([Name, role]) =>
      object('Security$UserRole', { id: `user role ${Name}`, Name, ModuleRoles: [`Shop.${role}`, 'System.User'] }),
    ),
  });
}
