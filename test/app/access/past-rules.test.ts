import { expect, test } from 'vitest';
import { analyzeAccess } from '../../../src/app/analysis/access/report.ts';
import { analyzeAccess as operation } from '../../../src/operations/app/analyze-access.ts';
import { entity, object, parameter } from '../build-app.ts';
import {
  call,
  change,
  commit,
  create,
  declare,
  type Fields,
  flow,
  loop,
  remove,
  retrieve,
  type Spec,
  step,
} from '../review/kit.ts';
import { allowing, association, CASCADE, OWN, open, rule } from './kit.ts';

const reply = (spec: Spec, question: { role?: string; element?: string }): string =>
  operation.render(analyzeAccess(open(spec).model, question), question, { budget: 20_000, call: () => '' });
const pastRules = (spec: Spec): string[] =>
  analyzeAccess(open(spec).model, { role: 'Clerk' })
    .roles.flatMap(({ beyondRules }) => beyondRules)
    .filter(({ path }) => path.length > 0)
    .map(({ access, entity: name, members, limitedTo }) =>
      [access, name, members, limitedTo].filter(Boolean).join(' '),
    );
const run = (steps: Parameters<typeof flow>[1], fields: Fields = {}): Fields =>
  flow('ACT_Run', steps, { ...allowing('Clerk'), ...fields });
const order = (...AccessRules: Fields[]): Fields => entity('Order', ['Code', 'Note'], { AccessRules });
const specializing = (Generalization: string): Fields => ({
  MaybeGeneralization: object('DomainModels$Generalization', { Generalization }),
});
const mapping = (kind: string, fields: Fields = {}): Fields =>
  object(`${kind}Mappings$${kind}Mapping`, {
    Name: 'Map',
    Elements: [
      object(`${kind}Mappings$ObjectMappingElement`, {
        Entity: 'Shop.Order',
        Children: [object(`${kind}Mappings$ValueMappingElement`, { Attribute: 'Shop.Order.Note' })],
        ...fields,
      }),
    ],
  });

const FILLED = create('New', {
  Items: [object('Microflows$ChangeActionItem', { Attribute: 'Shop.Order.Note', Value: "'x'" })],
});
const IMPORT = step('ImportXmlAction', {
  ResultHandling: object('Microflows$ResultHandling', {
    ImportMappingCall: object('Microflows$ImportMappingCall', { ReturnValueMapping: 'Shop.Map' }),
  }),
});

test.each([
  ['a create', [FILLED]],
  ['a change after it', [create('New'), change('New')]],
  ['an import', [IMPORT]],
])('%s writes the members of a new object', (_, steps) => {
  const spec = { documents: [run(steps), mapping('Import', { ObjectHandling: 'Create' })] };
  expect(pastRules(spec)).toEqual(['create Shop.Order', 'write Shop.Order Note new objects']);
  expect(reply(spec, { element: 'Order.Note' })).toContain('- Clerk: Shop.ACT_Run (on new objects)');
  expect(reply(spec, { element: 'Order.Code' })).not.toContain('Past the rules: write');
  expect(reply(spec, { role: 'Clerk' })).not.toContain('- write');
});

test('a role that may create goes past the rules only with a member that none lets it write', () => {
  const creating = (rights: string): Spec => ({
    entities: [order(rule('Clerk', { 'Shop.Order.Note': rights }, { AllowCreate: true, XPathConstraint: OWN }))],
    documents: [run([FILLED])],
  });
  expect(pastRules(creating('ReadWrite'))).toEqual([]);
  expect(reply(creating('ReadOnly'), { role: 'Clerk' })).toContain('- write Shop.Order: Shop.ACT_Run (on new objects)');
});

const readingCode = (...documents: Fields[]): Spec => ({
  entities: [order(rule('Clerk', { 'Shop.Order.Code': 'ReadOnly' })), entity('Line', [])],
  associations: [association('Line_Order', 'Line', 'Order')],
  documents,
});
const ONE = retrieve('One', { first: true });
const SUM = step('AggregateAction', {
  AggregateVariableName: 'All',
  AggregateFunction: 'Sum',
  Attribute: 'Shop.Order.Note',
});
const EXPORT = step('ExportXmlAction', {
  ResultHandling: object('Microflows$MappingRequestHandling', { MappingId: 'Shop.Map', MappingVariableName: 'One' }),
});

test.each<[string, Fields[]]>([
  ['an expression', [run([ONE, declare('$One/Code + $One/Note')])]],
  ['a loop', [run([retrieve('Orders'), loop([declare('$Each/Note')])])]],
  ['a sum', [run([retrieve('All'), SUM])]],
  ['an export', [run([ONE, EXPORT]), mapping('Export')]],
  ['a path', [run([declare('$Line/Shop.Line_Order/Shop.Order/Note')], { aside: [parameter('Line', 'Shop.Line')] })]],
  [
    'a called flow',
    [run([call('Shop.SUB')]), flow('SUB', [declare('$Given/Note')], { aside: [parameter('Given', 'Shop.Order')] })],
  ],
])('a readable member does not hide that %s reads another', (_, documents) => {
  const spec = readingCode(...documents);
  expect(pastRules(spec)).toEqual(['read Shop.Order Note']);
  expect(reply(spec, { element: 'Order.Note' })).toContain('- read: no role by rule; past the rules: Clerk');
  expect(reply(spec, { element: 'Order.Code' })).not.toContain('Past the rules');
});

test.each([
  ['uses only what the role may read', run([ONE, declare('$One/Code')])],
  ['applies entity access', run([ONE, declare('$One/Note')], { ApplyEntityAccess: true })],
])('a flow that %s reads nothing past the rules', (_, document) => {
  expect(pastRules(readingCode(document))).toEqual([]);
});

test('the members of System.User are hidden by no stored rule', () => {
  const AccessRules = [rule('Clerk', { 'Shop.Account.Code': 'ReadOnly' })];
  const entities = [entity('Account', ['Code'], { ...specializing('System.User'), AccessRules })];
  const documents = [run([declare('$Given/Name')], { aside: [parameter('Given', 'Shop.Account')] })];
  expect(pastRules({ entities, documents })).toEqual([]);
});

test('what is done to retrieved objects has the XPath of the retrieve, unless others join them', () => {
  const own = retrieve('Orders', { xpath: OWN });
  const add = step('ChangeListAction', { ChangeVariableName: 'Orders', Type: 'Add', Value: '$Other' });
  expect(pastRules({ documents: [run([own, loop([remove('Each')])])] })).toContain(`delete Shop.Order ${OWN}`);
  expect(pastRules({ documents: [run([own, add, remove('Orders')])] })).toContain('delete Shop.Order');
});

const invoices = (steps: Parameters<typeof flow>[1], Type = 'Delete', rules: Fields[] = []): Spec => ({
  entities: [
    order(...rules),
    entity('Invoice', [], {
      ...specializing('Shop.Order'),
      Events: [object('DomainModels$EntityEvent', { Moment: 'Before', Type, Microflow: 'Shop.Handle' })],
    }),
    ...['Line', 'Audit', 'Folder'].map((name) => entity(name, [])),
  ],
  associations: [
    association('Line_Invoice', 'Line', 'Invoice', CASCADE),
    association('Order_Folder', 'Order', 'Folder', CASCADE),
  ],
  documents: [run(steps), flow('Handle', [create('Entry', { Entity: 'Shop.Audit' })])],
});

test.each(['Shop.Order', 'Shop.Folder'])('deleting a %s sets off what deleting a specialization does', (Entity) => {
  expect(pastRules(invoices([retrieve('All', { Entity }), remove('All')]))).toEqual(
    expect.arrayContaining(['delete Shop.Line', 'create Shop.Audit']),
  );
});

test("a commit runs a specialization's handlers, unless the object is new", () => {
  expect(pastRules(invoices([retrieve('All'), commit('All', { WithEvents: true })], 'Commit'))).toContain(
    'create Shop.Audit',
  );
  expect(pastRules(invoices([create('New', { Commit: 'Yes' })], 'Commit'))).toEqual(['create Shop.Order']);
});

test("a rule's right to delete does not reach a specialization", () => {
  expect(pastRules(invoices([], 'Delete', [rule('Clerk', {}, { AllowDelete: true })]))).toEqual([]);
});
