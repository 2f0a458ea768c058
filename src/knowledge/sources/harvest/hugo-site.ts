import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import * as z from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { isInside } from '../../../platform/paths.ts';
import { parseFields } from '../../markdown/front-matter.ts';
import { DOCS_SITE, resolveLink } from '../../model/page.ts';
import { isMendixPath } from '../../model/sections.ts';
import { type FrontMatter, MARKDOWN_FILE, readText, withLowerCaseKeys } from './markdown-file.ts';

const DOCS_FOLDER = join('content', 'en', 'docs');
/** The one that wins comes first. */
const CONFIGURATION_FILES = ['config/production', 'config/_default', ''].flatMap((folder) =>
  ['hugo', 'config'].flatMap((name) => ['toml', 'yaml', 'yml', 'json'].map((type) => join(folder, `${name}.${type}`))),
);
const configuration = z.object({ baseurl: z.string() });

/** The source of a site that Hugo builds. */
export class HugoSite {
  /** The folder that holds `content/` and `static/`. */
  readonly root: string;
  /** The folder whose pages are read, when the user has named none below it. */
  readonly pagesFolder: string;
  readonly #contentFolder: string;
  /** Where the site is published, if it says so or is Mendix's. */
  readonly #address: string | undefined;

  private constructor(root: string) {
    this.root = root;
    this.pagesFolder = existsSync(join(root, DOCS_FOLDER)) ? join(root, DOCS_FOLDER) : root;
    this.#contentFolder = join(root, existsSync(join(root, 'content', 'en')) ? 'content/en' : 'content');
    this.#address = publishedAt(root);
  }

  /** Users name the site's root, a folder on the way to its pages or among them, or the folder it was unpacked in. */
  static around(folder: string): HugoSite | undefined {
    if (isSiteRoot(folder)) return new HugoSite(folder);
    for (let above = dirname(folder); above !== dirname(above); above = dirname(above))
      if (isInside(folder, join(above, 'content')) && isSiteRoot(above)) return new HugoSite(above);
    const entries = readdirSync(folder).filter((name) => !name.startsWith('.'));
    if (entries.some((name) => MARKDOWN_FILE.test(name))) return undefined;
    const roots = entries.map((name) => join(folder, name)).filter((path) => existsSync(join(path, DOCS_FOLDER)));
    return roots.length === 1 && roots[0] ? new HugoSite(roots[0]) : undefined;
  }

  /** A page's address on the site; undefined when it has none that is known. */
  urlOf(path: string, { url, slug }: FrontMatter): string | undefined {
    const site = this.#address;
    if (site === undefined || !isInside(path, this.#contentFolder)) return undefined;
    // Every Mendix page declares its address, so a file that declares none is someone's addition.
    if (site === DOCS_SITE && url === '') return undefined;
    const folder = relative(this.#contentFolder, dirname(path)).replaceAll(sep, '/');
    const name = basename(path).replace(MARKDOWN_FILE, '');
    const fromPath = posix.join(folder, /^_?index$/.test(name) ? '' : slug || name);
    const sitePath = url.replace(site, '') || fromPath.toLowerCase().replaceAll(' ', '-');
    return sitePath.includes('://') ? undefined : resolveLink(site + posix.join('/', sitePath), site)?.url;
  }
}

function isSiteRoot(folder: string): boolean {
  if (existsSync(join(folder, DOCS_FOLDER))) return true;
  return existsSync(join(folder, 'content')) && baseUrlOf(folder) !== undefined;
}

/** A copy of Mendix's pages may come without its configuration, and is then known by its sections. */
function publishedAt(root: string): string | undefined {
  const baseUrl = baseUrlOf(root);
  if (baseUrl !== undefined && /^https?:\/\//.test(baseUrl)) return baseUrl.replace(/\/$/, '');
  const sections = existsSync(join(root, DOCS_FOLDER)) ? readdirSync(join(root, DOCS_FOLDER)) : [];
  const isMendix =
    baseUrl === undefined ? sections.some((name) => isMendixPath(`/${name}/`)) : sections.includes('refguide');
  return isMendix ? DOCS_SITE : undefined;
}

function baseUrlOf(root: string): string | undefined {
  for (const name of CONFIGURATION_FILES.filter((file) => existsSync(join(root, file)))) {
    const text = readText(join(root, name), name);
    if (!/baseurl/i.test(text)) continue;
    // JSON is YAML too.
    const fields = parseFields(text, name.endsWith('.toml') ? 'toml' : 'yaml');
    if (!fields) throw new UserError(`${join(root, name)} does not parse, so the site's address is unknown. Mend it.`);
    const baseUrl = configuration.safeParse(withLowerCaseKeys(fields)).data?.baseurl;
    if (baseUrl !== undefined) return baseUrl;
  }
  return undefined;
}
