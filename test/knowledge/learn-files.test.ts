// Files for `learn`, as people write and save them.
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { fileWith, learner } from './learner.ts';

const BODY = 'Restart the café gateway.';
const note = (frontMatter: string) => `---\n${frontMatter}\n---\n\n# Gateway\n\n${BODY}\n`;
const json = (fields) => JSON.stringify({ title: 'Gateway', content: BODY, ...fields });

async function learned(name: string, text: string | Uint8Array) {
  const { learn, exported } = await learner();
  const { leftOut } = await learn({ file: fileWith(name, text) });
  const entries = await exported();
  expect(entries).toHaveLength(1);
  return { ...entries[0], leftOut };
}

describe('a file for learn', () => {
  it.each([
    ['a.json', json({ solution: 'Raise the limit.' }), { content: `${BODY}\n\n- **Solution**: Raise the limit.` }],
    [
      'a.json',
      json({ problem: 'It hangs.', steps: ['One', 'Two'] }),
      { content: expect.stringMatching(/hangs.*One.*Two/s) },
    ],
    [
      'a.json',
      '{"problem": "It hangs", "solution": "Raise the limit.", "tags": ["a"]}',
      { title: 'It hangs', tags: ['a'] },
    ],
    ['a.json', json({ note: 'Only on Windows.' }), { content: expect.stringContaining('Only on Windows.') }],
    ['a.json', json({ author: 'Jo', retries: 3 }), { content: BODY, leftOut: ['author', 'retries'] }],
    ['a.json', json({ version: 2 }), { mendix_version: null, leftOut: ['version'] }],
    [
      'a.json',
      json({ version: '10.24', tags: 'a, b', verified: 'false' }),
      { mendix_version: '10.24', tags: ['a', 'b'], verified: false },
    ],
    ['a.json', `// Ours\n{"Title": "Gateway", "Content": "${BODY}",}`, { title: 'Gateway', content: BODY }],
    [
      'a.md',
      note('description: Only behind a proxy.'),
      { content: `${BODY}\n\n- **Description**: Only behind a proxy.` },
    ],
    ['a.json', json({ created_at: '2024-01-05 10:00:00+0100' }), { created_at: '2024-01-05T09:00:00.000Z' }],
    ['a.json', json({ created_at: '2024-01-05 10:00' }), { created_at: '2024-01-05T10:00:00.000Z' }],
    ['a.json', json({ id: 7, created_at: '01/05/2024' }), { leftOut: ['id', 'created_at'] }],
    ['a.md', note('created_at: 2024-01-05'), { created_at: '2024-01-05T00:00:00.000Z' }],
    ['a.md', note('version: 2'), { mendix_version: null, leftOut: ['version'] }],
    ['a.md', note('version: 1.10'), { mendix_version: null, leftOut: ['version'] }],
    ['a.md', note('version: 2024-10-01'), { mendix_version: null, leftOut: ['version'] }],
    ['a.md', note('version: 2\nMendix-Version: 9.10'), { mendix_version: '9.10' }],
    ['a.md', note('versions: [9, 10]\nverified: Yes'), { mendix_version: '9, 10', verified: true }],
    ['a.md', note('draft: false\nprivate: no\ndate: 2024-01-05'), { content: BODY, leftOut: ['date'] }],
    ['a.md', note('title: Error: CE0463'), { title: 'Error: CE0463' }],
    [
      'a.md',
      note('title: Fix for ticket #204817 in the C# client'),
      { title: 'Fix for ticket #204817 in the C# client' },
    ],
    ['a.md', note('Title: #12: a "hang"\ntags: [a] # few'), { title: '#12: a "hang"', tags: ['a'] }],
    ['a.md', note('title: "Hang" # for now\nverified: true # by Jo'), { title: 'Hang', verified: true }],
    ['a.md', note('title: # optional\nsource: ticket # 12'), { title: 'Gateway', source: 'ticket # 12' }],
    ['a.md', note('description: Seen\n  in build #7.'), { content: expect.stringContaining('Seen in build #7.') }],
    ['a.md', `Gateway\n===\n${BODY}`, { title: 'Gateway', content: BODY }],
    ['a.md', `# Using C# ##\n\n    ${BODY}`, { title: 'Using C#', content: `    ${BODY}` }],
    [
      'a.md',
      Buffer.from(`\ufeff${note('tags: [a]').replaceAll('\n', '\r\n')}`, 'utf16le'),
      { content: BODY, tags: ['a'] },
    ],
  ])('is read whole, or says what it left out (%#)', async (name, text, expected) => {
    expect(await learned(name, text)).toMatchObject(expected);
  });

  it.each([
    ['a.md', Buffer.from(note('tags: a'), 'latin1'), /a\.md is not valid UTF-8/],
    ['a.md', Buffer.from('# Gateway\n\nRestart it now.', 'utf16le'), /a\.md is not valid UTF-8/],
    ['a.md', note('title: a: b\ntags:\n  - one'), /a\.md cannot be read.*line 4 would be lost/],
    ['a.md', `# Gateway\n<<<<<<< HEAD\n${BODY}\n=======\nNo.\n>>>>>>> main\n`, /merge conflict at line 2/],
    ['a.md', note('verified: perhaps'), /verified: It must be true or false/],
    [
      'a.json',
      '{"title": "A",\n"content": "The first text.",\n"content": "The second."}',
      /line 3 has "content" a second/,
    ],
    ['a.json', `{"title": "A", "content": "${BODY}", "mendix_version": 10.10}`, /10\.1 or 10\.10\. Put it in quotes/],
    ['a.json', `{"title": "A", "contnet": "${BODY}"}`, /content is required/],
    ['a.json', json({ private: true }), /a\.json was not stored.*"private: true"/],
  ])('is refused by name where it would be misread (%#)', async (name, text, message) => {
    await expect(learned(name, text)).rejects.toThrow(message);
  });

  it('is skipped by name when it is private or a draft', async () => {
    const marks = ['private: true', 'Draft: yes', 'published: false', 'status: Draft', 'visibility: private'];
    const files = Object.fromEntries(marks.map((mark, at) => [`${at}.md`, note(mark)]));
    const { learn, exported } = await learner();
    const { skipped } = await learn({ file: tempFolder({ ...files, '5.md': `+++\ndraft = true\n+++\n${BODY}` }) });
    expect(skipped.map(({ reason }) => reason.match(/"(.*)"/)[1].toLowerCase())).toEqual([
      ...marks.map((mark) => mark.toLowerCase()),
      'draft: true',
    ]);
    expect(await exported()).toEqual([]);
  });

  // Work that is quadratic in any of these takes minutes, and so runs into the limit on a test's time.
  it.each(['\n', ' ', '\t', '\n ', '.', '# ', '=', '}', '`', '- ', '\n---'])('may be 200,000 of %j', async (unit) => {
    const content = `First word ${unit.repeat(200_000 / unit.length)} last word`;
    const { learn, base } = await learner();
    const { id } = await learn({ file: fileWith('a.md', `${unit === '\n' ? unit.repeat(200_000) : ''}${content}`) });
    expect((await base.read(id)).content).toBe(content);
    expect((await base.forget(id)).title).toBe('a');
  });
});
