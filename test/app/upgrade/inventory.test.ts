import { randomBytes } from 'node:crypto';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { inventoryOf } from '../../../src/app/analysis/inventory/inventory.ts';
import { coordinateInName } from '../../../src/app/analysis/inventory/jar-identity.ts';
import { readWidgetPackage } from '../../../src/app/analysis/inventory/widget-packages.ts';
import { AppLibrary } from '../../../src/app/library.ts';
import { packageFile } from '../../../src/platform/paths.ts';
import { tempFolder } from '../../support/folders.ts';
import { cli } from '../../support/product.ts';
import { object } from '../build-app.ts';
import { customWidget, page, widget } from '../pages/kit.ts';
import { call, flow } from '../review/kit.ts';
import { dojoWidget, jar, type Spec, widgetPackage, writeSpec, zip } from './kit.ts';

const inventoryIn = (folder: string) => {
  const open = new AppLibrary().open(folder);
  return inventoryOf(open.links(), open.sources(), open.file);
};

const component = (group: string, name: string, version: string) => ({ 'bom-ref': name, group, name, version });
const SPEC: Spec = {
  version: '10.24.8.80126',
  runtime: { JavaVersion: 'Java21' },
  documents: [
    flow('ACT_Run', [call('Mail.Send')]),
    page([customWidget('gallery1', {}), dojoWidget('Timer.widget.Timer', 'Timer'), widget('DataGrid', 'grid1')]),
  ],
  modules: {
    Atlas_Core: { version: '3.18.0', documents: [object('Forms$PageTemplate', { Name: 'Blank' })] },
    Mail: {
      documents: [flow('Send', [call('Crypto.Seal')])],
      dependencies: ['org.apache.commons:commons-text:1.10.0'],
    },
    Crypto: { documents: [flow('Seal', [])], dependencies: ['org.example:sealer:1.9'] },
    Excel: { documents: [flow('Read', [call('Zip.Open')])], dependencies: ['org.example:sealer:1.10'] },
    Zip: { documents: [flow('Open', [call('Excel.Read')])] },
    Strings: {},
  },
  files: {
    'javasource/shop/Helper.java': 'import strings.Utils;',
    'widgets/Gallery.mpk': widgetPackage({
      files: { 'dependencies.json': '[{"@babel/runtime":{"version":"7.25.7"}}]' },
    }),
    'widgets/Clock.mpk': widgetPackage({ name: 'Clock', pluggable: false }),
    'userlib/org.apache.commons.lang3.jar': jar('org.apache.commons:commons-lang3:3.7'),
    'userlib/org.apache.commons.lang3.jar.Excel.RequiredLib': '',
    'userlib/driver-2.0.jar': jar('com.ongres:merged-in:9.9'),
    'vendorlib/commons-text-1.10.0.jar': '',
    'vendorlib/commons-lang3-3.12.0.jar': '',
    'vendorlib/vendorlib-sbom.json': JSON.stringify({
      components: [
        component('org.apache.commons', 'commons-text', '1.10.0'),
        component('org.apache.commons', 'commons-lang3', '3.12.0'),
      ],
      dependencies: [{ ref: 'commons-text', dependsOn: ['commons-lang3'] }],
    }),
  },
};

describe('the inventory', () => {
  const inventory = inventoryIn(writeSpec(SPEC));

  test('has the platform', () =>
    expect(inventory).toMatchObject({ javaVersion: 21, client: 'dojo', atlasVersion: '3.18.0' }));

  test('calls a module unused if only unused modules use it', () => {
    expect(inventory.modules.filter(({ used }) => !used).map(({ name }) => name)).toEqual(['Excel', 'Zip']);
  });

  test('has each widget with its package and places', () => {
    expect(inventory.packages).toMatchObject([
      { name: 'Clock', version: '1.2.3', widgets: [{ id: 'com.example.Clock', pluggable: false }] },
      { name: 'Gallery', widgets: [{ pluggable: true }] },
    ]);
    expect(inventory.widgets).toMatchObject([
      { name: 'Gallery', file: 'widgets/Gallery.mpk', documents: ['Shop.Home'] },
      { name: 'Timer', pluggable: false, file: undefined },
    ]);
    expect(inventory.incomplete).toMatchObject([{ what: 'the package of the widget Timer' }]);
  });

  test('has each jar with who needs it, and knows the doubled ones', () => {
    expect(
      inventory.jars.map(({ group, artifact, version, neededBy, doubled }) => [
        `${group}:${artifact}:${version}`,
        neededBy.join(),
        doubled,
      ]),
    ).toEqual([
      ['org.apache.commons:commons-lang3:3.7', 'Excel', true],
      ['org.apache.commons:commons-lang3:3.12.0', 'Mail', true],
      ['org.apache.commons:commons-text:1.10.0', 'Mail', false],
      [':driver:2.0', '', false],
      ['org.example:sealer:1.10', 'Crypto,Excel', false],
    ]);
  });

  test('knows a library in the copy that ServiceMix made of it', () => {
    const copy = 'org.apache.servicemix.bundles';
    const files = {
      'userlib/commons-codec-1.10.jar': jar('commons-codec:commons-codec:1.10'),
      [`userlib/${copy}.commons-codec-1.3.jar`]: jar(`${copy}:${copy}.commons-codec:1.3`),
      [`userlib/${copy}.xerces-2.9.jar`]: jar(`${copy}:${copy}.xerces:2.9`),
    };
    expect(inventoryIn(writeSpec({ files })).jars.map(({ doubled }) => doubled)).toEqual([true, true, false]);
  });

  test('does not call a jar doubled for its sources', () => {
    const io = jar('commons-io:commons-io:2.20.0');
    const files = { 'userlib/commons-io-2.20.0.jar': io, 'userlib/commons-io-2.20.0-sources.jar': io };
    expect(inventoryIn(writeSpec({ files })).jars.map(({ doubled }) => doubled)).toEqual([false, false]);
  });

  test.each([
    ['spring-core-5.2.8.RELEASE.jar', 'org.springframework:spring-core:5.2.8.RELEASE'],
    ['commons-lang3-3.7.jar', ':commons-lang3:3.7'],
    ['guava-33.4.7-jre.jar', ':guava:33.4.7-jre'],
    ['httpclient_4.4.1.jar', ':httpclient:4.4.1'],
    ['log4j-1.2-api-2.17.1.jar', ':log4j-1.2-api:2.17.1'],
    ['bcprov-jdk15on-164.jar', 'org.bouncycastle:bcprov-jdk15on:1.64'],
    ['ojdbc7.jar', ':ojdbc7:'],
  ])('%s is %s', (file, coordinate) => expect(Object.values(coordinateInName(file)).join(':')).toBe(coordinate));
});

describe('a widget package', () => {
  const folder = tempFolder();
  const read = (bytes: string | Uint8Array) => {
    writeFileSync(join(folder, 'Some.mpk'), bytes);
    return readWidgetPackage(folder, 'Some.mpk');
  };
  const declaring = (size: number) => {
    const bytes = Buffer.from(zipSync({ 'package.xml': new Uint8Array(randomBytes(200_000)) }));
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return bytes;
  };

  test.each([
    ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
    ['empty', '', /zip file/],
    ['cut short', widgetPackage().slice(0, 200), /zip file/],
    ['another zip', zip({ 'readme.txt': '' }), /no package\.xml/],
    ['nested without end', zip({ 'package.xml': '<a>'.repeat(500_000) }), /more than 100 levels/],
    ['too large unpacked', declaring(150_000_000), /more than 5 MB/],
  ])('that is %s is named with its fault', (_, bytes, fault) => {
    expect(read(bytes)).toMatchObject({ name: 'Some', widgets: [], fault: expect.stringMatching(fault) });
  });

  test('may have a byte order mark, backslashes and another case', () => {
    const manifest =
      '\uFEFF<package><clientModule name="A" version="2"><widgetFile path=".\\Src\\A.xml"/></clientModule></package>';
    expect(
      read(zip({ 'package.xml': manifest, 'src\\a.xml': '\uFEFF<widget id="a.A"><name>A &amp; B</name></widget>' }))
        .widgets,
    ).toMatchObject([{ id: 'a.A', name: 'A & B' }]);
  });

  test('has a name and a version of one short line', () => {
    const manifest = `<package><clientModule name="A\n# B" version="${'9'.repeat(5000)}"/></package>`;
    const { name, version } = read(zip({ 'package.xml': manifest }));
    expect([name, version.length <= 200]).toEqual(['A # B', true]);
  });

  test('gives its widgets or a fault, whatever is damaged', () => {
    const whole = widgetPackage();
    const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 8 });
    const property = fc.property(damage, (changes) => {
      const bytes = whole.slice();
      for (const [index, value] of changes) bytes[index] = value;
      expect(read(bytes).file).toBe('Some.mpk');
    });
    fc.assert(property, { seed: 15, numRuns: 200 });
  });

  test.skipIf(process.platform === 'win32')('is not read through a link', () => {
    const app = writeSpec({});
    symlinkSync(join(writeSpec(SPEC), 'widgets'), join(app, 'widgets'));
    expect(inventoryIn(app).packages).toEqual([]);
  });
});

describe('on the command line', () => {
  const app = writeSpec(SPEC);
  const env = { MXPERT_HOME: tempFolder() };
  const run = async (...words: string[]) => (await cli([...words, '--workspace', app], env)).stdout;
  const json = async (...words: string[]) => JSON.parse(await run(...words, '--json'));

  test('the bill of materials passes the schema of CycloneDX, and has package addresses', async () => {
    const schema = (name: string) =>
      JSON.parse(readFileSync(packageFile('node_modules/@cyclonedx/cyclonedx-library/res/schema', name), 'utf8'));
    const ajv = new Ajv({ strict: false, formats: { 'iri-reference': true, 'idn-email': true } });
    formats.default(ajv);
    for (const name of ['spdx', 'jsf-0.82'])
      ajv.addSchema(schema(`${name}.SNAPSHOT.schema.json`), `http://cyclonedx.org/schema/${name}.SNAPSHOT.schema.json`);
    const bom = JSON.parse(await run('inventory', '--format', 'cyclonedx'));
    expect(ajv.validate(schema('bom-1.5.SNAPSHOT.schema.json'), bom), ajv.errorsText()).toBe(true);
    expect(bom.components.flatMap(({ purl }) => purl ?? [])).toEqual([
      'pkg:maven/org.apache.commons/commons-lang3@3.7',
      'pkg:maven/org.apache.commons/commons-lang3@3.12.0',
      'pkg:maven/org.apache.commons/commons-text@1.10.0',
      'pkg:maven/org.example/sealer@1.10',
      'pkg:npm/%40babel/runtime@7.25.7',
    ]);
    expect(bom.metadata.properties.at(-1).value).toMatch(/^userlib\/driver-2\.0\.jar: it names no Maven group/);
    const known = bom.components.map((each) => each['bom-ref']);
    expect(known).toEqual(expect.arrayContaining(bom.dependencies.flatMap(({ dependsOn }) => dependsOn)));
  });

  test('usages takes the name or id of a widget', async () => {
    const places = async (name: string) =>
      (await json('usages', name)).usages.map(({ from, places }) => `${from} ${places}`);
    expect(await Promise.all(['gallery', 'Timer.widget.Timer', 'Data grid', 'Clock'].map(places))).toEqual([
      ['Shop.Home gallery1'],
      ['Shop.Home old1'],
      ['Shop.Home grid1'],
      [],
    ]);
  });

  test('the catalog has the libraries, and follows a change of their files', async () => {
    const sql = "SELECT kind || ' ' || name AS found FROM libraries WHERE used = 0 OR doubled ORDER BY 1";
    const found = async () => (await json('query', sql)).rows.map((row) => row.found);
    expect(await found()).toEqual([
      'jar commons-lang3',
      'jar commons-lang3',
      'module Excel',
      'module Zip',
      'widget Clock',
    ]);
    writeFileSync(join(app, 'widgets/Dial.mpk'), widgetPackage({ name: 'Dial' }));
    expect(await found()).toContain('widget Dial');
  });
});
