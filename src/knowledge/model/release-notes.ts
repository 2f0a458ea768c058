import { type Section, sectionsOf } from '../markdown/outline.ts';
import { blocksOf } from '../markdown/parser.ts';
import { type Page, pathOf } from './page.ts';
import { compareVersions, isInLine } from './versions.ts';

/** The headings that every release repeats. The first pattern that fits names the kind. */
const KIND_HEADINGS = [
  ['known issue', /\bknown issues?$/i],
  ['breaking change', /^breaking changes?\b|\bremovals?$/i],
  ['deprecation', /\bdeprecations?$/i],
  ['fix', /\bfix(es)?$/i],
  ['improvement', /\bimprovements?$/i],
  ['feature', /\bfeatures?$/i],
  ['limitation', /^limitations?$/i],
] as const;

export type NoteKind = (typeof KIND_HEADINGS)[number][0];

/** A release of Studio Pro. */
export interface Release {
  /** Such as `10.24.6`. */
  version: string;
  /** Such as `2025-09-11`. */
  date: string | undefined;
}

/** One item of a release's notes. */
export interface ReleaseNote extends Release {
  kind: NoteKind;
  /** Markdown. */
  text: string;
  url: string;
  tickets: string[];
  /** Of a known issue: the releases that fix it, one for each line of releases. */
  fixedIn: string[];
}

const VERSION_HEADING = /^\d{1,2}\.\d{1,2}(?:\.\d{1,3})?/;
const RELEASE_DATE = /Release date:\** ?([A-Z][a-z]{2,8}) (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})/;
const TICKET_LIST = /\btickets?[ #:]{1,3}\d{3,8}(?:(?:,? and |, ?| ?& ?| )(?:ticket )?\d{3,8}){0,60}/gi;

export function isReleaseNotes(url: string): boolean {
  return url.includes('/releasenotes/');
}

/** The minor version, such as `10.24`, whose releases a page of Studio Pro's notes holds. */
export function minorOfPage(url: string): string | undefined {
  return pathOf(url).match(/\/releasenotes\/studio-pro\/(\d{1,2}\.\d{1,2})\/$/)?.[1];
}

/** The version of the innermost heading that names one. */
export function versionOfTrail(trail: string[]): string | undefined {
  return trail.findLast((heading) => VERSION_HEADING.test(heading))?.match(VERSION_HEADING)?.[0];
}

/** The kind of the innermost heading that says what is wrong or gone, else of the outermost that names a kind. */
export function kindOfTrail(trail: string[]): NoteKind | undefined {
  const kinds = trail.flatMap((heading) => kindOfHeading(heading) ?? []);
  return kinds.findLast((kind) => kind !== 'feature' && kind !== 'improvement') ?? kinds[0];
}

function kindOfHeading(heading: string): NoteKind | undefined {
  return KIND_HEADINGS.find(([, pattern]) => pattern.test(heading))?.[0];
}

export function ticketsIn(text: string): string[] {
  return [...new Set((text.match(TICKET_LIST) ?? []).flatMap((list) => list.match(/\d+/g) ?? []))];
}

/** The sections of a page of release notes. A heading such as `Fixes` belongs to the release above it, whatever its level. */
export function releaseSectionsOf(markdown: string): Section[] {
  let release: string[] = [];
  return sectionsOf(markdown).map((section) => {
    const { trail } = section;
    if (VERSION_HEADING.test(trail.at(-1) ?? '')) release = trail;
    const kindAt = trail.findIndex((heading) => kindOfHeading(heading) !== undefined);
    const hasEscaped = kindAt >= 0 && kindAt < release.length && trail[kindAt] !== release[kindAt];
    return hasEscaped ? { ...section, trail: [...release, ...trail.slice(kindAt)] } : section;
  });
}

/** The releases on a page of Studio Pro's notes, newest first. Betas carry the number of their release, and are left out. */
export function releasesOf({ url, markdown }: Pick<Page, 'url' | 'markdown'>): Release[] {
  const minor = minorOfPage(url);
  if (minor === undefined) return [];
  return sectionsOf(markdown)
    .flatMap(({ trail, body }): Release[] => {
      const version = trail.at(-1)?.match(VERSION_HEADING)?.[0];
      return version && isInLine(version, minor) && !isBeta(trail) ? [{ version, date: dateIn(body) }] : [];
    })
    .sort((a, b) => compareVersions(b.version, a.version));
}

export function isBeta(trail: string[]): boolean {
  return trail.some((heading) => VERSION_HEADING.test(heading) && /\bbetas?\b/i.test(heading));
}

export function statesReleaseDate(text: string): boolean {
  return RELEASE_DATE.test(text);
}

function dateIn(text: string): string | undefined {
  const [, month, day, year] = text.match(RELEASE_DATE) ?? [];
  const time = Date.parse(`${month} ${day} ${year} UTC`);
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
}

/** The items on a page of Studio Pro's notes, in the page's order. Features of old releases stand under no kind. */
export function releaseNotesOf(page: Pick<Page, 'url' | 'markdown'>): ReleaseNote[] {
  const releases = releasesOf(page);
  const anchors = new Map<string, string>();
  return releaseSectionsOf(page.markdown).flatMap(({ trail, anchor, body }) => {
    const release = releases.find(({ version }) => version === versionOfTrail(trail));
    if (!release || isBeta(trail)) return [];
    const heading = trail.at(-1) ?? '';
    if (VERSION_HEADING.test(heading)) {
      anchors.set(release.version, anchor);
      return [];
    }
    const kind = kindOfTrail(trail) ?? 'feature';
    return itemsOf(body).map((text) => ({
      ...release,
      kind,
      text: kindOfHeading(heading) ? text : `**${heading}**: ${text}`,
      url: `${page.url}#${anchors.get(release.version) ?? anchor}`,
      tickets: ticketsIn(text),
      fixedIn: kind === 'known issue' ? fixingVersionsIn(text) : [],
    }));
  });
}

/** Each outermost bullet with all that is under it, and the text before the first. */
function itemsOf(body: string): string[] {
  const starts = [0, ...blocksOf(body).flatMap(({ startsItem, start }) => (startsItem ? [start] : []))];
  return starts
    .map((start, at) => body.slice(start, starts[at + 1]).trim())
    .map((item) => item.replace(/^[*+-]\s+/, ''))
    .filter((item) => item !== '');
}

function fixingVersionsIn(text: string): string[] {
  return text
    .split('\n')
    .filter((line) => /^[\s*+-]*Fixed in /i.test(line))
    .flatMap((line) => line.match(/(?<![\w./#-])\d{1,2}\.\d{1,2}(?:\.\d{1,3})?/g) ?? []);
}
