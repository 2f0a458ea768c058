import { readFileSync, statSync } from 'node:fs';
import * as z from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { brief, decodeTextStrictly } from '../../../platform/text.ts';
import type { Fields, SplitFile } from '../../markdown/front-matter.ts';
import { normalizeMarkdown, withoutLines } from '../../markdown/normalize.ts';
import { headingsOf } from '../../markdown/outline.ts';
import { expandShortcodes, type ShortcodeContext } from '../../markdown/shortcodes.ts';
import { isOfficial, PAGE_LIMIT_BYTES, type Page } from '../../model/page.ts';
import { propertyTags } from '../../model/page-properties.ts';
import { withholdingField } from '../withholding.ts';

export const MARKDOWN_FILE = /\.(mdx?|markdown)$/i;

/** `name` is what an error calls the file. */
export function readText(path: string, name: string = 'It'): string {
  if (statSync(path).size > PAGE_LIMIT_BYTES)
    throw new UserError(`${name} is larger than the limit of 10 MB for a page. Split it.`);
  return decodeTextStrictly(readFileSync(path), name);
}

// Each has a default too, since most fields are absent and a caught error is slow.
const text = z.string().trim().catch('').default('');
/** Anything but a clear no is a yes. */
const flag = z
  .unknown()
  .transform((value) => !/^(?:false|no|off|n|0|null|~)?(?:\s|$)/i.test(String(value).trim()))
  .optional();
const major = z
  .string()
  .transform(Number.parseFloat)
  .pipe(z.number().min(5).max(99))
  .transform(Math.floor)
  .nullable()
  .catch(null)
  .default(null);
const cascade = z.record(z.string(), z.unknown());

/** A field of the wrong shape counts as absent. */
const frontMatter = z.object({
  title: text,
  url: text,
  slug: text,
  description: text,
  tags: z
    .union([z.array(text), z.string().transform((tags) => tags.match(/[^\s,"'[\]][^,"'[\]]*/g) ?? [])])
    .catch([])
    .default([]),
  deprecated: flag,
  lts: flag,
  mts: flag,
  aliases: z
    .union([z.array(text), z.string().transform((alias) => [alias])])
    .catch([])
    .default([]),
  mendix_version: major,
  cascade: z
    .union([z.array(cascade.catch({})), cascade.transform((one) => [one])])
    .catch([])
    .default([]),
});

export type FrontMatter = z.output<typeof frontMatter>;

export function readFrontMatter({ fields }: SplitFile): FrontMatter {
  return frontMatter.parse(withLowerCaseKeys(fields));
}

/** Hugo ignores the case of keys. */
export function withLowerCaseKeys(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value]));
}

/** What a section's front page hands down to its pages. */
export interface Cascade {
  version: number | null;
  /** The field that marks them as private. */
  withheldBy: string | undefined;
}

export function cascadeOf({ cascade: entries }: FrontMatter, inherited: Cascade): Cascade {
  const declared = entries.find((entry) => entry.mendix_version !== undefined);
  return {
    version: declared ? major.parse(declared.mendix_version) : inherited.version,
    withheldBy: inherited.withheldBy ?? entries.map(withholdingField).find(Boolean),
  };
}

export interface FileContext extends ShortcodeContext {
  url: string;
  /** The title when the file has none. */
  name: string;
  version: number | null;
}

export function toPage(matter: FrontMatter, body: string, context: FileContext): Page {
  const { url, name, version } = context;
  const whole = normalizeMarkdown(expandShortcodes(body, context), { isOfficial: isOfficial(url) });
  const [heading] = whole.markdown.startsWith('# ') ? headingsOf(whole.markdown.split('\n', 1).join()) : [];
  const title = matter.title || heading?.text || name;
  const { markdown, anchors } = withoutLines(whole, title === heading?.text ? heading : undefined);
  const { deprecated, lts, mts, aliases } = matter;
  const support = lts ? 'LTS' : mts ? 'MTS' : undefined;
  const keywords = matter.tags.filter(Boolean).slice(0, 50);
  return {
    url,
    title: brief(title, 300),
    description: brief(matter.description, 1000),
    tags: [...keywords.map((tag) => brief(tag, 200)), ...propertyTags({ deprecated, support, aliases, anchors })],
    version: matter.mendix_version ?? version,
    markdown,
  };
}
