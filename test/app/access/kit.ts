// A shop whose clerk reaches more than the rules give: by a flow, an event handler, delete behavior and a service.
import { AppLibrary } from '../../../src/app/library.ts';
import { entity, idOf, object } from '../build-app.ts';
import { call, type Fields, flow, page, remove, retrieve, type Spec, userRole, writeShop } from '../review/kit.ts';

export const OWN = "[System.owner = '[%CurrentUser%]']";
export const allowing = (...roles: string[]) => ({ AllowedModuleRoles: roles.map((role) => `Shop.${role}`) });

/** `members` has the rights by qualified name. */
export function rule(role: string, members: Record<string, string>, fields: Fields = {}) {
  const MemberAccesses = Object.entries(members).map(([Attribute, AccessRights]) =>
    object('DomainModels$MemberAccess', { Attribute, AccessRights }),
  );
  return object('DomainModels$AccessRule', { ...allowing(role), MemberAccesses, ...fields });
}

export const association = (Name: string, from: string, to: string, fields: Fields = {}) =>
  object('DomainModels$Association', { id: Name, Name, ParentPointer: idOf(from), ChildPointer: idOf(to), ...fields });

export const CASCADE = {
  DeleteBehavior: object('DomainModels$DeleteBehavior', { ChildDeleteBehavior: 'DeleteMeAndReferences' }),
};

const purging = (name: string, Entity: string, fields: Fields = {}) =>
  flow(name, [retrieve('All', { Entity }), remove('All')], fields);

export const SHOP: Spec = {
  security: {
    EnableGuestAccess: true,
    GuestUserRole: 'Guest',
    UserRoles: [userRole('Clerk', { ManageableRoles: ['Guest'] }), userRole('Guest')],
  },
  entities: [
    entity('Order', ['Code', 'Email'], {
      AccessRules: [
        rule('Clerk', { 'Shop.Order.Code': 'ReadOnly', 'Shop.Order.Email': 'None' }, { AllowCreate: true }),
        rule('Clerk', { 'Shop.Order.Email': 'ReadWrite' }, { AllowDelete: true, XPathConstraint: OWN }),
      ],
      Events: [object('DomainModels$EntityEvent', { Moment: 'Before', Type: 'Delete', Microflow: 'Shop.BDe_Order' })],
    }),
    entity('RushOrder', [], {
      MaybeGeneralization: object('DomainModels$Generalization', { Generalization: 'Shop.Order' }),
    }),
    ...['Line', 'Log', 'Invoice', 'Stock', 'Price'].map((name) => entity(name, ['Code'])),
  ],
  associations: [association('Line_Order', 'Line', 'Order', CASCADE)],
  documents: [
    page('Home', [], allowing('Clerk', 'Guest')),
    page('Old', [], { ...allowing('Clerk'), Excluded: true }),
    flow('ACT_Close', [call('Shop.SUB_Purge')], { ...allowing('Clerk'), ApplyEntityAccess: true }),
    purging('SUB_Purge', 'Shop.Invoice'),
    purging('BDe_Order', 'Shop.Log'),
    purging('ACT_Checked', 'Shop.Price', { ...allowing('Clerk'), ApplyEntityAccess: true }),
    purging('API_Clear', 'Shop.Stock'),
    object('Rest$PublishedRestService', {
      Name: 'Api',
      AuthenticationTypes: [],
      Resources: [
        object('Rest$PublishedRestServiceResource', {
          Operations: [
            object('Rest$PublishedRestServiceOperation', { HttpMethod: 'Delete', Microflow: 'Shop.API_Clear' }),
          ],
        }),
      ],
    }),
  ],
};

export const open = (spec: Spec) => new AppLibrary().open(writeShop(spec));
