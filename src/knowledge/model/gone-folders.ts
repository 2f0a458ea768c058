// Notes whose folder was renamed or removed. They are kept, since a drive may only be unplugged, but they rank behind.
import type { PageHead } from './page.ts';

/** A harvest puts it before the origin of such notes, so that every replica of a team's store ranks them alike. */
const GONE_MARK = 'gone:';

/** `replaced` when a live origin has the same note. */
export type GoneState = 'replaced' | 'orphaned';

type Head = Pick<PageHead, 'url' | 'origin' | 'hash' | 'title'>;

export function markedAsGone(origin: string): string {
  return GONE_MARK + origin;
}

export function isMarkedAsGone(origin: string): boolean {
  return origin.startsWith(GONE_MARK);
}

export function withoutGoneMark(origin: string): string {
  return isMarkedAsGone(origin) ? origin.slice(GONE_MARK.length) : origin;
}

/** Tells whether one of the notes among `live` has a page's text, its title, or its path within the folder. */
export function replacementReader(live: Head[]): (head: Head) => boolean {
  const traitsOf = ({ url, origin, hash, title }: Head): string[] => [
    `text ${hash}`,
    `title ${title}`,
    `path ${url.slice(withoutGoneMark(origin).length)}`,
  ];
  const traits = new Set(live.filter(({ url }) => url.startsWith('file:')).flatMap(traitsOf));
  return (head): boolean => traitsOf(head).some((trait) => traits.has(trait));
}

export function goneStateReader(heads: Head[]): (head: Head) => GoneState | undefined {
  const isReplaced = replacementReader(heads.filter(({ origin }) => !isMarkedAsGone(origin)));
  return (head): GoneState | undefined => {
    if (!isMarkedAsGone(head.origin)) return undefined;
    return isReplaced(head) ? 'replaced' : 'orphaned';
  };
}
