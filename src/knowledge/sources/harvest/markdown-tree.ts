import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isInside } from '../../../platform/paths.ts';
import { splitFrontMatter } from '../../markdown/front-matter.ts';
import type { Include } from '../../markdown/shortcodes.ts';
import { isOfficial } from '../../model/page.ts';
import { isInSources } from '../../model/sections.ts';
import { withholdingField } from '../withholding.ts';
import { HugoSite } from './hugo-site.ts';
import { type Cascade, cascadeOf, MARKDOWN_FILE, readFrontMatter, readText, toPage } from './markdown-file.ts';
import type { ReadOutcome, ReadRequest } from './reader.ts';

const NOTHING_INHERITED: Cascade = { version: null, withheldBy: undefined };

/** Turns the files of a Hugo site, or plain notes, into pages. */
export class MarkdownTree {
  readonly contentFolder: string;
  readonly #site: HugoSite | undefined;
  readonly #root: string;
  readonly #addressOf: (path: string) => string;
  readonly #cascades = new Map<string, Cascade>();

  /** `addressOf` gives a file's own address, as opposed to that on a site. */
  constructor(folder: string, addressOf: (path: string) => string) {
    this.#site = HugoSite.around(folder);
    this.#root = this.#site?.root ?? folder;
    const pagesFolder = this.#site?.pagesFolder ?? folder;
    this.contentFolder = isInside(pagesFolder, folder) ? pagesFolder : folder;
    this.#addressOf = addressOf;
  }

  *read(path: string, { sources }: ReadRequest): Iterable<ReadOutcome> {
    const text = readText(path);
    const file = splitFrontMatter(text);
    const matter = readFrontMatter(file);
    const fileUrl = this.#addressOf(path);
    const url = this.#site?.urlOf(path, matter) ?? fileUrl;
    if (!isInSources(url, sources)) return;
    const warn = (what: string): ReadOutcome => ({ kind: 'warning', where: relative(this.contentFolder, path), what });
    const { version, withheldBy } = this.#cascadeIn(dirname(path));
    const mark = withholdingField(file.fields) ?? (withheldBy && `cascade: ${withheldBy}`);
    if (mark) {
      if (!isOfficial(url)) yield warn(`It is marked "${mark}", and was left out.`);
      return yield { kind: 'withheld', urls: [url, fileUrl] };
    }
    if (text.trim() === '') return yield { kind: 'skipped' };
    if (file.broken) yield warn('Its front matter does not parse, so only its plain "key: value" lines were read.');

    const missing = new Set<string>();
    const include: Include = (name) => {
      const included = this.#snippet(join(this.#root, name));
      if (included === undefined) missing.add(name);
      return included;
    };
    const name = basename(path)
      .replace(MARKDOWN_FILE, '')
      .replace(/^_?index$/, () => basename(dirname(path)))
      .replace(/[-_]+/g, ' ');
    const page = toPage(matter, file.body, { url, name, version, include, isHugo: this.#site !== undefined });
    yield { kind: 'page', page, fileUrl };
    for (const snippet of missing) yield warn(`The snippet ${snippet} is missing or private.`);
  }

  /** What the front pages of a folder and of those above it hand down. */
  #cascadeIn(folder: string): Cascade {
    if (!isInside(folder, this.#root)) return NOTHING_INHERITED;
    let cascade = this.#cascades.get(folder);
    if (cascade === undefined) {
      cascade = folder === this.#root ? NOTHING_INHERITED : this.#cascadeIn(dirname(folder));
      const path = join(folder, '_index.md');
      if (lstatSync(path, { throwIfNoEntry: false })?.isFile())
        cascade = cascadeOf(readFrontMatter(splitFrontMatter(readText(path, "Its folder's _index.md"))), cascade);
      this.#cascades.set(folder, cascade);
    }
    return cascade;
  }

  /** Only published Markdown files of the tree: a page must not be able to pull in anything else. */
  #snippet(path: string): string | undefined {
    const allowed = MARKDOWN_FILE.test(path) && existsSync(path) && isInside(realpathSync.native(path), this.#root);
    if (!allowed) return undefined;
    const file = splitFrontMatter(readText(path, `Its snippet ${basename(path)}`));
    return withholdingField(file.fields) ? undefined : file.body;
  }
}
