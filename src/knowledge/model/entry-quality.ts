import { DAY_MS } from '../../platform/days.ts';
import { countOf } from '../../platform/text.ts';
import type { Entry } from './entry.ts';

export interface EntryQuality {
  score: number;
  reasons: { factor: string; score: number; reason: string }[];
}

/** What an author can claim counts for little, since anyone can claim it. */
const WEIGHTS = { source: 0.2, recency: 0.15, verification: 0.15, use: 0.25, substance: 0.25 };
const HALF_LIFE_DAYS = 540;
/** After this long without a change, an entry is reported as worth checking again. */
export const STALE_DAYS = 90;

type Rated = Omit<Entry, 'quality_score'>;

export function ageInDays({ updated_at }: Pick<Entry, 'updated_at'>): number {
  return Math.max(0, Math.floor((Date.now() - Date.parse(updated_at)) / DAY_MS));
}

/** From 0 to 1, for the people who look after the entries. It plays no part in ranking. */
export function qualityOfEntry(entry: Rated): EntryQuality {
  const age = ageInDays(entry);
  const factors: Record<keyof typeof WEIGHTS, [number, string]> = {
    source: rateSource(entry),
    recency: [0.5 ** (age / HALF_LIFE_DAYS), `last changed ${countOf(age, 'day')} ago`],
    verification: entry.verified ? [0.6, 'its author says that it was verified'] : [0.3, 'not verified'],
    use: [Math.min(1, Math.log10(1 + entry.usage_count) / 2), `shown in ${countOf(entry.usage_count, 'answer')}`],
    substance: rateSubstance(entry),
  };
  const rounded = (value: number): number => Math.round(100 * value) / 100;
  const names = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];
  return {
    score: rounded(names.reduce((sum, name) => sum + WEIGHTS[name] * factors[name][0], 0)),
    reasons: names.map((factor) => ({ factor, score: rounded(factors[factor][0]), reason: factors[factor][1] })),
  };
}

/** The entry with its score as of today. */
export function rated(entry: Rated): Entry {
  return { ...entry, quality_score: qualityOfEntry(entry).score };
}

function rateSource({ source, source_url }: Rated): [number, string] {
  if (source_url) return [0.8, 'gives a link that a reader can check'];
  return source ? [0.5, 'names a source, but gives no link'] : [0.2, 'names no source'];
}

function rateSubstance({ content, mendix_version }: Rated): [number, string] {
  const words = new Set(content.toLowerCase().match(/[\p{L}\p{N}]+/gu)).size;
  const hasExample = /`|^[ \t]*(\d+\.|[*-]) /m.test(content);
  const score = 0.6 * Math.min(1, words / 50) + (hasExample ? 0.25 : 0) + (mendix_version ? 0.15 : 0);
  const parts = [
    countOf(words, 'distinct word'),
    hasExample ? 'steps or an example' : 'no steps or example',
    mendix_version ? 'a Mendix version' : 'no Mendix version',
  ];
  return [score, parts.join(', ')];
}
