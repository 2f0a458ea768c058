import { expect, test } from 'vitest';
import { matchApps } from '../../../src/app/diff/changes.ts';
import { dataLosses } from '../../../src/app/diff/data-loss.ts';
import { diffRights } from '../../../src/app/diff/rights.ts';
import { rightsText } from '../../../src/operations/app/diff-lead-text.ts';
import { entity, idOf, object } from '../build-app.ts';
import { type Fields, flow, page, remove, retrieve, type Spec } from '../review/kit.ts';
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

const TRANSIENT = { MaybeGeneralization: object('DomainModels$NoGeneralization', { Persistable: false }) };
const code = (type: string, fields?: Fields, own?: Fields) => orderWith([attribute('Code', type, fields, own)]);
const linked = (fields: Fields): Spec => ({ associations: [association('Order_Order', 'Order', 'Order', fields)] });
const statuses = (...names: string[]): Spec => ({
  ...code('Enumeration', { Enumeration: 'Shop.Status' }),
  documents: [
    object('Enumerations$Enumeration', {
      Name: 'Status',
      Values: names.map((Name) => object('Enumerations$EnumerationValue', { Name })),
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
  ['Shop.Order_Order allows fewer links', linked({ Type: 'ReferenceSet' }), linked({})],
  ['Shop.Order_Order now makes deleting', linked({}), linked(CASCADE)],
])('can lose data: %s', (expected, before, after) => {
  expect(lossesBetween(before, after)).toEqual([expect.stringContaining(expected)]);
});

test.each<[string, Spec, Spec]>([
  ['a longer text', code('String', { Length: 20 }), code('String', { Length: 0 })],
  ['a wider number', code('Integer'), code('Decimal')],
  ['an entity that was never stored', orderWith([], TRANSIENT), { entities: [] }],
])('loses nothing: %s', (_, before, after) => {
  expect(lossesBetween(before, after)).toEqual([]);
});
