import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { serialize } from 'bson';
import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { EXAMPLES } from '../../src/app/catalog/examples.ts';
import { Parts } from '../../src/app/catalog/parts.ts';
import { PUBLIC_TABLES } from '../../src/app/catalog/schema.ts';
import { checkStatement } from '../../src/app/catalog/sql/refusals.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { csvOf } from '../../src/platform/csv.ts';
import { UserError } from '../../src/platform/errors.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { cli, cliJson, connect } from '../support/product.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { action, callOf, entity, microflow, object, objectType, shop, text, unitFile, writeApp } from './build-app.ts';
import { expectedFacts, REAL_APPS, realApp } from './support.ts';

const SECRET = 'Winter2026!x';
const chain = (...ids: string[]) => ['start', ...ids].map((id, index) => `${id} ${ids[index] ?? 'end'}`);
const maker = (returns: string) => microflow('Make', [], chain(), { MicroflowReturnType: objectType(returns) });
const saver = microflow(
  'Save',
  [
    action('make', 'MicroflowCallAction', {
      MicroflowCall: object('Microflows$MicroflowCall', { Microflow: 'Shop.Make' }),
      ResultVariableName: 'Made',
    }),
    action('commit', 'CommitAction', { CommitVariableName: 'Made' }),
  ],
  chain('make', 'commit'),
);
const others = [
  saver,
  microflow('Test_Save', [callOf('call', 'Shop.Save')], chain('call')),
  microflow('Untested', [], chain()),
  object('Constants$Constant', { Name: 'DbPassword', Type: object('DataTypes$StringType'), DefaultValue: SECRET }),
  object('Forms$Page', { Name: 'Home', Title: text(`=1+1, the password is ${SECRET}`) }),
];
const domain = { Entities: [entity('Order', ['Email']), entity('Client', ['Name'])] };

function smallApp() {
  const folder = tempFolder();
  writeApp(folder, shop([maker('Shop.Order'), ...others], domain), { format: 'v2' });
  const cache = tempFolder();
  // A library of its own for each question, as each command has.
  const catalog = () => new AppLibrary().catalogOf(folder, cache);
  const ask = async (sql: string) => (await library.sql.run((await catalog()).file, sql)).rows;
  return { folder, cache, catalog, ask };
}
const library = new AppLibrary();
const COMMITTED = "SELECT target FROM refs WHERE how = 'commits'";

describe('the cache', () => {
  test('reads nothing twice, and after a change only its unit and those that depend on it', async () => {
    const { folder, ask } = smallApp();
    expect(await ask(COMMITTED)).toEqual([['Shop.Order']]);
    const read = vi.spyOn(Parts.prototype, 'read');
    expect(await ask(COMMITTED)).toEqual([['Shop.Order']]);
    expect(read).not.toHaveBeenCalled();

    const changed = {
      ...maker('Shop.Client'),
      $ID: new AppLibrary().open(folder).model.stored.units[3].bytes.subarray(14, 30),
    };
    writeFileSync(unitFile(folder, 'document 0'), serialize(changed));
    expect(await ask(COMMITTED)).toEqual([['Shop.Client']]);
    expect(read).toHaveBeenCalledTimes(2);
    read.mockRestore();
  });

  test('follows a new element, a source file and a lost unit', async () => {
    const { folder, catalog, ask } = smallApp();
    await catalog();
    writeApp(folder, shop([maker('Shop.Order'), ...others, microflow('New', [])], domain), { format: 'v2' });
    expect(await ask("SELECT kind FROM documents WHERE name = 'New'")).toEqual([['microflow']]);
    for (const flow of ['Shop.New', 'Shop.Untested']) {
      writeFiles(folder, { 'javasource/shop/A.java': `class A { void a() { Core.microflowCall("${flow}"); } }` });
      expect(await ask("SELECT target FROM refs WHERE source_kind = 'java file'")).toEqual([[flow]]);
    }
    rmSync(unitFile(folder, 'document 1'));
    expect(await ask(COMMITTED)).toEqual([]);
    expect((await catalog()).summary.gaps).toHaveLength(1);
  });

  test.each([
    [
      'one changed letter',
      (bytes) => Buffer.from(bytes.toString('latin1').replaceAll('Shop.Order', 'Shop.Other'), 'latin1'),
    ],
    ['its end cut off', (bytes) => bytes.subarray(0, 5000)],
    ['no bytes', () => ''],
  ])('builds a catalog anew that has %s', async (_, damage) => {
    const { catalog, ask } = smallApp();
    const { file } = await catalog();
    writeFileSync(file, damage(readFileSync(file)));
    expect(await ask(COMMITTED)).toEqual([['Shop.Order']]);
  });

  test('answers when it cannot be written', async () => {
    const catalog = await new AppLibrary().catalogOf(smallApp().folder, join(tempFolder({ file: '' }), 'file'));
    expect((await library.sql.run(catalog.file, COMMITTED)).rows).toEqual([['Shop.Order']]);
    rmSync(dirname(catalog.file), { recursive: true });
  });

  test('holds no secret', async () => {
    const folder = dirname((await smallApp().catalog()).file);
    const bytes = Buffer.concat(readdirSync(folder).map((name) => readFileSync(join(folder, name))));
    expect(['the password is ***', SECRET].map((text) => bytes.includes(text))).toEqual([true, false]);
  });
});

describe('a statement', () => {
  let file: string;
  beforeAll(async () => {
    ({ file } = await smallApp().catalog());
  });
  const run = (sql: string) => library.sql.run(file, sql);
  const ENDLESS = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';

  test.each([
    'DELETE FROM modules',
    'WITH x AS (SELECT 1) DELETE FROM modules',
    "WITH x AS (SELECT 1) INSERT INTO refs (source) VALUES ('a')",
    "/* SELECT */ ATTACH 'other.db' AS other",
    "VACUUM INTO 'copy.db'",
    'PRAGMA database_list',
    'SELECT * FROM pragma_database_list',
    "SELECT load_extension('x')",
    'CREATE TEMP TABLE t AS SELECT 1',
    '-- nothing',
  ])('is refused: %s', (sql) => expect(run(sql)).rejects.toThrow('Only a statement that reads can run'));

  test.each([
    ['SELECT 1; DROP TABLE modules', 'one statement at a time'],
    [`SELECT '${'x'.repeat(20_000)}'`, 'at most 20,000 characters'],
    ['SELECT * FROM entites', 'Did you mean entities?'],
    ['SELECT * FROM microflows', "documents WHERE kind = 'microflow'"],
    ['SELECT d.qualifiedName FROM documents d', 'Did you mean qualified_name?'],
    ['SELECT url FROM documents', 'It is in calls_out.'],
    ['SELECT FROM', 'syntax error'],
    [`${ENDLESS} SELECT i FROM n`, 'more than 100,000 rows'],
    [`${ENDLESS} SELECT count(*) FROM n`, 'longer than 5 seconds'],
    [`${ENDLESS} SELECT hex(zeroblob(100000)) FROM n`, 'more than 32 MB'],
    ['SELECT zeroblob(900000000)', 'more than 32 MB'],
    [`${ENDLESS} SELECT i, zeroblob(10000000) || i FROM n ORDER BY 2`, 'was stopped'],
  ])('names its fault, and the next one runs (%#)', async (sql, message) => {
    await expect(run(sql)).rejects.toThrow(message);
    expect((await run('SELECT name FROM modules')).rows).toEqual([['Shop']]);
  });

  test.each([
    ["-- a; b\nselect ';' /* ; */ ;  -- c", [';']],
    ["SELECT x'00ff', 9007199254740993, 1e999, 1.5, NULL", ['00ff', '9007199254740993', 'Infinity', 1.5, null]],
    ["SELECT name FROM entities WHERE name REGEXP '^O' AND persistable = '1'", ['Order']],
    ["SELECT value FROM json_each('[7]')", [7]],
  ])('runs: %s', async (sql, row) => expect((await run(sql)).rows).toEqual([row]));

  test('of any text is accepted or refused with a reason', () => {
    const piece = fc.constantFrom('select ', "'", '"', '`', '[', ']', ';', '--', '/*', '*/', '\n', 'a');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        try {
          checkStatement(pieces.join(''));
        } catch (error) {
          expect(error).toBeInstanceOf(UserError);
        }
      }),
    );
  });
});

test('a cell of CSV never becomes a formula', () => {
  expect(
    csvOf(
      ['=a', 'b'],
      [
        ['+1', -1],
        ['@x\r\ny', null],
        ['a;=1', '\t=1'],
      ],
    ),
  ).toBe(`'=a,b\n'+1,-1\n"'@x\ny",\n"a;=1","'\t=1"`);
});

test('the command gives JSON and CSV, and the tool pages through a long result', async () => {
  const { folder } = smallApp();
  const env = { MXPERT_HOME: tempFolder() };
  expect(await cliJson(['query', 'SELECT name, name FROM modules'], env, folder)).toEqual({
    columns: ['name', 'name_2'],
    rows: [{ name: 'Shop', name_2: 'Shop' }],
    total: 1,
    incomplete: [],
  });
  const csv = await cli(['query', 'SELECT text FROM texts', '--format', 'csv'], env, folder);
  expect(csv.stdout).toBe(`text\n"'=1+1, the password is ***"\n`);

  const { call, close } = await connect(env, ['--workspace', folder]);
  const tables = (await call('query_project')).text;
  expect(Buffer.byteLength(tables)).toBeLessThan(8000);
  for (const { name } of PUBLIC_TABLES) expect(tables).toContain(`- ${name}(`);
  const sql =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 2000) SELECT 'row ' || i AS r FROM n";
  const lines = [];
  let cursor: string | undefined;
  do {
    const { text } = await call('query_project', { sql, cursor });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
    expect(text).toMatch(/^2,000 rows\.\n\n```\nr\n/);
    lines.push(...text.match(/^row \d+$/gm));
    cursor = text.match(/cursor: "(\d+)"/)?.[1];
  } while (cursor);
  expect(new Set(lines).size).toBe(2000);
  await close();
});

test.each([
  ['Entities with an e-mail attribute', [['Shop.Order', 'Email']]],
  ['Pages with no role', [['Shop.Home']]],
  ['Texts that lack Dutch', [['Shop.Home', null, '=1+1, the password is ***']]],
  ['Microflows that no unit test reaches', [['Shop.Untested']]],
  [
    'The ten most used flows',
    [
      ['Shop.Make', 1],
      ['Shop.Save', 1],
    ],
  ],
])('one call answers: %s', async (question, rows) => expect(await smallApp().ask(EXAMPLES[question])).toEqual(rows));

test('what only dead code uses is not reachable, and usages says so', async () => {
  const { folder, ask } = smallApp();
  const flows = [microflow('Dead', [callOf('call', 'Shop.Untested')], chain('call')), maker('Shop.Order'), ...others];
  writeApp(folder, shop(flows, domain), { format: 'v2' });
  const unreached = "SELECT name FROM documents WHERE kind = 'microflow' AND NOT reachable ORDER BY 1";
  expect(await ask(unreached)).toEqual([['Dead'], ['Untested']]);
  const { stdout } = await cli(['usages', 'Untested'], { MXPERT_HOME: tempFolder() }, folder);
  expect(stdout).toContain('1 direct user. Nothing reaches it');
});

describe.skipIf(!hasSharedData).each(REAL_APPS)('the catalog of %s', (name) => {
  let catalog: Awaited<ReturnType<AppLibrary['catalogOf']>>;
  beforeAll(async () => {
    catalog = await library.catalogOf(realApp(name), tempFolder());
  });
  const rows = async (sql: string) => (await library.sql.run(catalog.file, sql)).rows;
  const sorted = (list) => list.map((row) => JSON.stringify(row)).sort();

  test('equals the expected facts', async () => {
    const { modules, calls, commitsInLoop } = expectedFacts(name);
    const all = (list) => modules.flatMap((module) => Object.entries(module[list]));
    const kinds = {
      constants: 'constant',
      enumerations: 'enumeration',
      javaActions: 'java action',
      nanoflows: 'nanoflow',
      pages: 'page',
      scheduledEvents: 'scheduled event',
      snippets: 'snippet',
    };
    const expected = {
      'SELECT name, from_marketplace FROM modules': modules.map((each) => [each.name, Number(each.fromMarketplace)]),
      [`SELECT qualified_name, kind FROM documents WHERE kind IN ('${Object.values(kinds).join("', '")}')`]:
        Object.entries(kinds).flatMap(([list, kind]) => all(list).map(([, document]) => [document, kind])),
      "SELECT qualified_name, (SELECT count(*) FROM activities WHERE flow = qualified_name) FROM documents WHERE kind = 'microflow'":
        all('microflows'),
      'SELECT qualified_name, generalization, persistable FROM entities': all('entities').map(
        ([entity, { generalization, persistable }]) => [
          entity,
          generalization,
          persistable === null ? null : Number(persistable),
        ],
      ),
      'SELECT entity, name, type FROM attributes': all('entities').flatMap(([entity, { attributes }]) =>
        attributes.map((attribute) => [entity, ...attribute]),
      ),
      'SELECT qualified_name, from_entity, to_entity, type, owner FROM associations': all('associations').map(
        ([association, { from, to, type, owner }]) => [association, from, to, type, owner],
      ),
      "SELECT DISTINCT source, target FROM refs r JOIN activities a ON flow = source AND a.part_id = r.part_id WHERE a.kind = 'call microflow' AND how = 'calls' AND target_kind = 'microflow' AND source_kind != 'rule' AND NOT r.disabled":
        Object.entries(calls).flatMap(([flow, called]) => called.map((target) => [flow, target])),
      [`SELECT DISTINCT flow FROM (${EXAMPLES['Commits inside loops']}) JOIN documents ON qualified_name = flow WHERE kind = 'microflow'`]:
        commitsInLoop.map((flow) => [flow]),
    };
    for (const [sql, wanted] of Object.entries(expected)) expect(sorted(await rows(sql)), sql).toEqual(sorted(wanted));
  });

  test('has every outgoing call and widget, and runs each example', async () => {
    const answers = {};
    for (const [question, sql] of Object.entries(EXAMPLES)) answers[question] = await rows(sql);
    const [[restCalls]] = await rows(
      "SELECT count(*) FROM activities JOIN documents d ON qualified_name = flow AND d.kind LIKE '%flow' WHERE activities.kind = 'call REST' AND NOT disabled AND NOT excluded",
    );
    expect(
      answers['Every outgoing call'].filter(([, kind, , url]) => kind === 'rest' && url).length,
    ).toBeGreaterThanOrEqual(restCalls);
    const [[widgets]] = await rows('SELECT count(*) FROM widgets');
    expect(answers['Each widget type with its count'].reduce((sum, [, uses]) => sum + uses, 0)).toBe(widgets);
  });

  test('gives the usages that the app itself gives', () => {
    const open = library.open(realApp(name));
    const elements = open.model.elements.filter((element) => !element.excluded && element.kind !== 'view source');
    for (const { qualifiedName, kind } of elements.filter(
      (_, index) => index % Math.ceil(elements.length / 25) === 0,
    )) {
      expect(catalog.usages(qualifiedName, kind, 5)).toEqual(open.usages(qualifiedName, kind, 5));
    }
  });
});
