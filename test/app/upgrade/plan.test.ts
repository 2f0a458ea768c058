import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AppLibrary } from '../../../src/app/library.ts';
import { NOTHING_HARVESTED } from '../../../src/app/rules/upgrade/harvested.ts';
import { planUpgrade } from '../../../src/app/rules/upgrade/plan.ts';
import { holdsIn, routeOf, targetOf } from '../../../src/app/rules/upgrade/route.ts';
import { versionedDocs } from '../../knowledge/support.ts';
import { tempFolder } from '../../support/folders.ts';
import { cli, connect } from '../../support/product.ts';
import { hasSharedData } from '../../support/shared-data.ts';
import { customWidget, page, widget } from '../pages/kit.ts';
import { declare, flow, step } from '../review/kit.ts';
import { realApp } from '../support.ts';
import { custom, dojoWidget, jar, java, plan, script, showing, widgetPackage, writeSpec } from './kit.ts';

describe('the route', () => {
  test.each([
    ['7.5.0', '11.17', '7.23 8.18 9.24 10.24 11.17'],
    ['7.23.4', '8.18', '8.18'],
    ['8.6.0', '9.24', '8.18 9.24'],
    ['8.12.0', '9.24', '(8.18) 9.24'],
    ['9.18.0.53394', '11.6.2', '(9.24) 10.24 11.6.2'],
    ['10.19.0', '11.17', '10.24 11.17'],
    ['10.21.1', '11.17', '(10.24) 11.17'],
    ['10.24.8', '11.17', '11.17'],
    ['10.6.0', '10.18', '10.18'],
  ])('from %s to %s is %s', (from, to, stops) => {
    expect(
      routeOf(from, to)
        .map(({ version, required }) => (required ? version : `(${version})`))
        .join(' '),
    ).toBe(stops);
  });

  test.each([
    [undefined, '11.17'],
    ['11', '11.17'],
    [' Mendix 10 ', '10.24'],
    ['v10.x', '10.24'],
    ['10.9', '10.9'],
    ['10.6', '10.6'],
    ['10.24.8.80126', '10.24.8'],
  ])('the target %s is %s', (given, target) => expect(targetOf(given, '10.6.3.1', [])).toBe(target));

  test.each([
    ['9', /above 9\./],
    ['6', /above 6\./],
    ['10.6.2', /above 10\.6\.2/],
    ['10.25', /not a known release.* 10\.24\./],
    ['12', /not a known release.* 11\.17\./],
    ['soon', /no Mendix version/],
    ['11.', /no Mendix version/],
  ])('the target %s is refused', (given, message) => expect(() => targetOf(given, '10.6.3.1', [])).toThrow(message));

  test.each([
    ['11.12.3', 'It has long-term support.'],
    ['11.17', 'It gets no lasting support, unlike 11.12, 11.18, 11.24.'],
    ['8.18', 'It is out of support.'],
  ])('of %s it says: %s', (to, support) => expect(routeOf('8.0.0', to).at(-1)?.why).toContain(support));

  test('a known issue ends in each major by itself', () => {
    const issue = { since: ['10.24.27', '11.16'], until: ['10.24.28', '11.18'] };
    const versions = ['10.24.26', '10.24.27', '10.24', '11.15', '11.17', '11.18'];
    expect(versions.filter((version) => holdsIn(version, issue))).toEqual(['10.24.27', '11.17']);
  });

  test('a harvested release, or that of the app, is known', () => {
    expect(targetOf('11', '10.6.0', ['11.19.1', '9.1.0'])).toBe('11.19');
    expect(targetOf(undefined, '11.20.2', [])).toBe('11.20');
  });

  test('a fact has its own first release in each major', () => {
    const versions = ['9.24', '10.24.3', '10.24.4', '10.24', '11.1', '11.2.0', '12.0'];
    expect(versions.filter((version) => holdsIn(version, { since: ['10.24.4', '11.2'] }))).toEqual([
      '10.24.4',
      '10.24',
      '11.2.0',
      '12.0',
    ]);
  });
});

describe('the findings', () => {
  const summary = ({ findings }, pattern = /./) =>
    findings
      .filter(({ rule }) => pattern.test(rule))
      .map(({ rule, effect, version, step }) => `${step}: ${rule} ${effect} ${version}`);

  test('are by step, and end at the target', () => {
    const spec = {
      version: '8.18.0',
      ...java('Core.isSubClassOf(a, b); Core.execute(a, b); c.rollbackTransAction();'),
    };
    expect(summary(plan(spec), /core|rollback/)).toEqual([
      '9.24: core-execute stops 9.0',
      '10.24: rollback-transaction stops 10.0',
      '11.17: core-is-subclass-of stops 11.0',
    ]);
    expect(summary(plan(spec, { to: '9' }))).toEqual(['9.24: core-execute stops 9.0']);
    expect(plan(spec, { rule: 'core-execute' }).findings).toMatchObject([
      { file: 'javasource/shop/actions/Run.java', line: 8, element: 'Shop.Run' },
    ]);
  });

  test('of the React client are listed from 11, and stop the app only from 12', () => {
    const spec = { version: '10.24.0', ...showing(widget('DataGrid', 'grid1')) };
    expect(summary(plan(spec, { to: '10' }), /grid/)).toEqual([]);
    expect(summary(plan(spec, { to: '11.0' }), /grid/)).toEqual(['React client: classic-data-grid deprecated 11.0']);
    expect(plan(spec).findings.at(-1)).toMatchObject({ element: 'Shop.Home', location: 'grid1', work: 'converter' });
    expect(summary(plan(spec, { harvested: { ...NOTHING_HARVESTED, releases: ['12.0.0'] } }), /grid/)).toEqual([
      '12.0: classic-data-grid stops 12.0',
    ]);
  });

  test('in Marketplace content say what to update, and an unused package stops nothing', () => {
    const files = {
      'javasource/commons/Misc.java': 'Core.isSubClassOf(a, b);',
      'widgets/Old.mpk': widgetPackage({ name: 'Old', files: { 'Old.js': 'mx.logger.debug(1)' } }),
    };
    const { findings } = plan({ version: '10.24.0', modules: { Commons: { version: '2.0.0' } }, files });
    expect(findings.filter(({ update }) => update)).toMatchObject([
      { effect: 'stops', update: { kind: 'module', name: 'Commons', version: '2.0.0' } },
      {
        effect: 'deprecated',
        file: 'widgets/Old.mpk',
        fix: expect.stringContaining('delete'),
        update: { kind: 'widget' },
      },
    ]);
  });

  test('on a doubled jar are on the copies to delete', () => {
    const io = (version: string) => [`userlib/commons-io-${version}.jar`, jar(`commons-io:commons-io:${version}`)];
    const files = Object.fromEntries(['2.6', '2.11.0', '2.20.0'].map(io));
    const found = (spec) =>
      plan({ files, ...spec }, { rule: 'doubled-jar' })
        .findings.map(({ file, fix }) => `${file} ${fix.split(' ')[0]}`)
        .sort();
    expect(found({})).toEqual(['userlib/commons-io-2.11.0.jar Delete', 'userlib/commons-io-2.6.jar Delete']);
    expect(found({ modules: { Files: { dependencies: ['commons-io:commons-io:2.17.0'] } } })).toContain(
      'userlib/commons-io-2.20.0.jar Raise',
    );
  });

  test('leave out a disabled activity, and never quote the value of a setting', () => {
    const disabled = step('CreateVariableAction', { InitialValue: "parseDateTime('1', 'd')" }, { Disabled: true });
    const result = plan({
      documents: [flow('ACT_Run', [disabled, declare('1')])],
      ...custom('DatabaseJdbcUrl', 'jdbc:mysql://inner-host/shop'),
    });
    expect(summary(result, /date-parsing|mysql/)).toEqual(['11.17: mysql-url stops 11.0']);
    expect(JSON.stringify(result)).not.toContain('inner-host');
  });

  test('come with what could not be looked at', () => {
    const files = { 'widgets/Broken.mpk': 'version https://git-lfs.github.com/spec/v1' };
    const { notChecked } = plan({ ...showing(customWidget('gallery1', {})), files });
    expect(notChecked.map(({ what }) => what)).toEqual([
      'Java and JavaScript',
      'the theme',
      'widgets/Broken.mpk',
      'the package of the widget Gallery',
      "your servers' settings, Java and database versions",
    ]);
  });
});

describe('what is harvested', () => {
  const spec = {
    version: '10.24.0',
    ...java('Core.frobnicate(a);', 'import com.mendix.core.Zorb;'),
    ...custom('Zorb.Size'),
    modules: { ImageCrop: {}, Administration: {}, EmailTemplate: { id: 259 } },
  };
  spec.documents = [
    ...spec.documents,
    page([widget('DataGrid', 'grid1'), dojoWidget('BigChart.widget.BigChart', 'Big chart')]),
  ];
  const note = (text: string, more = {}) => ({
    version: '11.3.0',
    kind: 'breaking change',
    text,
    url: 'u',
    fixedIn: [],
    ...more,
  });
  const namesIn = (text: string, more = {}, to = '11') =>
    plan(spec, { to, harvested: { ...NOTHING_HARVESTED, notes: [note(text, more)] } }).notes.flatMap(
      ({ names }) => names,
    );

  test.each([
    ['We removed `com.mendix.core.Core#frobnicate(IContext)`.', ['com.mendix.core.Core#frobnicate']],
    ['We removed `void frobnicate(int times)` from [`Core`](https://x/y).', ['frobnicate']],
    ['We removed `Core.frobnicate(IContext, Map<String, String>)`.', []],
    ['We removed `Core.frobnicate(Map<String, String>)`.', ['Core.frobnicate']],
    ['We removed `Core.frobnicate()`.', ['Core.frobnicate']],
    ['We removed `Core.frobnicate()`. Use `Core.frobnicate(context)` instead.', []],
    ['We removed `com.mendix.webui.CustomJavaAction`.', []],
    ['We removed `tickle` from `Zorb`.', []],
    ['We removed `Zorb` and `IOException`.', ['Zorb']],
    ['We removed `Core.wobble`. Please use `Core.frobnicate` instead.', []],
    ['The setting `Zorb.Size` is ignored.', ['Zorb.Size']],
    ['[Data grids](/refguide/data-grid/) lose their tooltip.', ['data grid']],
    ['Data Grid 2 loses its tooltip.', []],
    ['The **Big Chart** widget and the Image Crop module fail.', ['Big chart', 'ImageCrop']],
    ['The administration of workflows is slow.', []],
  ])('%s names %j', (text, names) => expect(namesIn(text)).toEqual(names));

  test('a note counts only on the route, and a known issue only until its fix', () => {
    const text = 'A data grid wobbles.';
    expect(namesIn(text, {}, '11.2')).toEqual([]);
    expect(namesIn(text, { fixedIn: ['11.5.0', '10.24.9'] }, '11.4')).toEqual(['data grid']);
    expect(namesIn(text, { fixedIn: ['11.5.0', '10.24.9'] }, '11.5')).toEqual([]);
  });

  test('deprecated pages of the Marketplace become findings', () => {
    const deprecatedPages = [
      { title: 'Image Crop', url: 'https://docs.mendix.com/appstore/modules/image-crop/' },
      { title: 'Big Chart', url: 'https://docs.mendix.com/appstore/modules/big-chart/' },
      { title: 'Email with Templates', url: 'https://docs.mendix.com/appstore/modules/email/', marketplaceId: '259' },
      { title: 'Administration', url: 'https://docs.mendix.com/refguide/administration/' },
    ];
    const { findings } = plan(spec, {
      rule: 'deprecated-content',
      harvested: { ...NOTHING_HARVESTED, deprecatedPages },
    });
    expect(findings.map(({ element, url, update }) => [element, url, update])).toEqual([
      ['ImageCrop', deprecatedPages[0].url, undefined],
      ['Shop.Home', deprecatedPages[1].url, undefined],
      ['EmailTemplate', deprecatedPages[2].url, undefined],
    ]);
  });
});

describe('plan_upgrade', () => {
  const grids = Array.from({ length: 300 }, (_, index) =>
    page([widget('DataGrid', `grid<${index}>`)], { Name: `Overview_${index}` }),
  );
  const app = writeSpec({ version: '10.24.0', documents: grids, ...script('mx.gossip("hello");') });

  test('joins the harvested notes, and pages through all places of a rule', async () => {
    const env = { MXPERT_HOME: tempFolder(), MXPERT_EMBEDDINGS: 'none', MXPERT_DOCS: versionedDocs() };
    await cli(['harvest'], env);
    const server = await connect(env, ['--workspace', app]);
    try {
      const { text } = await server.call('plan_upgrade', { to: 11 });
      expect(text).toContain('The React client adds 301: 300 for the converters, 1 by hand');
      expect(text).toMatch(/release notes up to 11\.\d/);
      expect(text).toContain('> We removed the `mx.gossip` client API.');
      let all = '';
      for (let cursor: string | undefined = '0'; cursor; ) {
        const reply = await server.call('plan_upgrade', { rule: 'classic-data-grid', cursor });
        expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(8000);
        all += reply.text;
        cursor = reply.text.match(/more characters: .*cursor\D+(\d+)/)?.[1];
      }
      expect(all.match(/Shop\.Overview_\d+/g)).toHaveLength(300);
      expect(await server.call('plan_upgrade', { to: '9' })).toMatchObject({
        isError: true,
        text: expect.stringContaining('cannot go back'),
      });
    } finally {
      await server.close();
    }
  });

  test('says that nothing is harvested, and writes a checklist', async () => {
    const file = join(tempFolder(), 'upgrade.md');
    const { stdout } = await cli(['upgrade', '--workspace', app, '--output', file], { MXPERT_HOME: tempFolder() });
    expect(stdout).toContain('No release notes are harvested.');
    expect(readFileSync(file, 'utf8')).toContain('- [ ] Shop.Overview_299 (grid\\<299\\>): Has a classic data grid.');
  });
});

test.skipIf(!hasSharedData)('nothing stops an app made from the blank starter of Mendix 11', () => {
  expect(planUpgrade(new AppLibrary().open(realApp('restlab-mx11'))).counts.stops).toBe(0);
});
