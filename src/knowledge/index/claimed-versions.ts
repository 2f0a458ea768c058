import { ALL_VERSIONS, type VersionRange } from '../model/versions.ts';

const VERSION = /(?<![\d.])(\d{1,2}(?:\.\d{1,6}){0,3})(?!\d)/;

/** The majors that an entry is for. People write `10.x`, `9, 10`, `Mendix 10.6 and later`, `>=9 <11` or `all`. */
export function claimedVersions(label: string | null): VersionRange {
  const parts = (label ?? '').split(VERSION);
  const bounds = parts.flatMap((part, at) =>
    at % 2 === 1 ? boundOf(parts[at - 1] ?? '', part, parts[at + 1] ?? '') : [],
  );
  if (label === null || bounds.length === 0) return ALL_VERSIONS;
  const from = Math.min(...bounds.map(({ major }) => major));
  const last = bounds.at(-1);
  return {
    from: bounds[0]?.kind === 'upper' ? 0 : from,
    to: last?.kind === 'lower' ? null : Math.max(...bounds.map(({ major }) => major)),
    label,
  };
}

interface Bound {
  major: number;
  kind: 'lower' | 'upper' | 'exact';
}

/** What the words around one version make of it. None for a number that is too low to be a version of Mendix. */
function boundOf(before: string, version: string, after: string): Bound[] {
  const [major = 0, ...rest] = version.split('.').map(Number);
  if (major < 5) return [];
  const isExcluded = /<(?!=)|before|(?:below|(?:earlier|older) than|prior to) /i.test(before) && !rest.some(Boolean);
  if (isExcluded) return [{ major: major - 1, kind: 'upper' }];
  const isUpper =
    /<|before|below |(?:earlier|older) than|prior to|up to|until/i.test(before) ||
    /(?:and|or|&) (?:earlier|older|below|lower|before(?! $))/i.test(after);
  if (isUpper) return [{ major, kind: 'upper' }];
  const isLower =
    />|since|above |(?:later|newer) than/i.test(before) ||
    /\+|(?:later|newer)(?! than)|above(?! $)|higher|\bup\b(?! to)|onward/i.test(after);
  return [{ major, kind: isLower ? 'lower' : 'exact' }];
}
