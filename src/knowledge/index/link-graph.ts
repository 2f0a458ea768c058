import type { PageHead } from '../model/page.ts';
import { pathOf, siteOf } from '../model/page.ts';
import { categoryOf, isMendixPath } from '../model/sections.ts';

/** What the other pages say of a page by linking to it. */
export interface LinkStats {
  /** How many pages link to it. */
  inbound: number;
  /** From 0 to 1: how much the rest of the site links into its section. A side product's manual links only to itself. */
  sectionInterest: number;
  /** The texts of the links that lead to it, by the anchor that they lead to. */
  linkTexts: Map<string, string[]>;
}

/** Nothing links to a practice or a team's note, which says nothing against it. */
export const TYPICAL_LINK_STATS = { inbound: 8, sectionInterest: 1 };

/** Past this, one more link with the same words says nothing new. */
const MOST_REPEATS = 4;
/** Every passage of a section is indexed with the texts of its links. */
const MOST_TEXTS = 200;

export function linkStatsByUrl(heads: PageHead[]): Map<string, LinkStats> {
  const pages = new Map(
    heads.map(({ url }) => [
      url,
      { category: categoryOf(url), from: new Set<string>(), linkTexts: new Map<string, string[]>() },
    ]),
  );
  const sections = new Map([...pages.values()].map(({ category }) => [category, { pages: 0, linksIn: 0 }]));
  for (const { url, links } of heads) {
    for (const [target, anchor, text] of links) {
      const page = pages.get(target);
      const texts = page?.linkTexts.get(anchor) ?? [];
      page?.from.add(url);
      if (texts.length < MOST_TEXTS && texts.filter((earlier) => earlier === text).length < MOST_REPEATS)
        page?.linkTexts.set(anchor, [...texts, text]);
    }
  }
  for (const { category, from } of pages.values()) {
    const section = sections.get(category) ?? { pages: 0, linksIn: 0 };
    section.pages++;
    for (const url of from) if (pages.get(url)?.category !== category) section.linksIn++;
  }
  const hasDocumentation = (site: string): boolean =>
    heads.some(({ url }) => url.startsWith(site) && isMendixPath(pathOf(url)));
  const sites = new Set([...new Set(heads.map(({ url }) => siteOf(url)))].filter(hasDocumentation));
  return new Map(
    [...pages].map(([url, { category, from, linkTexts }]) => {
      if (!sites.has(siteOf(url)) || category === 'notes') return [url, { ...TYPICAL_LINK_STATS, linkTexts }];
      const { pages: count = 1, linksIn = 0 } = sections.get(category) ?? {};
      // In coarse steps, or one new link would have the whole section indexed again.
      return [
        url,
        { inbound: from.size, sectionInterest: Math.round(4 * Math.min(1, linksIn / count)) / 4, linkTexts },
      ];
    }),
  );
}
