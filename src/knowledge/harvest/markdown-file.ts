import * as z from 'zod';
import { brief } from '../../platform/text.ts';
import type { SplitFile } from '../markdown/front-matter.ts';
import { normalizeMarkdown } from '../markdown/normalize.ts';
import { headingsOf } from '../markdown/outline.ts';
import { expandShortcodes, type ShortcodeContext } from '../markdown/shortcodes.ts';
import { isOfficial, type Page } from '../page.ts';

// Each has a default too, since most fields are absent and a caught error is slow.
const text = z.string().trim().catch('').default('');
const flag = z.stringbool().catch(false).default(false);
const major = z
  .string()
  .transform(Number.parseFloat)
  .pipe(z.number().min(5).max(99))
  .transform(Math.floor)
  .nullable()
  .catch(null)
  .default(null);
const cascade = z.object({ mendix_version: z.unknown() });

/** A field of the wrong shape counts as absent. */
const frontMatter = z.object({
  title: text,
  url: text,
  description: text,
  tags: z
    .union([z.array(text), z.string().transform((tags) => tags.match(/[^\s,"'[\]][^,"'[\]]*/g) ?? [])])
    .catch([])
    .default([]),
  draft: flag,
  private: flag,
  mendix_version: major,
  cascade: z
    .union([z.array(cascade.partial().catch({})), cascade.partial().transform((one) => [one])])
    .catch([])
    .default([]),
});

export type FrontMatter = z.output<typeof frontMatter>;

export function readFrontMatter({ fields }: SplitFile): FrontMatter {
  return frontMatter.parse(fields);
}

/** The version that a section's front page hands down. Undefined when it hands down none; null resets it. */
export function cascadedVersion(matter: FrontMatter): number | null | undefined {
  const declared = matter.cascade.find((entry) => entry.mendix_version !== undefined);
  return declared && major.parse(declared.mendix_version);
}

export interface FileContext extends ShortcodeContext {
  url: string;
  /** The title when the file has none. */
  name: string;
  version: number | null;
}

export function toPage(matter: FrontMatter, body: string, context: FileContext): Page {
  const { url, name, version } = context;
  const markdown = normalizeMarkdown(expandShortcodes(body, context), { isOfficial: isOfficial(url) });
  const [heading] = markdown.startsWith('# ') ? headingsOf(markdown.split('\n', 1).join()) : [];
  const title = matter.title || heading?.text || name;
  return {
    url,
    title: brief(title, 300),
    description: brief(matter.description, 1000),
    tags: matter.tags.filter(Boolean).slice(0, 50),
    version: matter.mendix_version ?? version,
    markdown: title === heading?.text ? markdown.slice(heading.end).replace(/^\n+/, '') : markdown,
  };
}
