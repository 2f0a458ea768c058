import type { SearchEntry, Target } from '../../../../operations/explorer/views.ts';
import { shortName } from '../ui/format.ts';

export interface Match extends Target {
  /** Around the match, if that is in a text and not in the name. */
  excerpt?: string;
}

const LEAD = 20;
const EXCERPT = 90;

/** The elements that have every word in their kind and name, or in one of their texts. The best come first. */
export function search(index: SearchEntry[], query: string): Match[] {
  const wanted = query.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const hasAll = (text: string): boolean => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
  const ranked = index.flatMap(([kind, name, ...texts]) => {
    const short = shortName(name).toLowerCase();
    const text = texts.find(hasAll);
    const tests = [
      short === wanted || name.toLowerCase() === wanted,
      short.startsWith(wanted),
      hasAll(short),
      hasAll(name),
      text !== undefined,
      words.length > 1 && hasAll(`${kind} ${name}`),
    ];
    const tier = tests.indexOf(true);
    if (tier < 0) return [];
    const excerpt = text && !hasAll(name) ? excerptOf(text, words[0] ?? '') : undefined;
    // Members outnumber all else, so they follow the other matches in a name.
    const isMember = name.split('.').length > 2 && tier > 0 && tier < 4;
    return { match: { kind, name, excerpt }, rank: isMember ? 3 + tier / 4 : tier };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ match }) => match);
}

function excerptOf(text: string, word: string): string {
  const start = Math.max(0, text.toLowerCase().indexOf(word) - LEAD);
  return `${start > 0 ? '…' : ''}${text.slice(start, start + EXCERPT)}${start + EXCERPT < text.length ? '…' : ''}`;
}
