import type { Article, Passage } from '../index/passages.ts';
import type { KnowledgeOrigin } from '../model/choices.ts';
import { isOfficial } from '../model/page.ts';
import { kindOfTrail, type NoteKind, type Release, ticketsIn, versionOfTrail } from '../model/release-notes.ts';
import type { Candidate } from './ranking/ranker.ts';

export interface Excerpt {
  /** The headings above it. */
  heading: string;
  url: string;
  content: string;
}

export interface Result {
  id: string;
  title: string;
  content: string;
  url: string;
  origin: KnowledgeOrigin;
  category: string;
  source: string;
  mendixVersion: string;
  /** When a learned entry last changed. Its `source` and `url` are its author's claims. */
  learnedAt?: string;
  /** Mendix marks what the page describes as deprecated. */
  deprecated?: true;
  /** Of a passage from Studio Pro's release notes. */
  release?: Release & { kind: NoteKind | undefined; tickets: string[] };
  /** The version in which, by the page's own words, its subject came. */
  introducedIn?: string;
  /** The version that the result is for, if that is later than the one asked about. */
  laterVersion?: string;
  matchType: Candidate['matchType'];
  score: number;
  /** Other passages of the page that match nearly as well; in expert detail, the neighbours too. */
  alsoOnPage: Excerpt[];
  /** Other pages that say the same. */
  alsoAt: string[];
}

/** A passage as a result, before it is scored. */
export function toResult(article: Article, passage: Passage): Omit<Result, 'matchType' | 'score'> {
  const { id, title, origin, category, versions, learned, deprecated, releases } = article;
  const release = releases?.find(({ version }) => version === versionOfTrail(passage.trail));
  return {
    id: origin === 'docs' && passage.anchor ? `${id}#${passage.anchor}` : id,
    title: [title, ...passage.trail].join(' > '),
    content: passage.text || title,
    url: urlOf(article, passage),
    origin,
    category,
    source: sourceOf(article),
    mendixVersion: versions.label,
    learnedAt: learned?.at,
    deprecated,
    release: release && { ...release, kind: kindOfTrail(passage.trail), tickets: ticketsIn(passage.text) },
    alsoOnPage: [],
    alsoAt: [],
  };
}

export function urlOf({ url }: Article, { anchor }: Passage): string {
  return anchor ? `${url}#${anchor}` : url;
}

/** The documentation's licence asks for this credit with each excerpt. */
export function sourceOf({ origin, url, learned, gone }: Article): string {
  if (learned) return learned.source ?? 'none given';
  if (origin === 'practice') return 'mxpert built-in practice';
  if (gone) return 'harvested notes, from a folder that is gone';
  return isOfficial(url)
    ? 'Mendix documentation (CC BY 4.0)'
    : (url.match(/^https?:\/\/([^/]+)/)?.[1] ?? 'harvested notes');
}
