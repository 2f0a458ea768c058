import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as z from 'zod';
import { fingerprint } from '../../platform/hash.ts';
import { packageFile } from '../../platform/paths.ts';
import { decodeText } from '../../platform/text.ts';
import { splitFrontMatter } from '../markdown/front-matter.ts';
import { parseVersionRange } from '../model/versions.ts';
import { TYPICAL_LINK_STATS } from './link-graph.ts';
import { type IndexedArticle, searchable } from './passages.ts';

const frontMatter = z.object({
  title: z.string(),
  description: z.string(),
  category: z.string(),
  versions: z
    .string()
    .transform(parseVersionRange)
    .pipe(z.object({ from: z.number(), to: z.number().nullable(), label: z.string() })),
  source: z.url(),
  tags: z.array(z.string()),
});

export interface PracticeFile {
  id: string;
  fingerprint: string;
  text: string;
}

/** The built-in articles, unparsed: at most starts the index has them already. */
export function readPracticeFiles(): PracticeFile[] {
  return readdirSync(packageFile('practices'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => {
      const text = decodeText(readFileSync(packageFile('practices', name)));
      return { id: `practice:${basename(name, '.md')}`, fingerprint: fingerprint(text), text };
    });
}

/** A practice is short and meant to be read whole, so it is one passage. */
export function practiceDocument({ id, fingerprint, text }: PracticeFile): IndexedArticle {
  const { fields, body } = splitFrontMatter(text);
  const matter = frontMatter.parse(fields);
  const { title, category, versions, source } = matter;
  return {
    key: id,
    fingerprint,
    meta: { id, title, url: source, origin: 'practice', category, versions, family: id, ...TYPICAL_LINK_STATS },
    passages: searchable({ ...matter, tags: [...matter.tags, category] }, [
      { trail: [], anchor: '', text: body.trim() },
    ]),
  };
}
