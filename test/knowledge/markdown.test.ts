import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { entryDocument } from '../../src/knowledge/index/entries.ts';
import { passagesOf } from '../../src/knowledge/index/passages.ts';
import { splitSection } from '../../src/knowledge/markdown/blocks.ts';
import { splitFrontMatter } from '../../src/knowledge/markdown/front-matter.ts';
import { linksIn, withoutLinkTargets } from '../../src/knowledge/markdown/links.ts';
import { normalizeMarkdown } from '../../src/knowledge/markdown/normalize.ts';
import { blocksOf } from '../../src/knowledge/markdown/parser.ts';
import { expandShortcodes } from '../../src/knowledge/markdown/shortcodes.ts';
import { trim } from '../../src/knowledge/retrieval/excerpts.ts';
import { analyze } from '../../src/search/analyzer.ts';

const passages = (markdown, url = 'https://docs.mendix.com/refguide/a/') =>
  passagesOf({ url, markdown: normalizeMarkdown(markdown).markdown });
const hugo = (source, include = () => undefined) => expandShortcodes(source, { isHugo: true, include });
const note = (source) =>
  normalizeMarkdown(expandShortcodes(source, { isHugo: false, include: () => undefined })).markdown;
const MARKS = [
  '\n',
  '\n\n',
  '```',
  '~~~',
  '## ',
  '---',
  '{#a}',
  '{{%',
  '%}}',
  '{{< todo >}}',
  '<!--',
  '-->',
  '<b>',
  '[',
  '](',
  ')',
  '|',
  '* ',
  '`',
  'a: b',
  '> ',
  '    ',
  '{{% /todo %}}',
  '![',
  '|-|\n',
];
const markup = fc
  .array(fc.oneof(fc.constantFrom(...MARKS), fc.string({ maxLength: 5 })), { maxLength: 60 })
  .map((parts) => parts.join(''));

describe('front matter', () => {
  it.each([
    ['YAML with comments and a repeated key', '---\n# note\ntitle: 9.10\ntitle: 9.10\n---\nBody', '9.10', false],
    ['TOML', '+++\ntitle = "Notes"\n+++\nBody', 'Notes', false],
    ['broken YAML', '---\ntitle: "Half: quoted\ntags: [a\n---\nBody', 'Half: quoted', true],
    ['no closing line', '---\ntitle: Notes\nBody', 'Notes', true],
  ])('reads %s', (_, text, title, broken) => {
    expect(splitFrontMatter(text)).toMatchObject({ fields: { title }, body: 'Body', broken });
  });

  it.each([
    ['33 blank lines', `---\n${'\n'.repeat(33)}title: x\n---\nBody`],
    ['20,000 lines of spaces', `---\n${' \n'.repeat(20_000)}title: x\n---\nBody`],
    ['a few aliases', '---\nname: &a x\ntitle: *a\n---\nBody'],
    ['a comment in TOML', '+++\ntitle = "x" # the name\n[params]\ntitle = "y"\n+++\nBody'],
  ])('is read with %s', (_, text) => {
    expect(splitFrontMatter(text)).toMatchObject({ fields: { title: 'x' }, body: 'Body', broken: false });
  });

  it('is refused with nine levels of aliases, or past its length', () => {
    const levels = [...Array(9).keys()].map(
      (level) => `a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
    );
    expect(() => splitFrontMatter(`---\na0: &a0 x\n${levels.join('\n')}\nversion: *a9\n---\n`)).toThrow(/12 aliases/);
    expect(() => splitFrontMatter('---\nversion: &a [*a]\n---\n')).toThrow(/alias/);
    expect(() => splitFrontMatter(`---\n${'a: b\n'.repeat(20_000)}private: true\n---\n`)).toThrow(/50,000 characters/);
  });

  it('leaves prose between two rules in the body', () => {
    expect(splitFrontMatter('---\nSome prose.\n---\nMore').body).toContain('Some prose.');
  });
});

describe('shortcodes', () => {
  it.each([
    ['{{% alert color="warning" %}}\nBack up first.\n{{% /alert %}}', 'Warning: Back up first.'],
    ['{{%alert type=info %}}Mind this.{{< / alert >}}', 'Note: Mind this.'],
    ['{{< figure src="/a.png" alt="A > B" >}}', 'A > B'],
    ['A | B\n--|--\nSSO | {{< icon name="checkmark-circle-filled" >}}', 'A | B\n--|--\nSSO | yes'],
    ['Click {{< icon name="checkmark-circle-filled" >}}it', 'Click it'],
    ['a {{% todo %}}ask the team {{< figure alt="x" >}}{{% / todo %}}b', 'a b'],
    ['{{% snippet file="/static/_includes/a.md" %}}', 'Note: included'],
    ['{{% donottranslate %}}kept{{% /donottranslate %}}{{< youtube abc >}}', 'kept'],
    ['{{% button href="/x/" text="Download" %}}', '[Download](/x/)'],
    [
      '{{< tabpane >}}{{< tab header="Pick" disabled=true />}}{{< tab header="Java" lang="java" >}}run();{{< /tab >}}{{< /tabpane >}}',
      'Pick\n\nJava\n\n```java\nrun();\n```',
    ],
    ['{{</* figure */>}} and {{ value }}', '{{< figure >}} and {{ value }}'],
  ])('expands %s', (source, text) => {
    expect(hugo(source, () => '{{% alert %}}included{{% /alert %}}').trim()).toBe(text);
  });

  it('ends when a snippet includes itself', () => {
    const loop = 'x{{% snippet file="a" %}}';
    expect(hugo(loop, () => loop)).toBe('xxxx');
  });

  it('refuses snippets that multiply a page', () => {
    const many = '{{% snippet file="a" %}}'.repeat(100);
    expect(() => hugo(many, () => many)).toThrow(/over 200 snippets/);
    expect(() => hugo(many, () => 'x'.repeat(100_000))).toThrow(/over 1 MB/);
  });

  it('expands 200,000 on a line', () => {
    expect(hugo('{{< figure alt="x" >}}'.repeat(200_000))).toBe('x'.repeat(200_000));
  });
});

describe('plain Markdown', () => {
  it.each([
    ['## 1.1 Fixes\n\n## 1.2 Fixes', '## 1.1 Fixes {#1-1-fixes}\n\n## 1.2 Fixes {#1-2-fixes}'],
    ['List<a> and <a href="/x">a link</a>, <b>bold</b>', 'List<a> and a link, bold'],
    ['[![Alt](a.png) <b>b</b>](/c)\n\n[//]: # (a comment)', '[Alt b](/c)'],
    ['[[a]\n\n> # Quoted\n\n## C# ##', '[[a]\n\n> # Quoted\n\n## C# {#c}'],
    [
      '## 9.10.1 (LTS)\n\n### Fixes\n\n### Fixes',
      '## 9.10.1 (LTS) {#9-10-1-lts}\n\n### Fixes {#fixes}\n\n### Fixes {#fixes-1}',
    ],
    ['Title\n=====\n\nText', '# Title {#title}\n\nText'],
    ['Press <kbd>F4</kbd><br/>in <AppName> &amp; `<b>`', 'Press F4 in <AppName> & `<b>`'],
    ['a<!-- hidden\n```\ncode\n```\n-->b', 'ab'],
    ['```xml\n<!-- kept -->\n# not a heading\n<div/>\n```', '```xml\n<!-- kept -->\n# not a heading\n<div/>\n```'],
  ])('of %j', (source, plain) => {
    expect(normalizeMarkdown(source).markdown).toBe(plain);
  });

  it.each([
    'Returns a List<a>, a Set<i> or a Map<b, u>.',
    'SELECT * FROM <table> WHERE a<b and c>d, then close the </div>.',
    'Write:\n\n    <div class="x">&amp; <!-- c --></div>\n\n\n    # comment {{< figure >}}',
    '    <div>first</div>',
    '```\n{{< x >}} {{% alert %}} {{</* y */>}}\n\n\n```',
    '````md\n```\n<b>x</b>\n```\n````',
    '1. Step\n\n   ~~~\n   ## <b>x</b>\n   ~~~',
    '> ```\n> <b>x</b>\n> ```',
    'Use ``a ` <b>x</b>``, `{{< figure >}}` and {{< our-own >}} here.',
    'An open <!-- comment, and \\<b>escaped\\</b>.',
  ])('keeps all of the note %j', (source) => {
    expect(note(source)).toBe(source);
  });

  it("drops the heading numbers and unclosed tags of Mendix's pages", () => {
    expect(normalizeMarkdown('## 1 Intro\n\n### 1.2 Steps {#how}\n\nA<li>b', { isOfficial: true }).markdown).toBe(
      '## Intro {#1-intro}\n\n### Steps {#how}\n\nA • b',
    );
  });

  it('reads a heading with 150,000 spaces', () => {
    expect(note(`## a${' '.repeat(150_000)}b`)).toBe('## a b {#a-b}');
  });

  it('has links, but not in code', () => {
    const text = 'See [XPath [1]](/refguide/xpath/#a "Title") and `[b](c)`.';
    expect(linksIn(text)).toMatchObject([{ label: 'XPath [1]', target: '/refguide/xpath/#a' }]);
    expect(withoutLinkTargets(text)).toBe('See XPath [1] and `[b](c)`.');
  });
});

describe('passages', () => {
  it('keep their heading trail and anchor, and leave out a bare list of links', () => {
    expect(passages('Lead\n\n## A\n\n### B {#bee}\n\nOne\n\n## C\n\nTwo\n\n## Read More\n\n* [D](/d/)')).toEqual([
      { trail: [], anchor: '', text: 'Lead' },
      { trail: ['A', 'B'], anchor: 'bee', text: 'One' },
      { trail: ['C'], anchor: 'c', text: 'Two' },
    ]);
  });

  it("repeat a long table's head, and keep rows and code whole", () => {
    const rows = Array.from({ length: 60 }, (_, row) => `| Setting${row} | What setting ${row} does for the runtime |`);
    const code = `\`\`\`js\n${'callSomething();\n\n'.repeat(80)}\`\`\``;
    const texts = passages(`| Name | Meaning |\n| --- | --- |\n${rows.join('\n')}\n\n${code}`).map(({ text }) => text);
    for (const row of rows)
      expect(texts.filter((text) => text.includes(row) && text.startsWith('| Name | Meaning |'))).toHaveLength(1);
    expect(texts.filter((text) => text.includes(code))).toHaveLength(1);
  });

  it('split release notes by version and item', () => {
    const notes =
      '## 9.1.1 {#911}\n\n### Known Issues\n\n* One fails.\n\t* Workaround: wait.\n* Two fails.\n\n## 9.1.0 {#910}\n\n### Fixes\n\n* Three works.';
    expect(passages(notes, 'https://docs.mendix.com/releasenotes/studio-pro/9.1/')).toEqual([
      { trail: ['9.1.1', 'Known Issues'], anchor: '911', text: '* One fails.\n\t* Workaround: wait.' },
      { trail: ['9.1.1', 'Known Issues'], anchor: '911', text: '* Two fails.' },
      { trail: ['9.1.0', 'Fixes'], anchor: '910', text: '* Three works.' },
    ]);
  });

  it('lose no word of a section and stay short', () => {
    const run = fc
      .tuple(fc.constantFrom('word ', 'x', 'Ends. ', '* item\n', 'line\n\n', '😀'), fc.nat(600))
      .map(([text, times]) => text.repeat(times));
    fc.assert(
      fc.property(fc.array(run, { maxLength: 6 }), fc.boolean(), (runs, byItem) => {
        const pieces = splitSection(runs.join(''), { byItem });
        expect(pieces.join('').replace(/\s/g, '')).toBe(runs.join('').replace(/\s/g, ''));
        expect(pieces.filter((piece) => piece.length > 2000 || !piece.isWellFormed())).toEqual([]);
      }),
      { seed: 1 },
    );
  });

  it('come from any markup at all', () => {
    fc.assert(
      fc.property(markup, (source) => {
        const places = blocksOf(source).flatMap(({ start, end }) => [start, end]);
        expect(places).toEqual(places.toSorted((a, b) => a - b));
        const found = passages(hugo(splitFrontMatter(source).body));
        expect(found.filter(({ text }) => text.trim() === '')).toEqual([]);
      }),
      { numRuns: 1000, seed: 1 },
    );
  });

  it('lose no word of an entry, whatever its markup', () => {
    const long = fc.tuple(markup, fc.nat(40)).map(([text, times]) => `${text} word\n`.repeat(times));
    const count = (text) => text.split('word').length;
    fc.assert(
      fc.property(long, fc.boolean(), (source, byItem) => {
        expect(count(splitSection(source, { byItem }).join('\n'))).toBeGreaterThanOrEqual(count(source));
      }),
      { numRuns: 300, seed: 1 },
    );
  });

  // Quadratic work would take minutes on these, and so run into the test's timeout.
  const WIDE_TABLE = `${'|a'.repeat(250)}\n${'|-'.repeat(250)}\n${'a\n'.repeat(250)}\n`;
  const RUNS = [
    ' ',
    '#',
    '<a ',
    '{{% a ',
    '{{</*',
    '[a](b',
    '[a]: b\n',
    '\n ',
    '\n#',
    '\n|',
    '&',
    '\r\n',
    '> # a\nb\n',
  ];
  it.each([...MARKS, ...RUNS, WIDE_TABLE])('come from a page and an entry with a long run %#', (mark) => {
    const content = `## Start\n\n${mark.repeat((mark === '\n' ? 200_000 : 60_000) / mark.length)}\n\nend`;
    expect(passages(hugo(splitFrontMatter(`---\n${content}`).body)).at(-1).text).toMatch(/end$/);
    const entry = entryDocument({ id: 'a', title: 'A', content, tags: [], mendix_version: null, history: [] });
    expect(trim(entry.passages.at(-1).passage.text, 3000)).toMatch(/end$/);
    expect(analyze(entry.passages).lengths).toHaveLength(entry.passages.length);
  });

  it('are trimmed without leaving a code block open', () => {
    expect(trim(`Do this:\n\n\`\`\`js\n${'call();\n'.repeat(20)}\`\`\``, 40)).toBe(
      'Do this:\n\n```js\ncall();\ncall();\ncall();\n…\n```',
    );
  });
});
