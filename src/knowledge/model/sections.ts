import { pathOf } from './page.ts';

/** The parts of the documentation that a harvest can pick. The Studio Pro guide is the reference guide's title. */
const SOURCE_PATHS = {
  releaseNotes: /\/releasenotes\//,
  refGuide: /\/refguide\d*\//,
  howTo: /\/howto\d*\//,
  studioProGuide: /\/refguide\d*\//,
  apidocs: /\/apidocs-mxsdk\/apidocs\//,
  mxsdk: /\/apidocs-mxsdk\/mxsdk\//,
};

export type Source = keyof typeof SOURCE_PATHS;
export const SOURCES = Object.keys(SOURCE_PATHS) as [Source, ...Source[]];

/** No sources means all pages. */
export function isInSources(url: string, sources: readonly Source[]): boolean {
  return sources.length === 0 || sources.some((source) => SOURCE_PATHS[source].test(pathOf(url)));
}

/** Sections that only the Mendix documentation has. */
const MENDIX_SECTION = /^\/(refguide\d*|howto\d*|releasenotes|apidocs-mxsdk|appstore|developerportal)\//;

export function isMendixPath(path: string): boolean {
  return MENDIX_SECTION.test(path);
}

/** `refguide`, `releasenotes`, `mxsdk` and so on: the site's section without its version. Plain files are `notes`. */
export function categoryOf(url: string): string {
  if (!url.startsWith('http') || /\.(mdx?|markdown)$/i.test(url)) return 'notes';
  const [, section, below] = pathOf(url).split('/');
  return (section === 'apidocs-mxsdk' && below ? below : section?.replace(/(?<!\d)\d+$/, '')) || 'general';
}

const PRIORITY_TOPICS =
  /maia|mendix-ai-assist|page-variable|\/variables\/|workflow|atlas|design-(token|propert|system)|pluggable|mxsdk\/mxsdk|(platform|model)-sdk/;

/**
 * Lower is sooner: the newest major, then older ones from new to old, and within each the priority topics.
 * A section without a number is always the newest, so this needs nothing but the address or the file's path.
 */
export function indexingOrderOf(location: string): number {
  const older = location.match(/(?:^|\/)(?:refguide|howto|studio|studio-how-to)(\d+)\//)?.[1];
  const isReleaseNote = /(?:^|\/)releasenotes\//.test(location);
  const age = older ? 100 - Number(older) : Number(isReleaseNote);
  return 2 * age + (PRIORITY_TOPICS.test(location) ? 0 : 1);
}
