import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { Marked } from 'marked';
import { splitFrontMatter } from '../../src/knowledge/markdown/front-matter.ts';
import { listen } from '../support/loopback.ts';
import { DOCS } from './support.ts';

const attribute = (text = '') => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');

/** A page as Hugo's Docsy theme lays it out. */
export function docsyPage({ title, description }, article: string, menu: string[] = []) {
  return `<!doctype html><html><head><title>${title} | Mendix Documentation</title>
    <meta name="description" content="${attribute(description)}"><script>var menu = "<main>";</script></head>
    <body><aside><nav>${menu.map((path) => `<a href="${path}">Menu entry</a>`).join('')}</nav></aside>
    <main role="main"><nav class="td-breadcrumbs">Docs</nav><div class="td-content"><h1>${title}</h1>
    <header class="article-meta">5 minute read</header>${article}
    <div class="section-index"><h5>A child page</h5></div></div></main><footer>CC BY 4.0</footer></body></html>`;
}

function render(tree: string, markdown: string) {
  const used = new Map();
  const heading = function ({ tokens, depth, text }) {
    const slug = text
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-');
    const id = text.match(/\{#(.+)\}/)?.[1] ?? (used.has(slug) ? `${slug}-${used.get(slug)}` : slug);
    used.set(slug, (used.get(slug) ?? 0) + 1);
    const link = `<a class="td-heading-self-link" href="#${id}"></a>`;
    return `<h${depth} id="${id}">${this.parser.parseInline(tokens).replace(/ ?\{#.+\}/, '')}${link}</h${depth}>`;
  };
  const expanded = markdown
    .replace(/\{\{% snippet file="(.+?)" %\}\}/g, (_, file) => readFileSync(join(tree, file), 'utf8'))
    .replace(/\{\{< figure (.*?)>\}\}/g, '<img $1>')
    .replace(/\{\{% ?alert \w+="(\w+)" *%\}\}/g, '<div class="alert alert-$1"><svg><title>icon</title></svg>\n\n')
    .replace(/\{\{% ?\/alert ?%\}\}/g, '\n\n</div>')
    .replace(/\{\{[%<].*?[%>]\}\}/g, '');
  return new Marked({ renderer: { heading } }).parse(expanded);
}

/** The HTML of a Hugo tree, by path. */
export function buildSite(tree: string) {
  const files = readdirSync(join(tree, DOCS), { recursive: true }).filter((name) => name.endsWith('.md'));
  const sources = files.map((name) =>
    splitFrontMatter(readFileSync(join(tree, DOCS, name), 'utf8').replaceAll('\r', '')),
  );
  const published = sources.filter(({ fields }) => fields.draft !== 'true');
  const menu = published.map(({ fields }) => fields.url);
  return new Map(published.map(({ fields, body }) => [fields.url, docsyPage(fields, render(tree, body), menu)]));
}

/** Serves pages with ETags, a robots.txt, and a sitemap that leaves out the numbered guides as the real one does. */
export async function serveSite(pages: Map<string, string>, robots = 'Disallow: /attachments/') {
  const site = { pages, url: '', requests: [], mostAtOnce: 0, faults: new Map<string, RequestListener>() };
  let atOnce = 0;
  const { url } = await listen(async (request, response) => {
    site.mostAtOnce = Math.max(site.mostAtOnce, ++atOnce);
    await new Promise((resolve) => setTimeout(resolve, 2));
    atOnce--;
    const seen = { path: request.url, at: Date.now(), status: 0 };
    site.requests.push(seen);
    const fault = site.faults.get(request.url) ?? site.faults.get('*');
    if (fault) return fault(request, response);
    const listed = [...pages.keys()].filter((path) => !/^\/(refguide|howto)\d/.test(path));
    const body =
      {
        '/robots.txt': `User-agent: *\n${robots}\nSitemap: ${url}/sitemap.xml`,
        '/sitemap.xml': `<urlset>${listed.map((path) => `<url><loc>${url}${path}</loc></url>`).join('')}</urlset>`,
      }[request.url] ?? pages.get(request.url);
    const etag = `"${createHash('md5')
      .update(body ?? '')
      .digest('hex')}"`;
    seen.status = body === undefined ? 404 : request.headers['if-none-match'] === etag ? 304 : 200;
    response.writeHead(seen.status, { etag, 'content-type': pages.has(request.url) ? 'text/html' : 'text/plain' });
    response.end(seen.status === 200 ? body : undefined);
  });
  return Object.assign(site, { url });
}
