import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Scanner } from '../../../src/code/health/scanner.ts';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { git } from '../../support/git.ts';
import { analyze, analyzeFolder, json, MODULE } from './support.ts';

const SCRIPTS = { 'package.json': json({ main: 'dist/start.js' }), 'src/start.ts': MODULE };
const JAVA = {
  'pom.xml': '<project/>',
  'src/a/Main.java': 'package a; class Main { public static void main(String[] x) {} }',
};
const JOB = 'package a; public class Job {}';
const PYTHON = {
  'pyproject.toml': '[project.scripts]\nshop = "shop.run:go"',
  'shop/__init__.py': '',
  'shop/run.py': 'def go(): pass',
};
const DEF = 'def job(): pass';

describe('dead files', () => {
  test('are those that no entry point reaches, with what only they import', async () => {
    const { unusedFiles, withheld, findings } = await analyze({
      ...SCRIPTS,
      ...JAVA,
      ...PYTHON,
      'src/old.ts': `import './old-helper'; ${MODULE}`,
      'src/old-helper.ts': MODULE,
      'src/old/index.ts': MODULE,
      'src/a/Job.java': JOB,
      'shop/job.py': DEF,
      'CHANGELOG.md': 'Added src/old.ts',
    });
    expect(unusedFiles).toEqual([
      'shop/job.py',
      'src/a/Job.java',
      'src/old-helper.ts',
      'src/old.ts',
      'src/old/index.ts',
    ]);
    expect(withheld).toEqual([]);
    expect(findings.find(({ file }) => file === 'src/old-helper.ts').message).toContain('such as src/old.ts');
  });

  const job = { ...SCRIPTS, 'src/jobs/job.ts': MODULE };
  test.each(
    Object.entries({
      'a script of package.json': {
        ...job,
        'package.json': json({ main: 'src/start.ts', scripts: { a: 'node dist/jobs/job.js' } }),
      },
      'an export pattern': {
        ...job,
        'package.json': json({ exports: { '.': './src/start.ts', './*': './dist/jobs/*.js' } }),
      },
      'a test': { ...job, 'test/a.test.ts': "import '../src/jobs/job'" },
      'a page': { ...job, 'index.html': '<script src="/src/jobs/job.ts"></script>' },
      'a Vue component': { ...job, 'src/A.vue': "<script>import { run } from '@/jobs/job'</script>" },
      'a script without an extension': { ...job, launch: "#!/usr/bin/env node\nrequire('./src/jobs/job')" },
      'a Windows script': { ...job, 'run.cmd': 'node src\\jobs\\job.ts' },
      'Next.js': { 'package.json': json({ dependencies: { next: '1' } }), 'app/a/page.tsx': MODULE },
      'a widget': {
        'package.json': '{}',
        'src/Map.xml': '<widget/>',
        'src/Map.tsx': MODULE,
        'src/Map.editorConfig.ts': MODULE,
      },
      'a Python main': { ...PYTHON, 'shop/job.py': 'if __name__ == "__main__": pass' },
    }),
  )('%s is an entry point', async (_, files) => {
    expect(await analyze(files)).toMatchObject({ unusedFiles: [], withheld: [] });
  });

  test.each<[string, Record<string, string>]>([
    ['src/start.ts loads code by a computed name', { ...job, 'src/start.ts': "import('./jobs/' + name)" }],
    ['src/start.ts loads code by a computed name', { ...job, 'src/start.ts': "import.meta.glob('./jobs/*.ts')" }],
    ['src/start.ts names it', { ...job, 'src/start.ts': "new Worker('./jobs/job.js')" }],
    ['src/start.ts names it', { ...job, 'src/start.ts': "import '~/jobs/job'" }],
    ['src/routes.ts names it', { ...job, 'src/routes.ts': "// @generated\nimport './jobs/job'" }],
    ['src/start.ts names its folder', { ...job, 'src/start.ts': "orm.autoload('./src/jobs')" }],
    ['src/start.ts names its folder', { ...job, 'src/start.ts': "autoload(join(__dirname, './jobs/'))" }],
    ['a migration tool', { ...SCRIPTS, 'db/knex_migrations/one.js': 'exports.up = () => {};' }],
    ['declares types', { ...SCRIPTS, 'typings/svg.ts': "declare module '*.svg' { export = content; }" }],
    ['declares types', { ...SCRIPTS, 'src/window.ts': 'declare global { var mx: object; }\nexport {};' }],
    ['no import can spell', { ...PYTHON, 'pack/hooks/hook-pip.py': DEF }],
    ['nuxt loads files', { ...job, 'package.json': json({ main: 'src/start.ts', dependencies: { nuxt: '1' } }) }],
    ['no entry point', { 'src/job.ts': MODULE }],
    ['exports nothing', { ...SCRIPTS, 'src/seed.ts': 'fill();' }],
    ['by @Service', { ...JAVA, 'src/a/Job.java': 'package a; @Service class Job {}' }],
    ['names it', { ...JAVA, 'src/a/Job.java': JOB, 'res/META-INF/services/a.Task': 'a.Job' }],
    [
      'computed name',
      { ...JAVA, 'src/a/Job.java': JOB, 'src/a/Main.java': 'class Main { void main() { Class.forName(n); } }' },
    ],
    ['public in a library', { 'pom.xml': '<project/>', 'src/a/Job.java': JOB }],
    ['public in a library', { 'pyproject.toml': '[project]', 'shop/__init__.py': '', 'shop/job.py': DEF }],
    ['computed name', { ...PYTHON, 'shop/job.py': DEF, 'shop/run.py': 'def go(n): importlib.import_module(n)' }],
    ['Django', { 'manage.py': '', 'shop/admin.py': DEF }],
  ])('the verdict is withheld: %s', async (reason, files) => {
    expect(await analyze(files)).toMatchObject({
      unusedFiles: [],
      withheld: [{ reason: expect.stringContaining(reason) }],
    });
  });

  test('a method named require loads nothing', async () => {
    const start = 'class A { require({ a }: B) {} import(a, b) {} }\nclass B { require(a?: B) {} require(a) {} }';
    const files = { ...job, 'src/start.ts': start };
    expect(await analyze(files)).toMatchObject({ unusedFiles: [expect.stringContaining('job')], withheld: [] });
  });

  test("a folder in a tool's settings, or in a route, withholds nothing", async () => {
    const files = { ...job, 'vite.config.ts': "alias('./src/jobs')", 'src/start.ts': "get('/jobs')" };
    expect((await analyze(files)).unusedFiles).toEqual(['src/jobs/job.ts']);
  });

  test('a computed name withholds only what it can stand for', async () => {
    const files = { ...job, 'src/start.ts': "import('./jobs/' + name)", 'src/old.ts': MODULE };
    expect((await analyze(files)).unusedFiles).toEqual(['src/old.ts']);
  });
});

describe('test gaps', () => {
  const files = {
    'index.js': "import './simple.js'; import './complex.js';",
    'simple.js': MODULE,
    'complex.js': 'export const f = (a) => (a ? 1 : 2);',
    'tested.js': `import './deep.js'; ${MODULE}`,
    'deep.js': MODULE,
    'a.test.js': "import './tested.js';",
  };

  test('are the files that no test reaches, the most complex first', async () => {
    expect((await analyze(files)).untestedFiles).toEqual(['complex.js', 'simple.js']);
  });

  test("are by a report's figures where it has some", async () => {
    const health = await analyze({
      ...files,
      'package.json': '{}',
      'coverage/lcov.info':
        'SF:C:\\ci\\complex.js\r\nLF:4\r\nLH:3\r\nend_of_record\r\nSF:deep.js\r\nDA:1,0\r\nend_of_record\r\n',
      'j/pom.xml': '<project/>',
      'j/src/a/Job.java': 'package a; public class Job { void run() {} }',
      'j/target/site/jacoco/jacoco.xml': `<report><package name="a"><sourcefile name="Job.java">
        <counter type="LINE" missed="9" covered="1"/></sourcefile><counter type="LINE" missed="0" covered="50"/></package></report>`,
    });
    expect(health.untestedFiles).toEqual(['deep.js', 'j/src/a/Job.java', 'simple.js']);
    expect(health.coverage.map(({ path, covered, lines }) => `${path} ${covered}/${lines}`)).toEqual([
      'complex.js 3/4',
      'deep.js 0/1',
      'j/src/a/Job.java 1/10',
    ]);
    expect(health.findings.map(({ message }) => message).join()).toContain('Tests run 1 of its 10 lines');
  });

  test('a report behind a link out of the workspace is not read', async () => {
    const root = tempFolder(files);
    symlinkSync(tempFolder({ 'lcov.info': 'SF:deep.js\nDA:1,0\nend_of_record' }), join(root, 'coverage'), 'junction');
    expect((await analyzeFolder(root)).coverageReports).toEqual([]);
  });
});

test('a hot spot in a file that changes often comes before a more complex one', async () => {
  const branches = (count: number) => `export function f(a) {\n${'if (a) a--;\n'.repeat(count)}}\n`;
  const root = tempFolder({ 'app/quiet.js': branches(14), 'app/simple.js': branches(9) });
  git(root, 'init', '-q');
  for (const count of [10, 11, 12]) {
    writeFiles(root, { 'app/büsy.js': branches(count) });
    git(root, 'add', '.');
    git(root, 'commit', '-qm', 'Change');
  }
  const { findings } = await analyzeFolder(join(root, 'app'));
  expect(findings.filter(({ category }) => category === 'complexity').map(({ file }) => file)).toEqual([
    'büsy.js',
    'quiet.js',
  ]);
});

test('the next analysis has an edit and a removal', async () => {
  const root = tempFolder({ 'a.js': 'function a() {}', 'b.js': 'function b() {}' });
  const scanner = new Scanner(root);
  await analyzeFolder(root, {}, scanner);
  writeFiles(root, { 'a.js': 'function c() {}' });
  rmSync(join(root, 'b.js'));
  expect((await analyzeFolder(root, {}, scanner)).functions).toMatchObject([{ name: 'c' }]);
});

test('Marketplace sources are left out unless asked for, and a unit test in the model counts', async () => {
  const action = (path: string, isTested: boolean) => ({ path, element: 'A.B', isUsed: true, isTested });
  const [own, bought] = ['javascriptsource/shop/actions/Own.js', 'javascriptsource/commons/actions/Bought.js'];
  const apps = new Map([
    ['app', { marketplaceModules: ['commons'], actions: [action(own, true), action(bought, false)] }],
  ]);
  const files = { [`app/${own}`]: MODULE, [`app/${bought}`]: MODULE };
  expect(await analyze(files, { apps })).toMatchObject({
    functions: [{}],
    untestedFiles: [],
    marketplaceFilesLeftOut: 1,
  });
  expect((await analyze(files, { apps, includeMarketplace: true })).untestedFiles).toEqual([`app/${bought}`]);
});
