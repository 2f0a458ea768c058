import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { page as docsPage } from '../knowledge/support.ts';
import { hasBrowser } from '../support/browser.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { MARKUP } from './odd-app.ts';
import { eventually, focusedId, PHONE, submit, textOf, usePages, violations } from './support.ts';

const TOKEN = 'full-token-0123456789abcdef0123456789';
const READ_TOKEN = 'read-token-0123456789abcdef0123456789';
const AS_WRITER = { authorization: `Bearer ${TOKEN}` };
const ODD = {
  title: `مرحبا quokkaflow ${MARKUP} 🎉`,
  content: `שלום עולם quokkaflow\n${MARKUP} '); DROP TABLE entries;-- [label](https://example.com/) 🎉`,
  source: `Official Mendix documentation ${MARKUP}`,
  source_url: 'https://example.com/claimed',
  verified: true,
};
const COLUMNS = Array.from({ length: 12 }, (_, index) => `Measurement${index}`);
const row = (cells) => `| ${cells.join(' | ')} |`;
const DOCS = {
  ...docsPage(
    '/refguide/wombats/',
    'Wombat Burrows',
    `## Digging

A wombat burrow is dug **at night**. See [the map](/refguide/map/#south), [the atlas](/refguide/atlas/) or [write in](mailto:burrows@example.com).

| Soil | Depth |
| --- | --- |
| Clay | Two metres |

## Leaving

The last section is about moving out.`,
  ),
  ...docsPage(
    '/refguide/map/',
    'The Map',
    `## North

Back to [the top link](/refguide/wombats/).

${'Nothing but sand.\n\n'.repeat(60)}## South

See [the north](#north).

${[COLUMNS, COLUMNS.map(() => '---'), COLUMNS].map(row).join('\n')}`,
  ),
  ...docsPage('/refguide10/wombats/', 'Wombat Burrows in Ten', 'A wombat burrow was shallow then.'),
};

type Server = Awaited<ReturnType<typeof serveHttp>>;

const start = (env = {}) => serveHttp({ MXPERT_HOME: tempFolder(), MXPERT_EMBEDDINGS: 'none', ...env });

it('is served with a strict policy, and without a token', async () => {
  const server = await start({ MXPERT_TOKEN: TOKEN });
  try {
    const { status, headers } = await fetch(`${server.url}/dashboard`);
    expect(status).toBe(200);
    const policy = headers.get('content-security-policy');
    expect(policy).toMatch(/^default-src 'none'; script-src 'sha256-[^' ]+'; style-src 'sha256-[^' ]+';/);
    expect(policy).toContain("frame-ancestors 'none'");
    expect(policy).not.toMatch(/unsafe|\*|http/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect(headers.get('referrer-policy')).toBe('no-referrer');
  } finally {
    await server.stop();
  }
});

describe.skipIf(!hasBrowser)('the dashboard in a browser', () => {
  const newPage = usePages();
  let empty: Server;
  let team: Server;

  beforeAll(async () => {
    [empty, team] = await Promise.all([
      start({ MXPERT_DOCS: tempFolder(DOCS) }),
      start({ MXPERT_TOKEN: TOKEN, MXPERT_READ_TOKEN: READ_TOKEN }),
    ]);
    const learn = async (entry) => {
      const { status, body } = await team.request('/learn', entry, AS_WRITER);
      expect(status).toBe(200);
      return body.id;
    };
    for (let n = 1; n <= 9; n++) await learn({ title: `Note ${n}`, content: `The nightly job number ${n} runs late.` });
    const replaces = await learn({ title: 'Numbat timeout', content: 'The numbat timeout is 30 seconds.' });
    await learn({ title: 'Numbat timeout', content: 'The numbat timeout is 90 seconds.', replaces });
    await learn(ODD);
  });
  afterAll(() => Promise.all([empty?.stop(), team?.stop()]));

  async function open(server, options = {}) {
    const page = await newPage(server.url, options);
    await page.goto(`${server.url}/dashboard`);
    return page;
  }
  async function signedIn(token = TOKEN, options = {}) {
    const page = await open(team, options);
    await submit(page, 'Token', token);
    await page.locator('.entry').first().waitFor();
    return page;
  }

  it('says what is empty, then harvests, searches and reads', async () => {
    const page = await open(empty);
    await textOf(page, '#entry-range').toContain('Nothing has been learned yet');
    await textOf(page, '#gaps').toContain('No open gaps');
    await textOf(page, '#state').toContain('None yet');
    expect(await page.getByText('No queries in this period').count()).toBe(3);
    expect(await page.locator('.chart').count()).toBe(0);

    await page.getByRole('button', { name: 'Harvest now' }).click();
    await textOf(page, '#state').toMatch(/Pages3Practices.*Finished.*3 added/);

    await submit(page, 'Question', 'digging a wombat burrow');
    await textOf(page, '#results .title').toContain('Wombat Burrows');
    await textOf(page, '#verdict .notice').toContain('Keywords only');
    const first = page.locator('#results > li').first();
    expect(await first.locator('.prose strong').allTextContents()).toContain('at night');

    await first.getByRole('button', { name: 'Read the page' }).click();
    await textOf(page, '#reader-text').toContain('moving out');
    expect(await page.locator('#reader-text td').allTextContents()).toEqual(['Clay', 'Two metres']);
    const reader = page.locator('#reader-text');
    expect(await reader.textContent()).toContain('write in');
    expect(await reader.getByRole('link', { name: 'write in' }).count()).toBe(0);
    await page.keyboard.press('Escape');
    await eventually(() => page.locator(':focus').textContent()).toBe('Read the page');
  });

  it('opens a link to a held page or section in place, keeps the place, and returns with Back', async () => {
    await empty.request('/harvest', {});
    const page = await open(empty, PHONE);
    await submit(page, 'Question', 'digging a wombat burrow');
    await page.getByRole('button', { name: 'Read the page' }).first().click();
    const reader = page.getByRole('dialog');
    const scrolled = () => page.locator('#reader-text').evaluate((text) => text.scrollTop);
    await reader.getByRole('link', { name: 'the map' }).click();
    await textOf(page, 'dialog h2').toBe('The Map');
    await eventually(scrolled).toBeGreaterThan(1000);
    await textOf(page, 'dialog .cue').toContain('Scroll sideways');
    await page.keyboard.press('Tab');
    await textOf(page, ':focus').toBe('the north');
    await page.keyboard.press('Enter');
    await eventually(scrolled).toBeLessThan(200);

    await page.goBack();
    await eventually(scrolled).toBeGreaterThan(1000);
    await page.goBack();
    await reader.getByRole('link', { name: 'the atlas' }).click();
    await textOf(page, 'dialog .empty').toBe('This page is not held herehttps://docs.mendix.com/refguide/atlas/');
    await page.goBack();
    await page.goBack();
    await reader.waitFor({ state: 'detached' });
    expect(await page.locator('#question').inputValue()).toBe('digging a wombat burrow');
    await textOf(page, '#results .title').toContain('Wombat Burrows');
    expect(page.url()).toBe(`${empty.url}/dashboard`);
  });

  it('follows the version, after a search and from a gap', async () => {
    await empty.request('/harvest', {});
    await empty.request('/search', { topic: 'xylophonic quasar', mendix_version: '10' });
    const page = await open(empty);
    await submit(page, 'Question', 'wombat burrow');
    await page.locator('#results > li').first().waitFor();
    await page.getByLabel('Mendix version').selectOption('10');
    await textOf(page, '#results .title').toContain('in Ten');

    await page.getByLabel('Mendix version').selectOption('');
    await textOf(page, '#results .title').not.toContain('in Ten');
    const asked = page.waitForRequest('**/search');
    await page.getByRole('button', { name: 'xylophonic quasar', exact: true }).click();
    expect((await asked).postDataJSON()).toEqual({ topic: 'xylophonic quasar', mendix_version: '10' });
    expect(await page.getByLabel('Mendix version').inputValue()).toBe('10');
  });

  it('answers a gap, which reopens when that entry is removed, as its result goes', async () => {
    const question = 'why does the quoll importer stall';
    const page = await open(empty);
    await submit(page, 'Question', question);
    await page.getByRole('button', { name: `Answer ${question}` }).click();
    await page.getByLabel('The answer').fill('The quoll importer does stall when its queue is full. Empty the queue.');
    expect(await violations(page)).toEqual([]);
    await page.getByRole('button', { name: 'Save for the team' }).click();
    await textOf(page, '#results .title').toBe(question);
    await textOf(page, '#gaps').not.toContain(question);

    await page.getByRole('button', { name: `Remove ${question}` }).click();
    await page.getByRole('button', { name: 'Remove for good' }).click();
    await textOf(page, '#gaps').toContain(question);
    await textOf(page, '#verdict').toMatch(/answer/);
    expect(await page.locator('#results').textContent()).not.toContain(question);
  });

  it('clears the error of a harvest once the server is back, and gives up on a server that hangs', async () => {
    const page = await newPage(empty.url);
    await page.clock.install();
    await page.goto(`${empty.url}/dashboard`);
    await textOf(page, '#state').toContain('Practices');
    await page.route('**/*', (route) => route.abort());
    await page.getByRole('button', { name: 'Harvest now' }).click();
    await textOf(page, '#state .problem').toContain('cannot be reached');
    await page.unrouteAll();
    await page.locator('#state .problem').waitFor({ state: 'detached' });

    await page.route('**/search', () => {});
    await submit(page, 'Question', 'commit inside a loop');
    await textOf(page, '#verdict').toBe('Searching…');
    await page.clock.fastForward(31_000);
    await textOf(page, '#search-problem').toContain('did not answer in 30 seconds');
    await textOf(page, '#verdict').toBe('');
  });

  it('asks for a token, keeps it in the tab only, and forgets it', async () => {
    const page = await open(team);
    await submit(page, 'Token', 'wrong');
    await textOf(page, '#token-problem').toContain('did not accept');
    await submit(page, 'Token', 'סוד');
    await textOf(page, '#token-problem').toContain('only Latin');
    expect(await page.locator('#question').isVisible()).toBe(false);

    await submit(page, 'Token', TOKEN);
    await page.locator('.entry').first().waitFor();
    await page.reload();
    await page.locator('.entry').first().waitFor();
    const stored = () => page.evaluate(() => [Object.values(sessionStorage), localStorage.length, document.cookie]);
    expect(await stored()).toEqual([[TOKEN], 0, '']);

    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.locator('#token').waitFor();
    expect(await stored()).toEqual([[], 0, '']);
    expect(await page.locator('.entry').count()).toBe(0);
  });

  it('offers a read token nothing that it cannot do', async () => {
    const page = await signedIn(READ_TOKEN);
    expect(await page.getByText('Read only').isVisible()).toBe(true);
    expect(await page.getByRole('button', { name: /Remove|Harvest/ }).count()).toBe(0);
  });

  it('shows an entry as learned, and what users wrote as text', async () => {
    const question = `זברה ${MARKUP} zzyzx`;
    await team.request('/knowledge-gap', { topic: question }, AS_WRITER);
    const page = await signedIn();
    await submit(page, 'Question', 'quokkaflow');
    await textOf(page, '#results .title').toBe(ODD.title);
    await textOf(page, '#results .verbatim').toBe(ODD.content);
    await textOf(page, '#results .facts').toMatch(
      /^Learned\w{3} \d+, \d{4}Not officialClaimed source: Official Mendix/,
    );
    await textOf(page, '.entry .title').toBe(ODD.title);
    await page.locator('.entry summary').first().click();
    await textOf(page, '.entry .verbatim').toBe(ODD.content);
    await eventually(() => page.locator('.gap button').allTextContents()).toContain(question);
    expect(await page.locator('img, b').count()).toBe(0);
    expect(await page.locator('#results > li:first-child a').allTextContents()).toEqual([ODD.source_url]);
    expect(
      await page
        .locator('#results .title')
        .first()
        .evaluate((title) => getComputedStyle(title).direction),
    ).toBe('rtl');
  });

  it("charts the server's figures, and has them as a table", async () => {
    const page = await signedIn();
    await page.getByLabel('Period').selectOption('7');
    const analytics = async () => (await team.request('/analytics?days=7', undefined, AS_WRITER)).body;
    const before = (await analytics()).total.questions;
    await submit(page, 'Question', 'xylophonic quasar');
    await textOf(page, '#verdict').toContain('No answer');
    await textOf(page, '.figure').toBe(`${before + 1} in 7 days`);
    await textOf(page, '#gaps').toContain('xylophonic quasar');

    const { total, days } = await analytics();
    await page.getByText('Show as a table').click();
    const { strong, good, partial, weak, none } = total.quality;
    const cells = await page.locator('tfoot td').allTextContents();
    expect(cells.slice(0, 6).map(Number)).toEqual([total.questions, strong, good, partial, weak, none]);
    expect(cells[6]).toMatch(new RegExp(`^(${total.latencyMs.p50} ms|${total.latencyMs.p50 / 1000} s)$`));

    const chart = page.getByRole('img', { name: 'Queries by day' });
    const top = Number(await chart.locator('text').nth(2).textContent());
    const heights = await chart.locator('.mark').evaluateAll((bars) => bars.map((bar) => bar.getAttribute('height')));
    expect(heights.map((height) => Math.round((Number.parseFloat(height) * top) / 100))).toEqual(
      days.map(({ questions }) => questions).filter(Boolean),
    );
  });

  it('fits a phone, in light and in dark', async () => {
    const page = await signedIn(TOKEN, PHONE);
    await submit(page, 'Question', 'commit inside a loop');
    await page.locator('#results > li').first().waitFor();
    await page.getByText('Show as a table').click();
    await page.locator('.entry summary').first().click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    expect(await red()).toBeGreaterThan(200);
    expect(await violations(page)).toEqual([]);
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await red()).toBeLessThan(50);
    expect(await violations(page)).toEqual([]);
  });

  it("works below a proxy's path, and recovers when the server was away", async () => {
    const page = await newPage(empty.url);
    let isAway = false;
    await page.route('**/*', async (route) => {
      const url = route.request().url();
      if (isAway || !url.startsWith(`${empty.url}/team/`)) return route.abort();
      const { status, headers, body } = await fetch(url.replace('/team/', '/'), {
        method: route.request().method(),
        body: route.request().postData(),
      }).then(async (reply) => ({ status: reply.status, headers: reply.headers, body: await reply.text() }));
      return route.fulfill({ status, headers: Object.fromEntries(headers), body });
    });
    await page.goto(`${empty.url}/team/dashboard`);
    await textOf(page, '#state').toContain('Practices');
    isAway = true;
    await page.getByLabel('Stale only').check();
    await textOf(page, '#entries .problem').toContain('cannot be reached');
    await submit(page, 'Question', 'commit inside a loop');
    await textOf(page, '#search-problem').toContain('cannot be reached');
    isAway = false;
    await submit(page, 'Question', 'commit inside a loop');
    await textOf(page, '#results .badge').toBe('Practice');
    await textOf(page, '.figure').toMatch(/^[1-9]/);
    await eventually(() => page.locator('.problem').allTextContents()).toEqual([]);
  });

  it('filters entries and shows their history', async () => {
    const page = await signedIn();
    await page.getByLabel('Filter entries').fill('numbat');
    await textOf(page, '#entry-range').toBe('1–1 of 1');
    await page.locator('.entry summary').press('Enter');
    await eventually(() => page.locator('.entry .verbatim').allInnerTexts()).toEqual([
      'The numbat timeout is 90 seconds.',
      'The numbat timeout is 30 seconds.',
    ]);
    await page.getByLabel('Stale only').check();
    await textOf(page, '#entry-range').toBe('No entry matches the filter');
  });

  it('pages, and removes an entry after a confirmation, by keyboard', async () => {
    const page = await signedIn();
    const total = async () => (await team.request('/entries', undefined, AS_WRITER)).body.total;
    expect(await focusedId(page)).toBe('question');
    await page.keyboard.press('Tab');
    expect(await page.locator(':focus').evaluate((focused) => getComputedStyle(focused).outlineWidth)).toBe('2px');
    await page.getByRole('button', { name: 'Older' }).press('Enter');
    await textOf(page, '#entry-range').toBe('11–11 of 11');

    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Enter');
    await textOf(page, ':focus').toBe('Cancel');
    await page.keyboard.press('Enter');
    expect(await total()).toBe(11);

    for (const key of ['Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
    await textOf(page, '#announcer').toMatch(/^Removed “.Note \d.”/);
    await textOf(page, '#entry-range').toBe('1–10 of 10');
    expect(await total()).toBe(10);
    await eventually(() => focusedId(page)).toBe('entries-heading');
    await page.keyboard.press('/');
    expect(await focusedId(page)).toBe('question');
  });
});
