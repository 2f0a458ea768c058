import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { analyzeTheme } from '../../src/app/rules/theme/analyze.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, cliJson, connect } from '../support/product.ts';
import { object, shop, writeApp } from './build-app.ts';

const MAIN = 'theme/web/main.scss';
const VARIABLES = 'theme/web/custom-variables.scss';
const DESIGN = 'themesource/shop/web/design-properties.json';
const ATLAS = 'themesource/atlas_core';
const BRAND = '$brand-primary: #264ae5;\n$brand-success: #3cb33d;\n$brand-warning: #eca51c;\n';

// Like Atlas, these break rules that a team's styles would be judged by.
const ATLAS_3 = {
  [MAIN]: '@import "custom-variables";',
  [VARIABLES]: BRAND,
  'theme/web/settings.json': '{ "cssFiles": ["theme.compiled.css"] }',
  [`${ATLAS}/.version`]: '3.19.0',
  [`${ATLAS}/web/main.scss`]: `@import "../../../theme/web/custom-variables", "variables", "buttons";
    @each $size in small, large { .gap-#{$size} { margin: 0 !important; } }
    .a { .b { .c { .d { color: #264ae5; } } } }`,
  [`${ATLAS}/web/_variables.scss`]: `$brand-primary: #264ae5 !default; $bg-color: #fff !default; $link-color: $brand-primary !default;
    $btn-primary-bg: $brand-primary !default; $btn-primary-color: #fff !default; $box-white-bg: #fff !default;`,
  [`${ATLAS}/web/_buttons.scss`]: '.btn { &-primary { color: $btn-primary-color; } }',
  [`${ATLAS}/web/design-properties.json`]: JSON.stringify({
    Widget: [{ name: 'Gap', oldNames: ['Space'], type: 'Dropdown', options: [{ name: 'Small', class: 'gap-small' }] }],
  }),
};
const cssBrand = (primary: string) =>
  `$use-css-variables: true;\n:root {\n  --brand-primary: ${primary};\n  --brand-success: #16aa16;\n  --brand-warning: #cd8501;\n}\n`;
const ATLAS_4 = {
  ...ATLAS_3,
  [VARIABLES]: cssBrand('#264ae5'),
  [`${ATLAS}/.version`]: '4.1.3',
  [`${ATLAS}/web/main.scss`]: `$lightness-steps: (500: 0%, 600: -20%); $screen-md: 768px;
    :root { --color-contrast: #000; --btn-primary-bg: var(--brand-primary-600); --btn-primary-color: #fff; }
    ${ATLAS_3[`${ATLAS}/web/main.scss`]}`,
};
const SASS_2 = 'theme/styles/web/sass';
const ATLAS_2 = {
  'theme/settings.json': '{}',
  [`${SASS_2}/main.scss`]: "@import 'app/custom-variables';\n@import 'core/base';\n@import 'app/custom';",
  [`${SASS_2}/core/_base.scss`]: '.btn { color: #264ae5 !important; }',
  [`${SASS_2}/app/_custom-variables.scss`]: BRAND,
  [`${SASS_2}/app/_custom.scss`]: '@import "custom-variables";',
};

type Files = Record<string, string | Uint8Array>;
const judge = (files: Files, base: Files = ATLAS_3) =>
  analyzeTheme(tempFolder({ ...base, ...files }), { fault: 'no model' });
const placesOf = ({ findings }: ReturnType<typeof judge>) =>
  findings.map(({ rule, file, line, element }) => `${rule} ${element ?? `${file.split('/').at(-1)}:${line}`}`).sort();
const found = (files: Files, base?: Files) => placesOf(judge(files, base));
const inMain = (scss: string, base?: Files) => found({ [MAIN]: scss }, base);

test.each([
  [2, ATLAS_2],
  [3, ATLAS_3],
  [4, ATLAS_4],
])('an untouched Atlas %i theme has no findings', (generation, base) => {
  expect(judge({}, base)).toMatchObject({ grade: 'A', score: 100, findings: [], atlas: { generation } });
});

test('an Atlas 2 theme is still one beside the files that Mendix 9 adds', () => {
  const added = {
    [VARIABLES]: "@import '../styles/web/sass/app/_custom-variables';",
    'themesource/shop/web/main.scss': "@import '../../../theme/web/custom-variables';",
  };
  expect(judge(added, ATLAS_2)).toMatchObject({ findings: [], atlas: { generation: 2 } });
  expect(judge(ATLAS_2, ATLAS_3).atlas.generation).toBe(3);
});

test('the settings of an Atlas 3 theme may lie in the theme folder itself', () => {
  const { 'theme/web/settings.json': settings, ...others } = ATLAS_3;
  expect(found({ 'theme/settings.json': settings }, others)).toEqual([]);
});

describe('each fault is found at its line, and its near miss is not', () => {
  test.each([
    [
      'hardcoded-color',
      '.x {\n  border: 1px solid\n    #264AE5; }',
      3,
      '#264ae5 { content: "#264ae5"; color: var(--x, #264ae5); fill: url(#264ae5); }',
    ],
    ['hardcoded-color', '.x {\n  color: rgb(38 74 229); }', 2, '.x { color: rgba(38, 74, 229, 0.5); /* #264ae5 */ }'],
    ['hardcoded-color', '\n.x { background: white; }', 2, '.x { border-color: #fff; white-space: nowrap; }'],
    [
      'atlas-imported-twice',
      '\n@import "../../themesource/atlas_core/web/main";',
      2,
      '@import "../../themesource/atlas_core/web/variables";',
    ],
    [
      'atlas-imported-twice',
      '@import "../../themesource/atlas_core/web/buttons";',
      1,
      '.x { @import "../../themesource/atlas_core/web/buttons"; }',
    ],
    [
      'unresolved-import',
      '@import "custom-variables",\n  "nope";',
      2,
      '@use "sass:math"; @import url(https://a.example/f), "late.css", "~pkg/x"; // @import "nope";',
    ],
    ['import-case', '@import "Custom-Variables";', 1, '@import "./custom-variables.scss";'],
    ['import-cycle', '\n@import "main";', 2, '@import "custom-variables"; @import "custom-variables";'],
    [
      'deep-nesting',
      '.a {\n.b {\n.c {\n.d {\n.e { top: 0; } } } } }',
      4,
      '.a { .b { @media print { .c { &:hover { &-x { top: 0; } } .empty {} } } } }',
    ],
    ['important', '.x {\n  top: 0 ! important;\n}', 2, '.x { content: "!important"; } // top: 0 !important'],
    [
      'undefined-variable',
      '\n.x { color: $brand-primry; }',
      2,
      '@mixin m($c) { color: $c; top: f($by: 1); fill: $brand_primary; }',
    ],
    ['uninterpolated-variable', ':root {\n --x: $brand-primary; }', 2, ':root { --x: #{$brand-primary}; }'],
    [
      'sass-function-on-css-variable',
      '\n.x { color: darken(var(--x), 5%); }',
      2,
      '.x { color: color-mix(in srgb, var(--x), var(--y)); }',
    ],
    [
      'syntax-error',
      '.x { top: 0; }\n.y {\n  top: 0;',
      2,
      '@use "sass:map";\n$m: (a: 1);\n%p { font: { size: 1em; } }\n@if 1 { } @else { }',
    ],
    ['syntax-error', '\n@import "custom-variables"\n.x { top: 0; }', 2, '@import "custom-variables"'],
    ['rules-in-main', '.x { top: 0; }\n'.repeat(11), 11, '.x { top: 0; }\n'.repeat(10)],
    ['literal-values', `\n.x { ${'top: 12px; '.repeat(6)}}`, 2, `.x { ${'top: 1px; left: 12px; '.repeat(5)}}`],
    ['few-comments', `.x {${'\n'.repeat(60)}}\n.y {}`, 1, `// Why\n// so\n.x {${'\n'.repeat(60)}}\n.y {}`],
    ['large-theme', `.x { ${'top: 0; '.repeat(13_000)}}`, 1, `/* ${'words '.repeat(20_000)} */`],
  ])('%s (%#)', (rule, faulty, line, nearMiss) => {
    expect(inMain(faulty)).toEqual([`${rule} main.scss:${line}`]);
    expect(inMain(nearMiss)).toEqual([]);
  });

  test('files that nothing imports, and files imported twice', () => {
    const parts = { 'theme/web/parts/_index.scss': '@forward "card";', 'theme/web/parts/_card.scss': '.x { top: 0; }' };
    expect(found({ ...parts, [MAIN]: '@use "parts";', 'theme/styles/web/sass/_old.scss': '' })).toEqual([]);
    expect(found(parts)).toEqual(['unimported-file _card.scss:1', 'unimported-file _index.scss:1']);
    expect(found({ ...parts, [MAIN]: '@import "parts";\n@import "parts/card";' })).toEqual([
      'duplicate-import main.scss:2',
    ]);
    const { findings } = judge({ ...parts, [MAIN]: '@import "parts";\n@import "crad";' });
    expect(findings).toMatchObject([{ fix: 'Did you mean "parts/card"?' }]);
  });

  test('contrast counts for the colours that the team chose', () => {
    const primary = (value: string) => judge({ [VARIABLES]: `${BRAND}$x: #777777;\n$brand-primary: ${value};` });
    expect(primary('#767676').findings).toEqual([]);
    expect(primary('$x').findings).toMatchObject([
      { rule: 'low-contrast', line: 4, message: expect.stringContaining('4.47:1') },
    ]);
    expect(primary('darken($x, 10%)').findings).toEqual([]);
    expect(primary('tint($x)').findings).toEqual([]);
    expect(found({ [VARIABLES]: `${BRAND}$btn-success-color: #fff;` })).toEqual([]);
    const apart = `${BRAND}$btn-primary-bg: #264ae5;\n$link-color: #264ae5;\n$brand-primary: #ffee00;`;
    expect(found({ [VARIABLES]: apart })).toContain('low-contrast custom-variables.scss:6');
    // Atlas 4 darkens the brand colour for its buttons.
    expect(found({ [VARIABLES]: cssBrand('#888888') }, ATLAS_4)).toEqual([]);
    expect(found({ [VARIABLES]: cssBrand('#ffee00') }, ATLAS_4)).toEqual(['low-contrast custom-variables.scss:3']);
  });

  test('the palette, also when a theme module holds it', () => {
    expect(found({ [VARIABLES]: '$brand-primary: #264ae5;' })).toEqual(['few-brand-colors custom-variables.scss:1']);
    expect(found({ [VARIABLES]: `${BRAND}$a: #123456;\n$b: #123456;\n$c: $a;` })).toEqual([
      'duplicate-color custom-variables.scss:5',
    ]);
    expect(inMain('$accent: #264AE5;')).toEqual(['duplicate-color main.scss:1']);
    const forwarded = {
      [VARIABLES]: '@import "../../themesource/shop/web/brand";',
      'themesource/shop/web/brand.scss': `${BRAND}$brand-primary: #ffee00;`,
    };
    expect(found(forwarded)).toEqual(['low-contrast brand.scss:4']);
  });

  test('Sass variables in Atlas 4', () => {
    const rule = 'sass-variable-in-atlas-4';
    expect(inMain('\n.x { color: $brand-primary; }', ATLAS_4)).toEqual([`${rule} main.scss:2`]);
    expect(inMain('\n$brand-primary: blue;', ATLAS_4)).toEqual([`${rule} main.scss:2`]);
    expect(inMain('\n$btn-primary-bg: blue;', ATLAS_4)).toEqual([`${rule} main.scss:2`]);
    expect(inMain('$mine: 1em; .x { top: $mine; width: $screen-md; }', ATLAS_4)).toEqual([]);
    expect(inMain('$brand-primary: #123456; :root { --brand-primary: #{$brand-primary}; }', ATLAS_4)).toEqual([]);
    expect(found({ [VARIABLES]: BRAND }, ATLAS_4)).toEqual([`${rule} custom-variables.scss:1`]);
    expect(inMain('.x { color: $brand-primary; }')).toEqual([]);
    expect(judge({ [MAIN]: '.x { color: #264ae5; }' }, ATLAS_4).findings).toMatchObject([
      { fix: 'Write var(--brand-primary).' },
    ]);
  });

  test.each([
    ['broken-design-property', '{ "name": "A", "type": "Toggle", "class": "btn" } { }'],
    ['broken-design-property', '{ "name": "A", "type": "Togle", "class": "btn" }'],
    ['broken-design-property', '{ "name": "A", "type": "Toggle" }'],
    ['broken-design-property', '{ "type": "Toggle", "class": "btn" }'],
    ['broken-design-property', '{ "name": "A", "type": "Dropdown" }'],
    ['broken-design-property', '{ "name": "A", "type": "Dropdown", "options": [{ "name": "B" }] }'],
    ['broken-design-property', '{ "name": "Gap", "type": "Toggle", "class": "btn" }'],
    ['design-property-without-style', '{ "name": "A", "type": "Toggle", "class": "btn gap-huge" }'],
    [
      'design-property-without-style',
      '{ "name": "A", "type": "ColorPicker", "property": "color", "options": [{ "name": "B", "variable": "--no" }] }',
    ],
  ])('%s: %s', (rule, definition) => {
    const sound = '{ "name": "Fine", "type": "Toggle", "class": "gap-large btn-primary" },';
    expect(found({ [DESIGN]: `{ "Widget": [\n${sound}\n${definition}\n] }` })).toEqual([
      `${rule} design-properties.json:3`,
    ]);
  });

  test('missing files, broken settings and plain CSS', () => {
    const { [MAIN]: _, ...withoutMain } = ATLAS_3;
    expect(found({ 'theme/web/settings.json': '{\n"a" 1 }' }, withoutMain)).toEqual([
      'invalid-settings settings.json:2',
      'missing-file main.scss:1',
    ]);
    const css = {
      'theme/web/settings.json': '{ "cssFiles": ["a.css"] }',
      'theme/web/a.css': '.x { color: #264ae5 !important; }',
    };
    expect(found(css)).toEqual(['important a.css:1']);
  });

  test('before Atlas 2, the library is served beside the custom styles, whose empty rules are no fault', () => {
    const old = {
      'theme/styles/sass/lib/lib.scss': '@import "../custom/custom-variables"; .btn { top: 0 !important; }',
      'theme/styles/sass/custom/_custom-variables.scss': BRAND,
      'theme/styles/sass/custom/custom.scss': '.a { .b { .c { .d {} } } }\n@import "../lib/lib";',
    };
    expect(found({}, old)).toEqual(['atlas-imported-twice custom.scss:2']);
  });

  test('in Atlas 2, the app folder is judged and the core is not', () => {
    const custom = { [`${SASS_2}/app/_custom.scss`]: '@import "../core/base";\n.x { color: #264ae5; }' };
    expect(found(custom, ATLAS_2)).toEqual(['atlas-imported-twice _custom.scss:1', 'hardcoded-color _custom.scss:2']);
  });
});

test('SCSS that does not parse is a finding, and the rest is still judged', () => {
  const report = judge({
    [MAIN]: '.broken {\n  top: 0;\n\n@import "card";\n/*\n@import "nope";\n*/\n.x {\n  color: #264ae5;\n}',
    'theme/web/_card.scss': '.y { top: 0 !important; }',
  });
  expect(placesOf(report)).toEqual([
    'hardcoded-color main.scss:9',
    'important _card.scss:1',
    'syntax-error main.scss:1',
  ]);
  expect(report).toMatchObject({ grade: 'C', verdicts: { scssQuality: 'FAIL', structure: 'PASS' } });
});

test('a category that fails keeps the grade below A', () => {
  const report = judge({ [MAIN]: `.x {${'\ntop: 0 !important;'.repeat(20)} }` });
  expect(report).toMatchObject({ grade: 'B', categoryScores: { overrides: 30 }, verdicts: { overrides: 'FAIL' } });
});

test('files saved on Windows give the same findings', () => {
  const scss = '\uFEFF@import "..\\\\web\\\\custom-variables";\r\n\r\n.x { top: 0 !important; }\r\n';
  for (const bytes of [Buffer.from(scss), Buffer.from(scss, 'utf16le')]) {
    expect(found({ [MAIN]: bytes })).toEqual(['important main.scss:3']);
  }
});

test.skipIf(process.platform === 'win32')('nothing outside the app is read', () => {
  const outside = tempFolder({ '_x.scss': '.x { top: 0 !important; }' });
  const folder = tempFolder({ ...ATLAS_3, [MAIN]: '@import "link/x";' });
  symlinkSync(outside, join(folder, 'theme/web/link'));
  expect(analyzeTheme(folder, { fault: '' }).files).toEqual([VARIABLES, MAIN]);
});

describe('joined with the model', () => {
  const widget = (appearance: Record<string, unknown>) =>
    object('Forms$DivContainer', { Name: 'box', Appearance: object('Forms$Appearance', appearance) });
  const page = (Name: string, appearance: Record<string, unknown>, fields = {}) =>
    object('Forms$Page', { Name, Widgets: [widget(appearance)], ...fields });
  function joined(files: Files, documents: Record<string, unknown>[]) {
    const folder = tempFolder({ ...ATLAS_3, ...files });
    writeApp(folder, shop(documents));
    return analyzeTheme(folder, { app: new AppLibrary().open(folder), file: 'App.mpr' });
  }

  test('custom classes that nothing uses', () => {
    const names = ['on-page', 'state-open', 'in-script', 'in-widget', 'toast', 'offered', 'extended', 'btn', 'mx-grid'];
    const report = joined(
      {
        [MAIN]: `.on-page {\n  &__idle { @extend .extended; }\n}\n${names.map((name) => `.${name}`).join(',')}, :root.night { top: 0; }`,
        'javascriptsource/shop/actions/A.js': 'classList.add("in-script")',
        'javascriptsource/shop/actions/node_modules/alerts/dist/a.css': '.toast { top: 0 }',
        'widgets/W.mpk': zipSync({ 'w.js': Buffer.from('"in-widget"') }),
        [DESIGN]: '{ "Widget": [{ "name": "A", "type": "Toggle", "class": "offered" }] }',
      },
      [page('Home', { Class: 'on-page', DynamicClasses: "'state-' + $Order/Status" })],
    );
    expect(report.findings).toMatchObject([
      { rule: 'unused-class', line: 2, message: expect.stringContaining('on-page__idle') },
    ]);
  });

  test('classes on pages that no style defines', () => {
    const native = object('Forms$Layout', { Name: 'Phone', Content: object('Forms$NativeLayoutContent') });
    const icons = object('CustomIcons$CustomIconCollection', {
      Name: 'Icons',
      Prefix: 'ico',
      Icons: [object('CustomIcons$CustomIcon', { Name: 'cart' })],
    });
    const { findings } = joined({ 'theme/web/app.js': 'document.querySelector(".hook")' }, [
      page('Home', {
        Class: 'btn-primary gap-large hook ico-cart btn-primry',
        DynamicClasses: "if $A/B = 'x' then 'late' else ''",
      }),
      page('Old', { Class: 'gone' }, { Excluded: true }),
      page('Mobile', { Class: 'nativeStyle' }, { FormCall: object('Forms$LayoutCall', { Form: 'Shop.Phone' }) }),
      native,
      icons,
    ]);
    expect(findings).toMatchObject([
      {
        rule: 'undefined-class',
        element: 'Shop.Home',
        file: 'App.mpr',
        fix: expect.stringContaining('mean btn-primary?'),
      },
      { message: 'No style defines the class late, which is set on box in Shop.Home.' },
    ]);
  });

  test('a class that only a file without an import has', () => {
    const { findings } = joined({ 'theme/web/_chat.scss': '.bubble { top: 0 }' }, [page('Home', { Class: 'bubble' })]);
    expect(findings).toMatchObject([
      { rule: 'unimported-file' },
      { rule: 'undefined-class', fix: expect.stringContaining('Import theme/web/_chat.scss') },
    ]);
  });

  test('design properties that the theme does not offer', () => {
    const set = (Name: string, Key: string, Option: string) =>
      page(Name, {
        DesignProperties: [
          object('Forms$DesignPropertyValue', { Key, Value: object('Forms$OptionDesignPropertyValue', { Option }) }),
        ],
      });
    const pages = [
      set('A', 'Gap', 'Small'),
      set('B', 'Space', 'Small'),
      set('C', 'Gap', 'Huge'),
      set('D', 'Glow', 'On'),
    ];
    expect(placesOf(joined({}, pages))).toEqual(['unknown-design-property Shop.C', 'unknown-design-property Shop.D']);
  });

  test('a Marketplace module is not judged', () => {
    const folder = tempFolder({ ...ATLAS_3, 'themesource/shop/web/main.scss': '.btn { top: 0 !important; }' });
    const judged = (FromAppStore: boolean) => {
      const [root, module, domain] = shop([]);
      const [, , , { bytes }] = shop([object('Projects$ModuleImpl', { Name: 'Shop', FromAppStore })]);
      writeApp(folder, [root, { ...module, bytes }, domain]);
      return placesOf(analyzeTheme(folder, { app: new AppLibrary().open(folder), file: 'App.mpr' }));
    };
    expect([judged(true), judged(false)]).toEqual([[], ['important main.scss:1']]);
  });
});

describe('the built product', () => {
  const env = { MXPERT_HOME: tempFolder() };
  const folder = tempFolder({
    ...ATLAS_3,
    'theme/web/exclusion-variables.scss': '$exclude-badge: true;\n$exclude-label: false;',
    [MAIN]: `@import "a?token=s3cr3tV4lue99";\n.btn {\n${'  top: 0 !important;\n'.repeat(200)}}`,
  });
  let server: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    writeApp(folder, shop([]));
    server = await connect(env, ['--workspace', folder]);
  });
  afterAll(() => server.close());

  test('the default reply is short and masked, and the detailed one has every finding', async () => {
    const { text } = await server.call('analyze_theme');
    expect(text).toMatch(/^# Theme grade C[\s\S]*switched off: badge\.[\s\S]*For all 201 findings: .*detailed: true/);
    expect(text).not.toContain('s3cr3t');
    let [all, cursor]: [string, string?] = [''];
    do {
      const page = await server.call('analyze_theme', { detailed: true, cursor });
      expect(Buffer.byteLength(page.text)).toBeLessThanOrEqual(8000);
      all += page.text;
      cursor = page.text.match(/cursor: "(\d+)"/)?.[1];
    } while (cursor);
    expect(all.match(/is !important/g)).toHaveLength(200);
  });

  test("the theme's own folder names the app too", async () => {
    const report = await cliJson(['theme', '--workspace', join(folder, 'theme', 'web')], env);
    expect(report).toMatchObject({ notChecked: [], categoryScores: { overrides: 30 } });
  });

  test('a folder with no theme is an error, not a grade', async () => {
    const bare = tempFolder({ 'theme/native/main.js': '' });
    writeApp(bare, shop([]));
    for (const workspace of [bare, tempFolder()]) {
      expect(await cli(['theme', '--workspace', workspace], env)).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining('no web theme'),
      });
    }
  });
});
