import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, UserError } from '../../platform/errors.ts';
import { isInside } from '../../platform/paths.ts';
import { decodeTextStrictly } from '../../platform/text.ts';
import { splitFrontMatter } from '../markdown/front-matter.ts';
import type { Include } from '../markdown/shortcodes.ts';
import { DOCS_SITE, PAGE_LIMIT_BYTES, resolveLink } from '../page.ts';
import { isInSources, isMendixPath, urgencyOf } from '../sections.ts';
import { cascadedVersion, readFrontMatter, toPage } from './markdown-file.ts';
import type { Origin, Reading, ReadRequest } from './reader.ts';

const HUGO_DOCS = join('content', 'en', 'docs');
const MARKDOWN_FILE = /\.(mdx?|markdown)$/i;

export function folderOrigin(given: string): Origin {
  const stats = existsSync(given) ? statSync(given) : undefined;
  const folder = stats ? realpathSync.native(given) : resolve(given);
  function read(request: ReadRequest): AsyncIterable<Reading> {
    if (!stats)
      throw new UserError(`${given} does not exist. Name a folder of Markdown files, a git URL or a site.`, {
        kind: 'missing',
      });
    if (!stats.isDirectory())
      throw new UserError(
        `${given} is a file. Name the folder that holds the Markdown files; unpack an archive first.`,
      );
    return readFolder(folder, (path) => pathToFileURL(path).href, request);
  }
  return { key: pathToFileURL(folder).href, name: folder, read };
}

/** Reads a Hugo tree or plain notes. `addressOf` names a file that has no address on the documentation site. */
export async function* readFolder(
  folder: string,
  addressOf: (path: string) => string,
  request: ReadRequest,
): AsyncIterable<Reading> {
  const tree = new MarkdownTree(folder, addressOf);
  const { files, failures } = listMarkdown(tree.contentFolder);
  yield* failures;
  const urgency = new Map(files.map((path) => [path, urgencyOf(relative(folder, path).replaceAll(sep, '/'))]));
  files.sort((a, b) => (urgency.get(a) ?? 0) - (urgency.get(b) ?? 0));
  for (const [index, path] of files.entries()) {
    request.report('Reading pages', index, files.length);
    try {
      yield* tree.read(path, request);
    } catch (error) {
      yield { kind: 'failed', where: relative(folder, path), what: messageOf(error) };
    }
  }
}

function listMarkdown(root: string): { files: string[]; failures: Reading[] } {
  const found = { files: [] as string[], failures: [] as Reading[] };
  const folders = [root];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
        // A OneDrive file that is not downloaded yet lists as a link, but is none.
        const kind = entry.isSymbolicLink() ? lstatSync(path) : entry;
        if (kind.isDirectory()) folders.push(path);
        else if (kind.isFile() && MARKDOWN_FILE.test(entry.name)) found.files.push(path);
        else if (kind.isSymbolicLink() && /^[^.]*$|\.(mdx?|markdown)$/i.test(entry.name))
          found.failures.push({ kind: 'warning', where: path, what: 'Links are not followed.' });
      }
    } catch (error) {
      found.failures.push({ kind: 'failed', where: folder, what: messageOf(error) });
    }
  }
  found.files.sort();
  return found;
}

function readText(path: string): string {
  if (statSync(path).size > PAGE_LIMIT_BYTES)
    throw new Error('It is larger than the limit of 10 MB for a page. Split it.');
  return decodeTextStrictly(readFileSync(path), 'It');
}

class MarkdownTree {
  readonly contentFolder: string;
  /** The folder that holds `content/` and `static/`, in a Hugo tree. */
  readonly #siteRoot: string | undefined;
  readonly #root: string;
  /** Where the tree is published, if it says so or is Mendix's. */
  readonly #site: string | undefined;
  readonly #addressOf: (path: string) => string;
  readonly #versions = new Map<string, number | null>();
  readonly #includes = new Map<string, string | undefined>();

  constructor(folder: string, addressOf: (path: string) => string) {
    this.#siteRoot = findSiteRoot(folder);
    this.#root = this.#siteRoot ?? folder;
    const docs = join(this.#root, HUGO_DOCS);
    this.contentFolder = this.#siteRoot && !isInside(folder, docs) ? docs : folder;
    this.#site = this.#siteRoot && publishedAt(this.#siteRoot);
    this.#addressOf = addressOf;
  }

  *read(path: string, { sources }: ReadRequest): Iterable<Reading> {
    const text = readText(path);
    const file = splitFrontMatter(text);
    const matter = readFrontMatter(file);
    const url = this.#urlOf(path, matter.url);
    if (!isInSources(url, sources)) return;
    const warn = (what: string): Reading => ({ kind: 'warning', where: relative(this.contentFolder, path), what });
    const isBinary = (text.slice(0, 1000).match(/[^\P{Cc}\s]/gu)?.length ?? 0) > 10;
    if (isBinary) yield warn('It is not text.');
    if (matter.draft || matter.private || text.trim() === '' || isBinary) return yield { kind: 'skipped' };
    if (file.broken) yield warn('Its front matter is not valid YAML, so only its plain "key: value" lines were read.');

    const missing = new Set<string>();
    const include: Include = (name) => {
      const included = this.#include(name);
      if (included === undefined) missing.add(name);
      return included;
    };
    const name = basename(path)
      .replace(MARKDOWN_FILE, '')
      .replace(/^_?index$/, basename(dirname(path)))
      .replace(/[-_]+/g, ' ');
    yield {
      kind: 'page',
      page: toPage(matter, file.body, {
        url,
        name,
        version: this.#versionIn(dirname(path)),
        include,
        isHugo: this.#siteRoot !== undefined,
      }),
    };
    for (const name of missing) yield warn(`The snippet ${name} is missing.`);
  }

  /** The front matter's `url`, not the file's path, is the address on the site. */
  #urlOf(path: string, declared: string): string {
    const fromPath = relative(join(this.#root, HUGO_DOCS), path)
      .replaceAll(sep, '/')
      .replace(/(_?index)?\.\w+$/, '')
      .toLowerCase();
    const sitePath = posix.join(
      '/',
      declared.replace(DOCS_SITE, '') || (this.#site === DOCS_SITE ? fromPath : `docs/${fromPath}`),
    );
    // Every Mendix page declares its address, while a team's own Hugo pages seldom do.
    const isMendixPage = declared.startsWith('/') && (this.#siteRoot !== undefined || isMendixPath(sitePath));
    const site = this.#site ?? (isMendixPage ? DOCS_SITE : undefined);
    return (site && resolveLink(site + sitePath, site)?.url) || this.#addressOf(path);
  }

  #versionIn(folder: string): number | null {
    if (!isInside(folder, this.#root)) return null;
    let version = this.#versions.get(folder);
    if (version === undefined) {
      const path = join(folder, '_index.md');
      const front = lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readText(path) : undefined;
      version = front === undefined ? undefined : cascadedVersion(readFrontMatter(splitFrontMatter(front)));
      if (version === undefined) version = folder === dirname(folder) ? null : this.#versionIn(dirname(folder));
      this.#versions.set(folder, version);
    }
    return version;
  }

  #include(name: string): string | undefined {
    if (!this.#includes.has(name)) this.#includes.set(name, this.#load(join(this.#root, name)));
    return this.#includes.get(name);
  }

  /** Only Markdown files of the tree: a page must not be able to pull in anything else. */
  #load(path: string): string | undefined {
    const allowed = MARKDOWN_FILE.test(path) && existsSync(path) && isInside(realpathSync.native(path), this.#root);
    return allowed ? readText(path) : undefined;
  }
}

/** Users name the tree's root, a folder on the way to its pages or among them, or the folder it was unpacked in. */
function findSiteRoot(folder: string): string | undefined {
  const isRoot = (candidate: string): boolean => existsSync(join(candidate, HUGO_DOCS));
  if (isRoot(folder)) return folder;
  for (let above = dirname(folder); above !== dirname(above); above = dirname(above)) {
    const docs = join(above, HUGO_DOCS);
    if (isRoot(above) && (isInside(folder, docs) || isInside(docs, folder))) return above;
  }
  const entries = readdirSync(folder).filter((name) => !name.startsWith('.'));
  const inside = entries.map((name) => join(folder, name)).filter(isRoot);
  return inside.length === 1 && !entries.some((name) => MARKDOWN_FILE.test(name)) ? inside[0] : undefined;
}

function publishedAt(siteRoot: string): string | undefined {
  if (readdirSync(join(siteRoot, HUGO_DOCS)).some((name) => isMendixPath(`/${name}/`))) return DOCS_SITE;
  const names = ['hugo.toml', 'hugo.yaml', 'config.toml', 'config.yaml'];
  const files = ['', 'config/_default']
    .flatMap((folder) => names.map((name) => join(siteRoot, folder, name)))
    .filter(existsSync);
  return files
    .map((file) => readText(file).match(/^baseURL\s*[:=]\s*["']?(https?:\/\/[^\s"']*[^\s"'/])/im)?.[1])
    .find(Boolean);
}
