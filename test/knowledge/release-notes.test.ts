import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { normalizeMarkdown } from '../../src/knowledge/markdown/normalize.ts';
import { releaseNotesOf, ticketsIn } from '../../src/knowledge/model/release-notes.ts';
import { htmlToPage } from '../../src/knowledge/sources/harvest/html-page.ts';
import { scanHtml } from '../../src/knowledge/sources/harvest/html-scan.ts';
import { newKnowledge, versionedDocs } from './support.ts';

const { harvest, base } = newKnowledge();
beforeAll(() => harvest(versionedDocs()));

describe('release notes as records', () => {
  it('give the warnings between two versions, oldest first', async () => {
    const { notes } = await base.releaseHistory('10.24.1.555', '11');
    expect(notes.map(({ version, kind, fixedIn }) => [version, kind, fixedIn])).toEqual([
      ['10.24.2', 'deprecation', []],
      ['11.0.0', 'breaking change', []],
      ['11.0.0', 'known issue', ['11.2.0', '10.24.9']],
    ]);
    expect(notes[1]).toMatchObject({
      date: '2025-06-26',
      text: 'We removed the `mx.gossip` client API. Use `console.log` instead.',
      url: 'https://docs.mendix.com/releasenotes/studio-pro/11.0/#1100',
    });
    expect((await base.releaseHistory('10.24.2', '10.24')).notes).toEqual([]);
  });

  it('list the releases without betas, and the deprecated pages', async () => {
    expect(await base.releaseHistory('11', '11')).toMatchObject({
      releases: [
        { version: '11.0.0', date: '2025-06-26' },
        { version: '10.24.2', date: '2025-08-02' },
        { version: '10.24.1', date: '2025-07-01' },
        { version: '10.24.0', date: '2025-06-20' },
      ],
      deprecatedPages: [
        { title: 'Zorb Picker', url: 'https://docs.mendix.com/appstore/widgets/zorb-picker/', marketplaceId: '27' },
      ],
    });
  });

  it.each([
    ['(Ticket 93385)', ['93385']],
    ['(Tickets 1001, 1002, and 1003)', ['1001', '1002', '1003']],
    ['(Ticket 264140, Ticket 264910)', ['264140', '264910']],
    ['Port 8080 needs no ticket.', []],
  ])('read the tickets in %s', (text, tickets) => {
    expect(ticketsIn(text)).toEqual(tickets);
  });

  it('belong to a release of their page, whatever the headings', () => {
    const line = fc.constantFrom(
      '## 9.6.1',
      '### 9.6.0',
      '## 8.1.0',
      '## Fixes',
      '#### Fixes',
      '### Other',
      '* A.',
      '',
    );
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        const { markdown } = normalizeMarkdown(lines.join('\n'));
        const notes = releaseNotesOf({ url: 'https://docs.mendix.com/releasenotes/studio-pro/9.6/', markdown });
        expect(notes.filter(({ version, text }) => !version.startsWith('9.6.') || text === '')).toEqual([]);
      }),
    );
  });
});

describe('reading', () => {
  const from = async (ref) => {
    const { content, sectionStart } = await base.read(ref);
    return content.slice(sectionStart);
  };

  it.each(['/refguide/Old+Settings.html', 'https://docs.mendix.com/refguide/old-settings', 'refguide/old-settings/'])(
    'follows the alias %s',
    async (ref) => {
      expect((await base.read(ref)).title).toBe('Runtime Settings');
    },
  );

  it('starts at an anchor in a row, in a heading or on a line of its own', async () => {
    expect(await from('/refguide/settings/#ZorbSize')).toMatch(/^\| ZorbSize \|/);
    expect(await from('/refguide/old-settings/#old-name')).toMatch(/^## Limits/);
    expect(await from('/refguide/settings/#last')).toBe('The last words.');
  });

  it('says so when the anchor is not there', async () => {
    expect(await base.read('/refguide/settings/#nowhere')).toMatchObject({
      sectionStart: 0,
      notices: [expect.stringContaining('no anchor "nowhere"')],
    });
  });

  it('leaves no badge or comment, and no cell empty', async () => {
    const { content } = await base.read('/refguide/settings/');
    expect(content).toContain('| ZorbSize | warning |');
    expect(content).toContain('Marked LTS.');
    expect(content).not.toMatch(/<|\[\/\/\]/);
  });

  it('notes the anchors of a web page too', () => {
    const html = '<main><h1>T</h1><p>Last modified: today</p><p>One</p><p><a id="two"></a>Two</p></main>';
    expect(htmlToPage('https://example.com/', scanHtml(html))).toMatchObject({
      markdown: 'One\n\nTwo',
      tags: ['@anchor two 1'],
    });
  });
});
