import type { CorpusStats } from '../index/corpus-stats.ts';
import type { Page } from '../model/page.ts';
import { minorOfPage, type NoteKind, type Release, type ReleaseNote, releaseNotesOf } from '../model/release-notes.ts';
import { compareVersions } from '../model/versions.ts';
import type { KnowledgeStore } from '../store/store.ts';

/** What the harvested pages say of a move from one version to another. */
export interface ReleaseHistory {
  /** All releases of Studio Pro that are held, newest first. */
  releases: Release[];
  /** Oldest first. */
  notes: ReleaseNote[];
  deprecatedPages: DeprecatedPage[];
}

interface DeprecatedPage {
  title: string;
  url: string;
  /** The number of the Marketplace component that the page is about, if it links to one under its own title. */
  marketplaceId?: string;
}

const WARNING_KINDS: NoteKind[] = ['breaking change', 'deprecation', 'known issue'];

/**
 * The breaking changes, deprecations and known issues of the releases after `from`, up to and with `to`. A `to` such
 * as `11` or `10.24` takes in all of its releases.
 */
export async function releaseHistory(
  from: string,
  to: string,
  { articles, releases }: CorpusStats,
  store: KnowledgeStore,
): Promise<ReleaseHistory> {
  const urls = articles.flatMap(({ key, meta }) => {
    const minor = meta.origin === 'docs' ? minorOfPage(key) : undefined;
    return minor && compareVersions(minor, from) >= 0 && compareVersions(minor, to) <= 0 ? [key] : [];
  });
  const notes = (await store.pages(urls))
    .flatMap(releaseNotesOf)
    .filter(({ kind }) => WARNING_KINDS.includes(kind))
    .filter(({ version }) => compareVersions(version, from) > 0 && compareVersions(version, to) <= 0)
    .sort((a, b) => compareVersions(a.version, b.version));
  const deprecated = articles.filter(({ meta }) => meta.deprecated).map(({ key }) => key);
  const deprecatedPages = (await store.pages(deprecated)).map(deprecatedPageOf);
  return { releases: releases.map(({ version, date }) => ({ version, date })), notes, deprecatedPages };
}

function deprecatedPageOf({ title, url, markdown }: Page): DeprecatedPage {
  const afterLink = markdown.split(`[${title}](https://marketplace.mendix.com/link/component/`)[1];
  return { title, url, marketplaceId: afterLink?.match(/^\d+/)?.[0] };
}
