import type { NewDocument } from '../../search/passage-index.ts';
import { splitSection } from '../markdown/blocks.ts';
import { isListOfLinks, withoutLinkTargets } from '../markdown/links.ts';
import { sectionsOf } from '../markdown/outline.ts';
import type { KnowledgeOrigin } from '../model/choices.ts';
import type { GoneState } from '../model/gone-folders.ts';
import type { Page } from '../model/page.ts';
import { keywordTags, type PageProperties, propertiesOf } from '../model/page-properties.ts';
import { isReleaseNotes, type Release, releaseSectionsOf, releasesOf } from '../model/release-notes.ts';
import type { VersionRange } from '../model/versions.ts';
import type { LinkStats } from './link-graph.ts';

/** What the index knows about a page, a practice or a learned entry. */
export interface Article extends Omit<LinkStats, 'linkTexts'> {
  id: string;
  title: string;
  /** Where a reader is sent: the page itself, or the page that a practice rests on. */
  url: string;
  origin: KnowledgeOrigin;
  category: string;
  versions: VersionRange;
  /** Shared by every major's copy of a page. */
  family: string;
  deprecated?: true;
  /** Paths at which the page used to be. */
  aliases?: string[];
  /** Of a page of Studio Pro's release notes. */
  releases?: Release[];
  support?: PageProperties['support'];
  /** Of a note whose folder is no longer there. */
  gone?: GoneState;
  /** Of a learned entry: when it last changed, the source that it claims, and whether the store has it with a secret. */
  learned?: { at: string; source: string | null; holdsSecret: boolean };
}

/** A team's own text: a learned entry or a harvested note. */
export function isNote({ origin, category }: Pick<Article, 'origin' | 'category'>): boolean {
  return origin === 'learned' || category === 'notes';
}

export interface Passage {
  trail: string[];
  anchor: string;
  text: string;
}

export type IndexedArticle = NewDocument<Article, Passage>;

/** An article's first passage is its title and description. It finds the article, and is shown only if it is all there is. */
export const SUMMARY = 0;

/** Every release repeats these headings, so their anchors are numbered from the top of the page and shift with each patch. */
const REPEATED_ANCHOR = /^(fix(es)?|improvements?|known-issues?|deprecations?|new-features?|breaking-changes?)(-\d+)?$/;

export function passagesOf({ url, markdown }: Page): Passage[] {
  const byItem = isReleaseNotes(url);
  const anchorsAbove: string[] = [];
  return (byItem ? releaseSectionsOf : sectionsOf)(markdown).flatMap(({ trail, anchor, body }) => {
    anchorsAbove[trail.length] =
      byItem && REPEATED_ANCHOR.test(anchor) ? anchorsAbove[trail.length - 1] || anchor : anchor;
    // A "Read More" list says nothing itself; its words go to the pages that it links to.
    if (trail.length > 0 && isListOfLinks(body)) return [];
    return splitSection(withoutLinkTargets(body), { byItem }).map((text) => ({
      trail,
      anchor: anchorsAbove[trail.length] ?? '',
      text,
    }));
  });
}

/** What only a page's text and tags tell. Most pages have none of it, and the index is read at every start. */
export function factsOf(page: Page): Pick<Article, 'deprecated' | 'aliases' | 'releases' | 'support'> {
  const { deprecated, support, aliases } = propertiesOf(page);
  const releases = releasesOf(page);
  return {
    ...(deprecated && { deprecated }),
    ...(aliases.length > 0 && { aliases }),
    ...(releases.length > 0 && { releases, support }),
  };
}

/** A passage with what keywords and vectors see of it. */
export function searchable(
  { title, description, tags }: Pick<Page, 'title' | 'description' | 'tags'>,
  passages: Passage[],
  linkTexts: LinkStats['linkTexts'] = new Map(),
): IndexedArticle['passages'] {
  const anchors = new Set(passages.map(({ anchor }) => anchor));
  const toPage = [...linkTexts].flatMap(([anchor, texts]) => (anchor === '' || !anchors.has(anchor) ? texts : []));
  const summary: Passage = { trail: [], anchor: '', text: description };
  const status = propertiesOf({ tags }).deprecated ? ['deprecated'] : [];
  return [summary, ...passages].map((passage, ordinal) => {
    const context =
      ordinal === SUMMARY
        ? [...keywordTags(tags), ...toPage]
        : passage.anchor === ''
          ? []
          : (linkTexts.get(passage.anchor) ?? []);
    const fields = {
      title,
      heading: passage.trail.join(', '),
      body: passage.text,
      context: [...context, ...status].join(', '),
    };
    return { passage, fields, embedded: embeddedText(title, passage) };
  });
}

/** It holds nothing of a page's version or address, so that a passage that two majors share is embedded once. */
export function embeddedText(title: string, { trail, text }: Passage): string {
  const plain = text.replace(/^[ |:-]+$|^[ \t]*(```|~~~).*$|[*`]+/gm, '').replace(/\s{2,}|[^\S ]/g, ' ');
  return `${[title, ...trail].join(' - ')}: ${plain}`;
}
