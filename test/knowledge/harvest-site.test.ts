import { describe, expect, it } from 'vitest';
import { sectionsOf } from '../../src/knowledge/markdown/outline.ts';
import { versionReader } from '../../src/knowledge/model/versions.ts';
import { Harvester } from '../../src/knowledge/sources/harvest/harvester.ts';
import { gitThenSite } from '../../src/knowledge/sources/harvest/origins.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { buildSite, docsyPage, serveSite } from './site.ts';
import { newKnowledge, pathsOf, realPages } from './support.ts';

const PATHS = [
  '/',
  '/refguide10/',
  '/refguide10/loops/',
  '/refguide/',
  '/refguide/loops/',
  '/refguide/workflows/',
  '/howto/install/',
];

function smallSite(robots?: string) {
  const title = (path) => (path === '/refguide/' ? 'Studio Pro 11 Guide' : `Page ${path}`);
  return serveSite(
    new Map(
      PATHS.map((path) => [
        path,
        docsyPage({ title: title(path) }, '<p>A loop repeats.</p>', [...PATHS, '/attachments/a/']),
      ]),
    ),
    robots,
  );
}

describe('harvesting a site', () => {
  it('follows links to what the sitemap leaves out, keeps to robots.txt, and starts with what matters most', async () => {
    const site = await smallSite('Disallow: /attachments/\nDisallow: /howto/');
    const { harvest, ask } = newKnowledge();
    expect(await harvest(site.url)).toMatchObject({ added: 6, complete: true });
    const asked = site.requests.map(({ path }) => path);
    expect(asked.filter((path) => /howto|attachments/.test(path))).toEqual([]);
    expect(asked.indexOf('/refguide/workflows/')).toBeLessThan(asked.indexOf('/refguide10/loops/'));
    const versions = async (options) =>
      (await ask('loops', options)).results
        .filter(({ url }) => url.endsWith('/loops/'))
        .map(({ mendixVersion }) => mendixVersion);
    expect([await versions({}), await versions({ version: '10' })]).toEqual([['11'], ['10']]);
  });

  it('asks only whether pages have changed, and removes those that are gone', async () => {
    const site = await smallSite();
    const { harvest } = newKnowledge();
    await harvest(site.url);
    site.requests.length = 0;
    site.pages.delete('/refguide10/loops/');
    expect(await harvest(site.url)).toMatchObject({ unchanged: 6, removed: 1 });
    expect(site.requests.filter(({ status }) => status === 304)).toHaveLength(6);
  });

  it('reads only the sources asked for', async () => {
    const site = await smallSite();
    const { harvest, pages } = newKnowledge();
    await harvest(site.url, { sources: ['howTo'] });
    expect(pathsOf(await pages())).toEqual(['/howto/install/']);
  });

  it('waits as long as Retry-After says, and gives up on a long wait', async () => {
    const site = await smallSite();
    site.faults.set('/refguide/', (_, response) => {
      site.faults.clear();
      response.writeHead(429, { 'retry-after': '1' }).end();
    });
    const { harvest } = newKnowledge();
    expect(await harvest(site.url)).toMatchObject({ added: 7 });
    const [refused, again] = site.requests.filter(({ path }) => path === '/refguide/');
    expect(again.at - refused.at).toBeGreaterThanOrEqual(990);
    site.faults.set('/refguide/', (_, response) => response.writeHead(503, { 'retry-after': '3600' }).end());
    await expect(harvest(site.url)).rejects.toThrow(/left alone for 60 minutes/);
  });

  it.each([
    ['an error', (_, response) => response.writeHead(500).end()],
    [
      'a cut connection',
      (_, response) => response.writeHead(200, { 'content-length': 9999 }).write('<html>', () => response.destroy()),
    ],
    ['half a page', (_, response) => response.end(docsyPage({ title: 'Half' }, 'CUT').split('CUT')[0])],
    ["a proxy's page", (_, response) => response.end('<html><body>Blocked by policy</body></html>')],
  ])('loses nothing after %s, and finds the rest later', async (_, fault) => {
    const site = await smallSite();
    const { harvest, pages } = newKnowledge();
    await harvest(site.url);
    const before = await pages();
    site.faults.set('/refguide/loops/', fault);
    site.pages.delete('/howto/install/');
    expect(await harvest(site.url)).toMatchObject({ failed: 1, removed: 0, kept: 2, complete: false });
    expect(await pages()).toEqual(before);
    site.faults.clear();
    expect(await harvest(site.url)).toMatchObject({ failed: 0, removed: 1 });
  });

  it('follows the links of an unchanged page to what an earlier run missed', async () => {
    const site = await smallSite();
    const { harvest } = newKnowledge();
    site.faults.set('/refguide10/', (_, response) => response.writeHead(500).end());
    expect(await harvest(site.url)).toMatchObject({ added: 6, failed: 1 });
    site.faults.clear();
    expect(await harvest(site.url)).toMatchObject({ added: 1, unchanged: 6 });
  });

  it('indexes no alias, and reads a plain site without closing slashes', async () => {
    const site = await serveSite(
      new Map([
        ['/', '<title>Wiki</title><body><a href="old.html">Old</a><a href="https://example.invalid/">Away</a></body>'],
        ['/old.html', '<meta http-equiv="refresh" content="0; url=/tips">'],
        [
          '/tips',
          '<title>Tips</title><article><h2 id="a">Tables</h2><table><tr><th>A</th></tr><tr><td>x_y | z</td></tr></table></article>',
        ],
      ]),
    );
    const { harvest, pages } = newKnowledge();
    await harvest(site.url);
    expect((await pages()).map(({ title, markdown }) => [title, markdown])).toEqual([
      ['Wiki', '[Old](old.html)[Away](https://example.invalid/)'],
      ['Tips', '## Tables {#a}\n\n| A |\n| --- |\n| x_y \\| z |'],
    ]);
  });

  it('reads relative links, forms and several articles, and is not held up by a forbidden page', async () => {
    const site = await serveSite(
      new Map([
        ['/', '<title>Wiki</title><body><a href="/rel/intro">A</a><a href="/private/">B</a></body>'],
        ['/rel/intro', '<title>Intro</title><body><form><pre># comment</pre><a href="second">Next</a></form></body>'],
        ['/rel/second', '<title>Second</title><article>One</article><article>Two</article>'],
      ]),
    );
    site.faults.set('/private/', (_, response) => response.writeHead(403).end());
    const { harvest, pages } = newKnowledge();
    expect(await harvest(site.url)).toMatchObject({
      added: 3,
      complete: true,
      problems: [{ what: 'It answered 403.' }],
    });
    expect((await pages()).slice(1).map(({ title, markdown }) => [title, markdown])).toEqual([
      ['Intro', '```\n# comment\n```\n\n[Next](second)'],
      ['Second', 'One\n\nTwo'],
    ]);
  });

  const signIn = (request, response) =>
    response.end(`<title>Sign in</title><main><a href="/sso?to=${request.url}">Go on to ${request.url}</a>
      <input type="password"></main>`);
  const portal = (request, response) => response.end(`<title>Acme</title><main>Ask IT for ${request.url}</main>`);
  const redirectTo = (target, answer) => (request, response) => {
    if (request.url.startsWith(target)) answer(request, response);
    else response.writeHead(302, { location: `${target}?to=${encodeURIComponent(request.url)}` }).end();
  };

  it.each([
    ['answers a sign-in page everywhere', signIn],
    ['answers one other page everywhere', portal],
    ['redirects to its sign-in page', redirectTo('/login', signIn)],
    ['redirects to one other page', redirectTo('/start', portal)],
    ['redirects to a page that it refuses', redirectTo('/gate', (_, response) => response.writeHead(401).end())],
    ['redirects to another origin', redirectTo('http://127.0.0.1:1/sso')],
    [
      'sends browsers on to a sign-in page',
      (request, response) =>
        request.url.startsWith('/login')
          ? signIn(request, response)
          : response.end('<meta http-equiv="refresh" content="0; url=/login">'),
    ],
  ])('fails, and keeps its pages, when the site %s', async (_, wall) => {
    const site = await smallSite();
    const { harvest, pages } = newKnowledge();
    await harvest(site.url);
    const before = await pages();
    site.faults.set('*', wall);
    await expect(harvest(site.url)).rejects.toThrow(/in place of its pages.*7 pages held from it stay/);
    expect(await pages()).toEqual(before);
  });

  it.each([
    ['answers', signIn],
    ['redirects to', redirectTo('/login', signIn)],
  ])('stores nothing from a new site that %s a sign-in page', async (_, wall) => {
    const site = await smallSite();
    site.faults.set('*', wall);
    const { harvest, pages } = newKnowledge();
    await expect(harvest(site.url)).rejects.toThrow(/"Sign in" in place of its pages/);
    expect(await pages()).toEqual([]);
  });

  const TOPICS = ['deployment', 'database', 'logging', 'backups', 'queues'];
  const wikiPage = (topic, text) => `<title>${topic}</title><main><h1>${topic}</h1>${text}</main>`;
  async function harvestedWiki(textOf = (topic) => `Ask for ${topic.toUpperCase()}.`) {
    const home = wikiPage('Home', TOPICS.map((topic) => `<a href="/${topic}/">${topic}</a>`).join(' '));
    const site = await serveSite(new Map([['/', home], ...TOPICS.map((t) => [`/${t}/`, wikiPage(t, textOf(t))])]));
    const knowledge = newKnowledge();
    await knowledge.harvest(site.url);
    return { site, ...knowledge };
  }
  const saying = (text) => (topic) => (_, response) => response.end(wikiPage(topic, text.replace('TOPIC', topic)));
  const json = () => (_, response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end('{"error":"unauthorized"}');

  it.each([
    ['a request to sign in', saying('You must sign in to read this page')],
    ['a notice that names each', saying('TOPIC is for subscribers')],
    ['an empty app', saying('<div id=app></div>')],
  ])('fails, and keeps its pages, when all but the home page keep their title and give %s', async (_, wall) => {
    const { site, harvest, pages } = await harvestedWiki();
    const before = await pages();
    for (const topic of TOPICS) site.faults.set(`/${topic}/`, wall(topic));
    await expect(harvest(site.url)).rejects.toThrow(/in place of its pages.*6 pages held from it stay/);
    expect(await pages()).toEqual(before);
    expect(await harvest(site.url, { prune: true })).toMatchObject({ updated: 5, failed: 0 });
  });

  it.each([
    [5, 'JSON', json],
    [1, 'JSON', json],
    [1, 'an empty app', saying('<div id=app></div>')],
    [2, 'a request to sign in', saying('You must sign in to read this page')],
    [3, 'a notice', saying('Loading')],
  ])('keeps %i pages that give %s, until it is told to prune', async (count, _, wall) => {
    const { site, harvest, pages } = await harvestedWiki();
    const before = await pages();
    for (const topic of TOPICS.slice(0, count)) site.faults.set(`/${topic}/`, wall(topic));
    expect(await harvest(site.url)).toMatchObject({ failed: count, complete: false });
    expect(await pages()).toEqual(before);
    expect(await harvest(site.url, { prune: true })).toMatchObject({ failed: 0, unchanged: 6 - count });
  });

  it.each([
    ['', '', 0],
    ['To be written.', 'Coming soon.', 5],
  ])('takes stubs that said %j and now say %j for pages', async (was, is, updated) => {
    const { site, harvest } = await harvestedWiki(() => was);
    for (const topic of TOPICS) site.faults.set(`/${topic}/`, saying(is)(topic));
    expect(await harvest(site.url)).toMatchObject({ updated, failed: 0, complete: true });
  });

  it('keeps the few pages that went behind a sign-in, and drops one that has moved', async () => {
    const site = await smallSite();
    const { harvest, pages } = newKnowledge();
    await harvest(site.url);
    const before = await pages();
    site.faults.set('/refguide/loops/', signIn);
    site.faults.set('/howto/install/', redirectTo('/login/'));
    site.faults.set('/login/', signIn);
    expect(await harvest(site.url)).toMatchObject({ failed: 2, added: 0, updated: 0, removed: 0 });
    expect(await pages()).toEqual(before);
    site.faults.clear();
    site.faults.set('/howto/install/', redirectTo('/refguide/'));
    expect(await harvest(site.url)).toMatchObject({ failed: 0, removed: 1 });
  });

  it('reads the encoding that a page declares, and refuses a page that it would garble', async () => {
    const site = await serveSite(new Map([['/', '<title>A</title><a href="b"></a><a href="c"></a><a href="d"></a>']]));
    const serve = (path, type, html) =>
      site.faults.set(path, (_, response) =>
        response.writeHead(200, { 'content-type': type }).end(Buffer.from(html, 'latin1')),
      );
    serve('/b/', 'text/html; charset="ISO-8859-1"', '<title>B</title><body>\x93café\x94</body>');
    serve('/c/', 'text/html', '<meta charset="shift_jis"><title>C</title><body>\x93\xfa\x96\x7b</body>');
    serve('/d/', 'text/html', '<title>D</title><body>café</body>');
    const { harvest, pages } = newKnowledge();
    expect((await harvest(site.url)).problems).toEqual([
      { where: `${site.url}/d/`, what: expect.stringMatching(/not valid UTF-8/) },
    ]);
    expect((await pages()).slice(1).map(({ markdown }) => markdown)).toEqual(['“café”', '日本']);
  });

  it.each([
    [/nested more than 512 deep/, '<div>'.repeat(200_000)],
    [/over 1,000 blank/, `<pre>a${'\n'.repeat(200_000)}b</pre>`],
    [/over 1,000 blank/, `<b>a${'&nbsp; '.repeat(200_000)}b</b>`],
    [/over 20,000 elements/, '<p>a</p>'.repeat(200_000)],
    [/over 200 attributes/, `<p ${[...Array(50_000).keys()].map((number) => `a${number}`).join(' ')}>`],
  ])('refuses a page with the message %s', async (message, html) => {
    const site = await serveSite(new Map([['/', `<main>${html}</main>`]]), 'Disallow: /*a*a*b\n'.repeat(100_000));
    await expect(newKnowledge().harvest(site.url)).rejects.toThrow(message);
  });

  it('is the way in when git fails', async () => {
    const site = await smallSite();
    const { store, settings } = newKnowledge();
    const origin = gitThenSite(`${site.url}/docs.git`, site.url, settings);
    const report = await new Harvester(store, origin, { sources: [] }).run({ report() {}, async saved() {} });
    expect(report).toMatchObject({
      added: 7,
      complete: true,
      problems: [{ what: expect.stringMatching(/^The site was read instead/) }],
    });
  });

  it('says so when the site is down', async () => {
    await expect(newKnowledge().harvest('http://127.0.0.1:1/')).rejects.toThrow(/cannot be reached/);
  });

  it.skipIf(!hasSharedData)('gives the same pages as their source, a few requests at a time', async () => {
    const tree = realPages(
      'refguide/runtime',
      'refguide8/runtime',
      'refguide/modeling/xpath',
      'releasenotes/studio-pro/9',
    );
    const site = await serveSite(buildSite(tree));
    const [fromFolder, fromSite] = [newKnowledge(), newKnowledge()];
    await fromFolder.harvest(tree);
    await fromSite.harvest(site.url);
    const [source, html] = [await fromFolder.pages(), await fromSite.pages()];
    const outline = (pages) => {
      const versionOf = versionReader(pages);
      return pages.map((page) => [
        new URL(page.url).pathname,
        page.title,
        page.description,
        versionOf(page).label,
        sectionsOf(page.markdown).map(({ trail }) => trail.length),
      ]);
    };
    expect(outline(html)).toEqual(outline(source));

    const words = ({ markdown }) => new Set(markdown.match(/[a-z]+/gi) ?? []);
    const alike = source.map((page, at) => [
      page.url,
      [...words(page)].filter((word) => words(html[at]).has(word)).length /
        Math.max(1, words(page).size, words(html[at]).size),
    ]);
    expect(alike.filter(([, share], at) => share < 0.95 && source[at].markdown !== '')).toEqual([]);
    expect(site.mostAtOnce).toBeGreaterThan(1);
    expect(site.mostAtOnce).toBeLessThanOrEqual(4);
  });
});
