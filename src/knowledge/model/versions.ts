import { type Page, pathOf } from './page.ts';

/** The Mendix majors that a text holds for, both ends included. */
export interface VersionRange {
  from: number;
  /** Null for "and later". */
  to: number | null;
  /** As shown to the user: `9`, `10.21+`, `8-9` or `all`. */
  label: string;
}

export const ALL_VERSIONS: VersionRange = { from: 0, to: null, label: 'all' };

export function holdsFor({ from, to }: VersionRange, major: number): boolean {
  return major >= from && major <= (to ?? major);
}

/** Compares as many parts as both have, so `10.24` is neither before nor after `10.24.3`. */
export function compareVersions(a: string, b: string): number {
  const others = b.split('.').map(Number);
  const differences = a.split('.').map((part, at) => Number(part) - (others[at] ?? Number(part)));
  return differences.find((difference) => difference !== 0) ?? 0;
}

/** Whether a version is one of a line of releases, as `10.24.3` is of `10.24` and of `10`. */
export function isInLine(version: string, line: string): boolean {
  return `${version}.`.startsWith(`${line}.`);
}

export function majorOf(version: string): number {
  return Number.parseInt(version, 10);
}

const VERSION = String.raw`(?:(?:Mendix|Studio Pro|versions?) \*{0,2}){1,3}(\d{1,2}\.\d{1,2}(?:\.\d{1,3})?)`;
const INTRODUCED = new RegExp(
  String.raw`\b(?:(?:introduced|added) (?:in|with)|(?:available|supported) (?:from|since|as of|starting (?:in|with|from))) ${VERSION}|\b(?:in|from|for|requires) ${VERSION}\*{0,2} (?:and|or) (?:above|later|higher|newer|up)\b`,
  'i',
);

/** The version in which a passage says that its subject came, or else the opening of its page does. */
export function introducedIn(passage: string, opening: string): string | undefined {
  const [, introduced, onward] = passage.match(INTRODUCED) ?? opening.match(INTRODUCED) ?? [];
  const version = introduced ?? onward;
  return version && majorOf(version) >= OLDEST_MAJOR ? version : undefined;
}

/** Reads `9`, `10.21+` or `8-9`. */
export function parseVersionRange(label: string): VersionRange | undefined {
  const [, from, open, to] = label.match(/^(\d+)(?:\.\d+)*(?:(\+)|-(\d+)(?:\.\d+)*)?$/) ?? [];
  return from ? { from: Number(from), to: open ? null : Number(to ?? from), label } : undefined;
}

const GUIDE = /^((?:https?:\/\/[^/]+)?\/(?:refguide|howto|studio|studio-how-to))(\d*)\//;
const NUMBERED_API_PAGE = /^((?:(?!\/apidocs-mxsdk\/).)*\/apidocs-mxsdk\/.*?)-(\d{1,2})(\/.*)$/s;
const RELEASE = /\/releasenotes\/(?:studio-pro\/|sdk\/metamodel-)(\d{1,2})[./]/;
const OLDEST_MAJOR = 6;

type PageHead = Pick<Page, 'url' | 'title' | 'version'>;

/**
 * Tells each page's version. `/refguide/` and `/howto/` change meaning with every major, so theirs is read from the
 * pages: what the source declares, else the title of the guide's front page, else one past the highest numbered guide.
 */
export function versionReader(pages: readonly PageHead[]): (page: PageHead) => VersionRange {
  const titles = new Map(pages.map(({ url, title }) => [url, title]));
  const highestNumbered = pages.reduce((most, { url }) => Math.max(most, Number(url.match(GUIDE)?.[2] ?? 0)), 0);
  const lastNumberedCopy = new Map<string, number>();
  for (const { url } of pages.filter((page) => withoutMajor(page.url) !== page.url)) {
    lastNumberedCopy.set(
      withoutMajor(url),
      Math.max(Number(url.match(NUMBERED_API_PAGE)?.[2]), lastNumberedCopy.get(withoutMajor(url)) ?? 0),
    );
  }
  const guideMajor = (guide: string): number | undefined => {
    const fronts = [guide, guide.replace(/(?<![^/])[^/]+$/, 'refguide')];
    const titled = fronts.map((front) => titles.get(`${front}/`)?.match(/\b\d{1,2}\b/)?.[0]).find(Boolean);
    return titled ? Number(titled) : highestNumbered > 0 ? highestNumbered + 1 : undefined;
  };
  return ({ url, version }): VersionRange => {
    const [, guide, numbered] = url.match(GUIDE) ?? [];
    const inAddress = Number(numbered || url.match(RELEASE)?.[1] || url.match(NUMBERED_API_PAGE)?.[2] || 0);
    const major = inAddress >= OLDEST_MAJOR ? inAddress : (version ?? (guide ? guideMajor(guide) : undefined));
    if (major) return { from: major, to: major, label: String(major) };
    const before = lastNumberedCopy.get(url);
    return before ? { from: before + 1, to: null, label: `${before + 1}+` } : ALL_VERSIONS;
  };
}

/** An API page's address without the major that older copies end in. */
function withoutMajor(url: string): string {
  const [, before, major, after] = url.match(NUMBERED_API_PAGE) ?? [];
  return Number(major) >= OLDEST_MAJOR ? `${before}${after}`.replaceAll(`-${major}/`, '/') : url;
}

/** Tells each page's family: a name that is the same for every major's copy of it. */
export function familyReader(pages: readonly Pick<Page, 'url'>[]): (url: string) => string {
  const inGuide = (url: string): { guide: string; major: string; rest: string; last: string } | undefined => {
    const [whole, guide, major = ''] = pathOf(url).match(GUIDE) ?? [];
    const rest = pathOf(url).slice(whole?.length);
    return guide && url.startsWith('http')
      ? { guide, major, rest, last: `${guide}/${rest.split('/').at(-2) ?? ''}` }
      : undefined;
  };
  const firstWith = new Map<string, string>();
  const ambiguous = new Set<string>();
  for (const { major, rest, last } of pages.flatMap(({ url }) => inGuide(url) ?? [])) {
    if ((firstWith.get(`${major} ${last}`) ?? rest) !== rest) ambiguous.add(last);
    firstWith.set(`${major} ${last}`, rest);
  }
  return (url): string => {
    const place = inGuide(url);
    if (!place) return withoutMajor(url);
    // Pages move between a guide's folders from one major to the next, but keep their last segment.
    return ambiguous.has(place.last) ? `${place.guide}/${place.rest}` : place.last;
  };
}
