import { describe, expect, test } from 'vitest';
import { analyzeAccess } from '../../../src/app/analysis/access/report.ts';
import { sensitiveMembers } from '../../../src/app/analysis/access/sensitivity.ts';
import { analyzeAccess as operation } from '../../../src/operations/app/analyze-access.ts';
import { tempFolder } from '../../support/folders.ts';
import { cli, cliJson } from '../../support/product.ts';
import { entity, object, shop, writeApp } from '../build-app.ts';
import { call, draft, flow, nanoflow, page, step, userRole, writeShop } from '../review/kit.ts';
import { allowing, OWN, open, rule, SHOP } from './kit.ts';

const { model } = open(SHOP);
const [guest, clerk] = analyzeAccess(model).roles;
const deletesOf = ({ beyondRules }: typeof clerk) =>
  beyondRules
    .filter(({ access }) => access === 'delete')
    .map(({ entity, via, path }) => [entity, via, path.join(' > ')]);

test('rules add up, and neither a specialization nor an excluded page gets any', () => {
  expect(guest).toMatchObject({ name: 'Guest', anonymous: true, pages: ['Shop.Home'], entities: [] });
  expect(clerk).toMatchObject({
    anonymous: false,
    pages: ['Shop.Home'],
    microflows: ['Shop.ACT_Checked', 'Shop.ACT_Close'],
    entities: [
      { name: 'Shop.Order', create: true, delete: true, read: ['Code', 'Email'], write: ['Email'], constraints: [OWN] },
    ],
  });
});

test('what lies past the rules has its path, and a flow with entity access adds nothing', () => {
  expect(deletesOf(clerk)).toEqual([
    ['Shop.Invoice', 'microflow', 'Shop.ACT_Close > Shop.SUB_Purge'],
    ['Shop.Line', 'delete behavior', 'delete Shop.Order > Shop.Line_Order'],
    ['Shop.Log', 'event handler', 'delete Shop.Order > Shop.BDe_Order'],
    ['System.User', 'user management', ''],
  ]);
  expect(deletesOf(guest)).toEqual([['Shop.Stock', 'published service', 'Shop.Api > Shop.API_Clear']]);
});

test('anonymous is no module role of that name in an app without visitors', () => {
  const closed = open({ ...SHOP, security: { UserRoles: [userRole('Clerk')] } }).model;
  const report = analyzeAccess(closed, { role: 'guest' });
  expect(report.roles).toEqual([]);
  expect(report.moduleRole).toBeUndefined();
  expect(analyzeAccess(model, { role: 'Visitors' }).roles).toEqual([guest]);
});

test('a role is found by any case, as a module role, or as anonymous', () => {
  expect(analyzeAccess(model, { role: 'anonymous' }).roles).toEqual([guest]);
  expect(analyzeAccess(model, { role: ' clerk ' }).roles).toEqual([clerk]);
  expect(analyzeAccess(model, { role: 'Shop.Clerk' })).toMatchObject({
    roles: [clerk],
    moduleRole: { entities: clerk.entities },
  });
  expect(() => analyzeAccess(model, { role: 'Clark' })).toThrow(/no role "Clark".*Clerk/);
});

test('an entity that is named like a role is the element meant', () => {
  const app = open({ entities: [entity('Clerk', [])] }).model;
  for (const element of ['clerk', 'Shop.Clerk']) expect(analyzeAccess(app, { element }).element?.kind).toBe('entity');
});

test('an inherited attribute goes by the rules of the entity that is named', () => {
  const invoice = entity('Invoice', [], {
    MaybeGeneralization: object('DomainModels$Generalization', { Generalization: 'System.FileDocument' }),
    AccessRules: [rule('Clerk', { 'System.FileDocument.Contents': 'ReadOnly' })],
  });
  const app = open({ entities: [invoice] }).model;
  for (const element of ['Shop.Invoice.Contents', 'invoice/contents'])
    expect(analyzeAccess(app, { element }).element).toMatchObject({
      name: 'Shop.Invoice.Contents',
      entity: 'Shop.Invoice',
      grants: [{ role: 'Clerk', entity: 'Shop.Invoice' }],
    });
  expect(analyzeAccess(app, { element: 'FileDocument.Contents' }).element?.name).toBe('System.FileDocument.Contents');
});

test('a page says to whom a flow shows it', () => {
  const show = () => step('ShowFormAction', { FormSettings: object('Forms$FormSettings', { Form: 'Shop.Secret' }) });
  const documents = [
    page('Secret', []),
    flow('ACT_Open', [call('Shop.SUB_Open')], allowing('Clerk')),
    flow('SUB_Open', [show()]),
    { ...nanoflow('ACT_Peek', [show()]), ...allowing('Guest') },
  ];
  expect(analyzeAccess(open({ documents }).model, { element: 'Secret' }).element).toMatchObject({
    allowed: [],
    indirect: [
      { role: 'Clerk', path: ['Shop.ACT_Open', 'Shop.SUB_Open', 'Shop.Secret'] },
      { role: 'Guest', path: ['Shop.ACT_Peek', 'Shop.Secret'] },
    ],
  });
});

test('a rule on a non-persistable entity is not said to cover every object', async () => {
  const entities = [{ ...draft, AccessRules: [rule('Clerk', { 'Shop.Draft.Code': 'ReadWrite' })] }];
  const args = ['access', '--role', 'Clerk', '--workspace', writeShop({ entities })];
  expect((await cli(args, { MXPERT_HOME: tempFolder() })).stdout).toContain(
    'Shop.Draft: in its own session: write Code',
  );
});

test('an attribute and a flow say who can use them', () => {
  expect(analyzeAccess(model, { element: 'Order.Email' }).element).toMatchObject({
    grants: [{ role: 'Clerk', rule: 2, xpath: OWN }],
  });
  expect(analyzeAccess(model, { element: 'SUB_Purge' }).element).toMatchObject({
    allowed: [],
    indirect: [{ role: 'Clerk', path: ['Shop.ACT_Close', 'Shop.SUB_Purge'] }],
  });
});

test.each([
  ['Klant', 'Naam Voornaam BSN Telefoonnummer Wachtwoord:secret', 'Status Klantnummer'],
  ['Customers', 'Name E_Mail PhoneNumber DateOfBirth AddressLine1 ApiKey:secret', 'EmailSubject IPAddress TokenType'],
  ['Vertrag', 'Geburtsdatum IBAN Passwort:secret', 'Name Laufzeit'],
  ['Pedido', 'FechaNacimiento Telefono Apellido', 'Nombre Total'],
  ['Warehouse', 'ContactName', 'Name Address PostalCode'],
])('marks the personal and secret attributes of %s', (name, marked, plain) => {
  const expected = marked.split(' ').map((each) => each.split(':'));
  const { domain } = open({ entities: [entity(name, [...expected.map(([each]) => each), ...plain.split(' ')])] }).model;
  expect([...sensitiveMembers(`Shop.${name}`, domain)]).toEqual(
    expected.map(([each, mark = 'personal']) => [each, mark]),
  );
});

test('a role with much to list fits one reply, and the whole is a call away', () => {
  const names = Array.from({ length: 400 }, (_, index) => `Overview_Of_Something_${index}`);
  const report = analyzeAccess(
    open({ ...SHOP, documents: names.map((name) => page(name, [], allowing('Clerk'))) }).model,
    { role: 'Clerk' },
  );
  const reply = (cursor?: string) =>
    operation.render(
      report,
      { role: 'Clerk', cursor },
      { budget: 8000, call: (_, input) => `cursor ${input?.cursor}` },
    );
  expect(reply()).toMatch(
    /In full: cursor 0[\s\S]*create, read all, write some, delete some: Shop: Order[\s\S]*Shop 400/,
  );
  expect(reply('0')).toContain('write Email (personal)');
});

describe('the command', () => {
  const env = { MXPERT_HOME: tempFolder() };
  const app = writeShop(SHOP);

  test('says in one call who can delete an entity', async () => {
    const { stdout } = await cli(['access', '--element', 'Line'], env, app);
    expect(stdout).toContain('- delete: no role by rule; past the rules: Clerk');
    expect(stdout).toContain('- Clerk: delete Shop.Order > Shop.Line_Order (delete behavior)');
  });

  test('says first that the rules do not apply', async () => {
    const prototype = writeShop({ security: { SecurityLevel: 'CheckFormsAndMicroflows' } });
    expect((await cli(['access'], env, prototype)).stdout).toMatch(/^Security is at Prototype level/);
  });

  test.each([
    ['CheckNothing', /^Security is off/],
    ['CheckFormsAndMicroflows', /^Security is at Prototype level/],
    ['CheckEverything', /^1 row/],
  ])('a query of the rules starts with what the level %s means for them', async (SecurityLevel, start) => {
    const folder = writeShop({ security: { SecurityLevel } });
    const query = async (table: string): Promise<string> =>
      (await cli(['query', `SELECT count(*) FROM ${table}`], env, folder)).stdout;
    expect(await query('permissions')).toMatch(start);
    expect(await query('access_rules')).toMatch(start);
    expect(await query('entities')).toMatch(/^1 row/);
  });

  test.each([
    ['access'],
    ['access', '--role', 'anonymous'],
    ['access', '--role', 'Manager'],
    ['access', '--element', 'Order'],
    ['query', 'SELECT * FROM permissions'],
  ])('says that the roles are not known if security cannot be read: %s %s %s', async (...args) => {
    const folder = tempFolder();
    const damaged = { id: 'security', container: 'root', containment: 'ProjectDocuments', bytes: Buffer.from('cut') };
    writeApp(folder, [...shop([], { Entities: [entity('Order', [])] }), damaged]);
    const { stdout, stderr } = await cli(args, env, folder);
    expect(stdout + stderr).toContain('not known');
    expect(stdout + stderr).not.toMatch(/does not allow|no anonymous|0 user roles|no role/);
  });

  test('writes CSV in which no cell is a formula', async () => {
    const AccessRules = [rule('Clerk', { 'Shop.Order.Email': 'ReadOnly' }, { XPathConstraint: '=1+1' })];
    const { stdout } = await cli(
      ['access', '--format', 'csv'],
      env,
      writeShop({ entities: [entity('Order', ['Email'], { AccessRules })] }),
    );
    expect(stdout.split('\n').slice(0, 2)).toEqual([
      'user_role,element,member,access,xpath,granted_by,sensitivity',
      "Clerk,Shop.Order,Email,read,'=1+1,rule 1 for Shop.Clerk,personal",
    ]);
  });

  test('has the same rights in the catalog', async () => {
    const sql =
      "SELECT * FROM permissions WHERE user_role = 'Clerk' AND element IN ('Shop.Order', 'Shop.Home', 'Shop.Old')";
    const { rows } = await cliJson(['query', `${sql} ORDER BY access, member`], env, app);
    expect(rows.map(({ access, member, xpath }: Record<string, string>) => [access, member, xpath])).toEqual([
      ['create', null, null],
      ['delete', null, OWN],
      ['open', null, null],
      ['read', 'Code', null],
      ['read', 'Email', OWN],
      ['write', 'Email', OWN],
    ]);
  });
});
