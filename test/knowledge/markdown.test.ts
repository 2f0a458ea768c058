import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { trim } from '../../src/knowledge/excerpts.ts';
import { splitSection } from '../../src/knowledge/markdown/blocks.ts';
import { splitAtFences } from '../../src/knowledge/markdown/fences.ts';
import { splitFrontMatter } from '../../src/knowledge/markdown/front-matter.ts';
import { linksIn, withoutLinkTargets } from '../../src/knowledge/markdown/links.ts';
import { normalizeMarkdown } from '../../src/knowledge/markdown/normalize.ts';
import { expandShortcodes } from '../../src/knowledge/markdown/shortcodes.ts';
import { passagesOf } from '../../src/knowledge/passages.ts';

const passages = (markdown, url = 'https://docs.mendix.com/refguide/a/') =>
  passagesOf({ url, markdown: normalizeMarkdown(markdown) });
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
    ['| SSO | {{< icon name="checkmark-circle-filled" >}} |', '| SSO | yes |'],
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
    expect(expandShortcodes(source, () => '{{% alert %}}included{{% /alert %}}').trim()).toBe(text);
  });

  it('ends when a snippet includes itself', () => {
    const loop = 'x{{% snippet file="a" %}}';
    expect(expandShortcodes(loop, () => loop)).toBe('xxxx');
  });
});

describe('plain Markdown', () => {
  it.each([
    ['## 1 Intro\n\n### 1.2 Steps {#how}', '## Intro {#1-intro}\n\n### Steps {#how}'],
    [
      '## 9.10.1 (LTS)\n\n### Fixes\n\n### Fixes',
      '## 9.10.1 (LTS) {#9-10-1-lts}\n\n### Fixes {#fixes}\n\n### Fixes {#fixes-1}',
    ],
    ['Title\n=====\n\nText', '# Title {#title}\n\nText'],
    ['Press <kbd>F4</kbd><br/>in <AppName> &amp; `<b>`', 'Press F4 in <AppName> & `<b>`'],
    ['a<!-- hidden\n```\ncode\n```\n-->b', 'ab'],
    ['```xml\n<!-- kept -->\n# not a heading\n<div/>\n```', '```xml\n<!-- kept -->\n# not a heading\n<div/>\n```'],
  ])('of %j', (source, plain) => {
    expect(normalizeMarkdown(source)).toBe(plain);
  });

  it('has links, but not in code', () => {
    const text = 'See [XPath [1]](/refguide/xpath/#a "Title") and `[b](c)`.';
    expect(linksIn(text)).toEqual([{ text: 'XPath [1]', target: '/refguide/xpath/#a' }]);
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
    );
  });

  it('come from any markup at all', () => {
    fc.assert(
      fc.property(markup, (source) => {
        expect(
          splitAtFences(source)
            .map(({ text }) => text)
            .join(''),
        ).toBe(source);
        const found = passages(expandShortcodes(splitFrontMatter(source).body, () => undefined));
        expect(found.filter(({ text }) => text.trim() === '')).toEqual([]);
      }),
      { numRuns: 1000 },
    );
  });

  // A pattern that backtracks would take hours on these, and so run into the test's timeout.
  it.each([...MARKS, ' ', '#', '<a ', '{{% a ', '[a](b', '\n ', '\n#', '> ', '\n|', '&'])(
    'come from a megabyte of %j',
    (mark) => {
      const source = `## Start\n\n${mark.repeat(1_000_000 / mark.length)}\n\nend`;
      expect(passages(expandShortcodes(splitFrontMatter(`---\n${source}`).body, () => undefined)).at(-1).text).toMatch(
        /end$/,
      );
    },
  );

  it('are trimmed without leaving a code block open', () => {
    expect(trim(`Do this:\n\n\`\`\`js\n${'call();\n'.repeat(20)}\`\`\``, 40)).toBe(
      'Do this:\n\n```js\ncall();\ncall();\ncall();\n…\n```',
    );
  });
});
