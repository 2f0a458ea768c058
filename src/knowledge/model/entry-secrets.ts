import { maskText, secretLines } from '../../platform/secrets/index.ts';
import type { EntryText } from './entry.ts';

/** Where an entry holds a secret. */
export interface SecretPlace {
  field: string;
  /** From 1. Each tag counts as a line. */
  lines: number[];
}

type Masked = Partial<EntryText> & { history?: EntryText[] };

const TEXT_FIELDS = ['title', 'content', 'category', 'source', 'source_url', 'mendix_version'] as const;

/** A copy with the secrets masked in every field, and in every earlier version. */
export function maskEntry<Fields extends Masked>(entry: Fields): Fields {
  const masked = { ...entry };
  for (const field of TEXT_FIELDS) {
    const value = entry[field];
    if (value) masked[field] = maskText(value);
  }
  if (entry.tags) masked.tags = entry.tags.map((tag) => maskText(tag));
  if (entry.history) masked.history = entry.history.map(maskEntry);
  return masked;
}

/** What `maskEntry` changes. */
export function secretsIn(entry: Masked): SecretPlace[] {
  const places = [
    ...TEXT_FIELDS.map((field) => ({ field, lines: secretLines(entry[field] ?? '') })),
    { field: 'tags', lines: (entry.tags ?? []).flatMap((tag, at) => (maskText(tag) === tag ? [] : [at + 1])) },
    ...(entry.history ?? []).flatMap((version, at) =>
      secretsIn(version).map(({ field, lines }) => ({ field: `history.${at}.${field}`, lines })),
    ),
  ];
  return places.filter(({ lines }) => lines.length > 0);
}
