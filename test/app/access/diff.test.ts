import { expect, test } from 'vitest';
import { matchApps } from '../../../src/app/diff/changes.ts';
import { dataLosses } from '../../../src/app/diff/data-loss.ts';
import { diffRights } from '../../../src/app/diff/rights.ts';
import { rightsText } from '../../../src/operations/app/diff-lead-text.ts';
import { entity, idOf, object } from '../build-app.ts';
import { declare, type Fields, flow, page, remove, retrieve, type Spec, userRole } from '../review/kit.ts';
import { allowing, association, CASCADE, OWN, open, rule } from './kit.ts';

function rightsBetween(before: Spec, after: Spec) {
  const [was, is] = [open(before), open(after)];
  return rightsText(diffRights(was.model, is.model, matchApps(was, is).renames))
    .split('\n')
    .slice(1);
}
const lossesBetween = (before: Spec, after: Spec) =>
  dataLosses(matchApps(open(before), open(after))).map(({ element, message }) => `${element} ${message}`);

const attribute = (Name: string, type = 'String', fields: Fields = {}, own: Fields = {}) =>
  object('DomainModels$Attribute', {
    id: 'attribute',
    Name,
    NewType: object(`DomainModels$${type}AttributeType`, fields),
    ...own,
  });
const orderWith = (Attributes: Fields[], fields: Fields = {}): Spec => ({
  entities: [entity('Order', [], { Attributes, ...fields })],
});
const reading = (XPathConstraint: string, name = 'Code', entityName = 'Order') =>
  orderWith([attribute(name)], {
    Name: entityName,
    AccessRules: [rule('Clerk', { [`Shop.${entityName}.${name}`]: 'ReadOnly' }, { XPathConstraint })],
  });

test('dropping a constraint grants, and adding one takes away', () => {
  expect(rightsBetween(reading(OWN), reading(''))).toEqual([
    '+ Clerk can now, on Shop.Order: read Code (every object)',
  ]);
  expect(rightsBetween(reading(''), reading(OWN))).toEqual([
    '- Clerk can no longer, on Shop.Order: read Code (every object)',
  ]);
});

test('a rename changes no right and loses no data', () => {
  const sides = [reading("[Code = 'Code']"), reading("[Number = 'Code']", 'Number', 'Purchase')] as const;
  expect([...rightsBetween(...sides), ...lossesBetween(...sides)]).toEqual([]);
});

test('names settings, pages, and what a flow newly reaches past the rules', () => {
  const app = (ApplyEntityAccess: boolean, role: string, security: Fields): Spec => ({
    security,
    documents: [
      page('Home', [], allowing(role)),
      flow('ACT_Purge', [retrieve('All'), remove('All')], { ...allowing('Clerk'), ApplyEntityAccess }),
    ],
  });
  expect(
    rightsBetween(app(true, 'Clerk', {}), app(false, 'Guest', { EnableGuestAccess: true, GuestUserRole: 'Guest' })),
  ).toEqual([
    '! Anonymous users now have all the rights of the role Guest.',
    '+ Guest (anonymous) can now open Shop.Home',
    '+ Clerk can now, on Shop.Order: delete; read (past the rules, by Shop.ACT_Purge)',
    '- Clerk can no longer open Shop.Home',
  ]);
});

test("an XPath's layout is no change, and a space in a text is one", () => {
  expect(rightsBetween(reading("[Code='a b']"), reading("[\n  Code = 'a b'\n]"))).toEqual([]);
  expect(rightsBetween(reading("[Code = 'ab']"), reading("[Code = 'a b']"))).toEqual([
    "+ Clerk can now, on Shop.Order: read Code (where [Code = 'a b'])",
    "- Clerk can no longer, on Shop.Order: read Code (where [Code = 'ab'])",
  ]);
});

test('the XPath of a flow that goes past the rules counts as that of a rule does', () => {
  const purging = (xpath: string): Spec => ({
    documents: [flow('ACT_Purge', [retrieve('All', { xpath }), remove('All')], allowing('Clerk'))],
  });
  const right = 'on Shop.Order: delete; read (past the rules, by Shop.ACT_Purge';
  expect(rightsBetween(purging(OWN), purging(''))).toEqual([`+ Clerk can now, ${right})`]);
  expect(rightsBetween(purging(''), purging(OWN))).toEqual([`- Clerk can no longer, ${right})`]);
  expect(rightsBetween(purging(OWN), purging('[Code = $A]'))).toContain(
    `+ Clerk can now, ${right}, limited to [Code = $A])`,
  );
  expect(rightsBetween(purging('[Code = $A]'), purging('[Code=$B]'))).toEqual([]);
});

test('a member that a flow newly reads past the rules is granted, though the role reads another', () => {
  const showing = (ApplyEntityAccess: boolean): Spec => ({
    entities: [entity('Order', ['Code', 'Note'], { AccessRules: [rule('Clerk', { 'Shop.Order.Code': 'ReadOnly' })] })],
    documents: [
      flow('ACT_Show', [retrieve('One', { first: true }), declare('$One/Note')], {
        ...allowing('Clerk'),
        ApplyEntityAccess,
      }),
    ],
  });
  expect(rightsBetween(showing(true), showing(false))).toEqual([
    '+ Clerk can now, on Shop.Order: read Note (past the rules, by Shop.ACT_Show)',
  ]);
});

test('managing users without a role is a right', () => {
  const managing = (ManageUsersWithoutRoles: boolean): Spec => ({
    security: { UserRoles: [userRole('Clerk', { ManageUsersWithoutRoles })] },
  });
  expect(rightsBetween(managing(false), managing(true))).toEqual(['+ Clerk can now manage users with (no role)']);
  expect(rightsBetween(managing(true), managing(false))).toEqual(['- Clerk can no longer manage users with (no role)']);
});

const owned = (HasOwnerAttr: boolean): Spec =>
  orderWith([], { MaybeGeneralization: object('DomainModels$NoGeneralization', { Persistable: true, HasOwnerAttr }) });
const TRANSIENT = { MaybeGeneralization: object('DomainModels$NoGeneralization', { Persistable: false }) };
const code = (type: string, fields?: Fields, own?: Fields) => orderWith([attribute('Code', type, fields, own)]);
const linked = (fields: Fields): Spec => ({ associations: [association('Order_Order', 'Order', 'Order', fields)] });
/** `Open as Paid` is the value Open under another name. */
const statuses = (...names: string[]): Spec => ({
  ...code('Enumeration', { Enumeration: 'Shop.Status' }),
  documents: [
    object('Enumerations$Enumeration', {
      Name: 'Status',
      Values: names.map((Name) =>
        object('Enumerations$EnumerationValue', { id: Name.split(' as ')[0], Name: Name.split(' as ').at(-1) }),
      ),
    }),
  ],
});

test.each<[string, Spec, Spec]>([
  ['Shop.Order is removed', code('String'), { entities: [] }],
  ['Shop.Order is no longer persistable', orderWith([]), orderWith([], TRANSIENT)],
  ['Shop.Order.Code is removed', code('String'), orderWith([])],
  ['Shop.Order.Code is cut from unlimited to 20', code('String', { Length: 0 }), code('String', { Length: 20 })],
  ['Shop.Order.Code goes from Decimal to Integer', code('Decimal'), code('Integer')],
  [
    'Shop.Order.Code was deleted and made again',
    code('String', {}, { GUID: idOf('a') }),
    code('String', {}, { GUID: idOf('b') }),
  ],
  ['Shop.Status no longer has Open', statuses('Open', 'Paid'), statuses('Paid')],
  [
    'Shop.Status now has other values under the names',
    statuses('Open', 'Paid'),
    statuses('Open as Paid', 'Paid as Open'),
  ],
  ['Shop.Order no longer stores owner', owned(true), owned(false)],
  ['Shop.Order_Order allows fewer links', linked({ Type: 'ReferenceSet' }), linked({})],
  ['Shop.Order_Order now makes deleting', linked({}), linked(CASCADE)],
])('can lose data: %s', (expected, before, after) => {
  expect(lossesBetween(before, after)).toEqual([expect.stringContaining(expected)]);
});

test.each<[string, Spec, Spec]>([
  ['a longer text', code('String', { Length: 20 }), code('String', { Length: 0 })],
  ['values in another order', statuses('Open', 'Paid'), statuses('Paid', 'Open')],
  ['a new system member', owned(false), owned(true)],
  ['a wider number', code('Integer'), code('Decimal')],
  ['an entity that was never stored', orderWith([], TRANSIENT), { entities: [] }],
])('loses nothing: %s', (_, before, after) => {
  expect(lossesBetween(before, after)).toEqual([]);
});
