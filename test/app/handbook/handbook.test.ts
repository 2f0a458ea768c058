import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeHTML } from 'entities';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { openingOf } from '../../../src/app/handbook/opening.ts';
import { AppLibrary } from '../../../src/app/library.ts';
import { reviewApp } from '../../../src/app/rules/review/review.ts';
import { blockText, sectionText } from '../../../src/operations/handbook/markdown.ts';
import { markdownFiles } from '../../../src/operations/handbook/pages.ts';
import { packageFile } from '../../../src/platform/paths.ts';
import { tempFolder } from '../../support/folders.ts';
import { cli } from '../../support/product.ts';
import { hasSharedData } from '../../support/shared-data.ts';
import { action, callOf, entity, microflow, object, shop, split, writeApp } from '../build-app.ts';
import { shopWith } from '../pictures/support.ts';
import { realApp } from '../support.ts';

const env = { MXPERT_HOME: tempFolder() };
const markdown = new MarkdownIt({ html: true });

function filesIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

async function handbookOf(app: string, format: string) {
  const folder = join(tempFolder(), 'new', 'book');
  const { status, stderr } = await cli(['handbook', '--workspace', app, '--output', folder, '--format', format], env);
  expect([status, stderr]).toEqual([0, '']);
  return { folder, files: filesIn(folder) };
}

function sectionsOf(open) {
  return Object.fromEntries(
    openingOf(open, reviewApp(open)).map((section) => [section.id, sectionText(section, () => undefined)]),
  );
}

function pagesOf(open) {
  const review = reviewApp(open);
  return markdownFiles(open.links(), review, openingOf(open, review));
}

describe.each(['html', 'markdown'])('the %s handbook', (format) => {
  test('is the same wherever the app lies, and links only to files that it has', async () => {
    const copy = join(tempFolder(), 'elsewhere');
    cpSync(packageFile('examples', 'shop'), copy, { recursive: true });
    const { folder, files } = await handbookOf(packageFile('examples', 'shop'), format);
    expect(Object.keys(files)).toContain(format === 'html' ? 'index.html' : 'README.md');
    expect((await handbookOf(copy, format)).files).toEqual(files);
    for (const [path, text] of Object.entries(files).filter(([path]) => path.endsWith('.md'))) {
      for (const [, link] of markdown.render(text).matchAll(/href="([^"]+)"/g)) {
        expect(existsSync(join(folder, dirname(path), link)), `${link} in ${path}`).toBe(true);
      }
    }
  });

  test('holds no secret', async () => {
    const secret = `ghp_${'Zk3vQ8pLm2Xw'.repeat(3)}`;
    const said = `Sign in with ${secret}`;
    const nodes = [
      action(
        'set',
        'CreateVariableAction',
        { VariableName: 'Token', InitialValue: `'${secret}'` },
        { AutoGenerateCaption: false, Caption: said },
      ),
      split('check', `$Token = '${secret}'`),
      object('Microflows$Annotation', { Caption: said, Size: '900;60' }),
    ];
    const documents = [
      microflow('SignIn', nodes, ['start set', 'set check', 'check end true'], { Documentation: said }),
      object('Constants$Constant', { Name: 'Password', DefaultValue: 'Tr0ub4dor-horse', Documentation: said }),
    ];
    const domain = {
      Entities: [entity('Order', ['Number'], { Documentation: said })],
      Annotations: [object('DomainModels$Annotation', { Caption: said, Width: 900 })],
    };
    const all = JSON.stringify((await handbookOf(writeApp(tempFolder(), shop(documents, domain)), format)).files);
    expect(all).toContain('Sign in with');
    expect(all).not.toMatch(/Zk3vQ8pLm2Xw|Tr0ub4dor/);
  });
});

test("without a folder the opening is printed, and a user's file is never replaced", async () => {
  const run = (...args: string[]) => cli(['handbook', '--workspace', packageFile('examples', 'shop'), ...args], env);
  expect((await run()).stdout).toMatch(/^# Handbook of Shop\n.*## Roles.*## Main risks/s);
  const folder = tempFolder({ 'index.html': 'mine' });
  expect(await run('--output', folder)).toMatchObject({ status: 2, stderr: expect.stringContaining('index.html') });
  expect(filesIn(folder)).toEqual({ 'index.html': 'mine' });
});

describe('Markdown', () => {
  test('keeps any text as text, in a paragraph, a cell and code', () => {
    const pieces = fc.constantFrom(...'\\`*_[]()<>&|#~!-+=1. \nab', '<b>', '&amp;', '__', '---', '![a](b)');
    const shown = (source: string) =>
      decodeHTML(
        markdown
          .render(source)
          .replace(/<\/?(p|table|thead|tbody|tr|th|td)>|\n/g, '')
          .replace(/<\/?code>/g, '')
          .replaceAll('<', 'TAG'),
      );
    const check = (text: string) => {
      const flat = text.replace(/\s+/g, ' ').trim();
      expect(shown(blockText({ kind: 'paragraph', text: [text] }, () => undefined))).toBe(flat);
      for (const cell of [text, { code: flat || 'a' }]) {
        const source = blockText({ kind: 'table', columns: ['A', 'B'], rows: [[[cell], ['Z']]] }, () => undefined);
        expect(shown(source)).toBe(`AB${typeof cell === 'string' ? flat : cell.code}Z`);
      }
    };
    fc.assert(fc.property(fc.string({ unit: pieces, maxLength: 12 }), check), { seed: 1, numRuns: 500 });
  });

  test('keeps markup in names and captions out of its diagrams and file names', () => {
    const hostile = '"]) <img src=x> ```\nclick n0 `a` %%{init} direction LR';
    const flow = microflow(
      hostile,
      [callOf('call', 'Shop.Other', { AutoGenerateCaption: false, Caption: hostile })],
      ['start call', `call end ${hostile}`],
    );
    const pages = pagesOf(
      shopWith([flow, ...['Order', 'ORDER', 'readme', 'Nul'].map((name) => microflow(name, []))], {
        Entities: [entity(hostile, [hostile])],
      }),
    );
    expect(new Set(pages.map(({ path }) => path.toLowerCase())).size).toBe(pages.length);
    const diagrams = pages.flatMap(({ text }) => markdown.parse(text, {}).filter(({ info }) => info === 'mermaid'));
    expect(diagrams.filter(({ content }) => content.includes('#60;img'))).toHaveLength(2);
    for (const { content } of diagrams) expect(content).not.toMatch(/<img|`|%%|direction LR|^\s*click/m);
    for (const { path, text } of pages) {
      expect(path).toMatch(/^(?!.*\/nul\.md)[\w/-]+\.md$/i);
      expect(markdown.render(text)).not.toContain('<img');
    }
  });

  test('draws a flow in Mermaid, with its cases', () => {
    const flow = microflow(
      'Ship',
      [split('paid', '$Paid'), callOf('book', 'Shop.Book')],
      ['start paid', 'paid book true', 'paid end false', 'book end'],
    );
    expect(pagesOf(shopWith([flow])).find(({ path }) => path === 'modules/Shop/Ship.md').text).toContain(
      [
        'flowchart TD',
        'n0(["Start"])',
        'n1(["End"])',
        'n2{"#36;Paid"}',
        'n3("Book")',
        'n0 --> n2',
        'n2 -->|"true"| n3',
        'n2 -->|"false"| n1',
        'n3 --> n1',
      ].join('\n  '),
    );
  });
});

describe('the opening', () => {
  test('says what the unit tests reach through calls', () => {
    const calling = (name: string, called: string) =>
      microflow(name, [callOf('call', `Shop.${called}`)], ['start call', 'call end']);
    const { tests } = sectionsOf(
      shopWith([calling('Test_Ship', 'Ship'), calling('Ship', 'Book'), microflow('Book', []), microflow('Refund', [])]),
    );
    expect(tests).toContain('1 unit test, from which calls lead to 2 of its 3 other microflows');
    expect(tests).toContain('| Shop | 2 of 3 | Refund |');
  });

  test.skipIf(!hasSharedData)('has the facts of a real app', () => {
    const sections = sectionsOf(new AppLibrary().open(realApp('push-notifications-mx7')));
    const facts = {
      purpose: 'built with Mendix 7.6.0',
      roles: 'Visitors who have not signed in get the role Anonymous',
      navigation: '| Menu › Administration › Accounts | Administration.Account_Overview |',
      data: 'Email (personal)',
      integrations: '| REST | `POST https://gcm-http.googleapis.com/gcm/send` |',
      scheduled: '| After startup | MyFirstModule.AfterStartup |',
      constants: '| Encryption.EncryptionKey | It has no value |',
      marketplace: '| CommunityCommons | yes |',
      tests: 'no unit test',
      risks: 'AppCloudServices.RefreshAPI',
    };
    expect(Object.keys(sections)).toEqual(Object.keys(facts));
    for (const [id, fact] of Object.entries(facts)) expect(sections[id]).toContain(fact);
  });
});
