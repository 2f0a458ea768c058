import { pack, unpack } from './packing.ts';
import { type Postings, PostingsBuilder } from './postings.ts';
import { hashTerm, termsOf } from './words.ts';

/** A page or a file: passages that are added, replaced and removed together. */
export interface DocumentRecord<Meta> {
  key: string;
  fingerprint: string;
  meta: Meta;
  /** The row of its first passage in the `passages` table. */
  firstRow: number;
  count: number;
}

/** One immutable write to the index. A document in a later segment replaces one with the same key. */
export interface Segment<Meta> extends Postings {
  documents: DocumentRecord<Meta>[];
  /** Keys that this write removes from earlier segments. */
  removed: string[];
  /** For each passage, the words in its body. */
  lengths: Uint16Array;
  /** For each passage, the hash of the text that is embedded for it. */
  textHashes: Float64Array;
  /** The plain words as written, a line each, in UTF-8: what a misspelt word is compared with. */
  spellings: Uint8Array;
}

export function encodeSegment<Meta>(segment: Segment<Meta>): Uint8Array {
  const { documents, removed, terms, starts, entries, lengths, textHashes, spellings } = segment;
  return pack([
    Buffer.from(JSON.stringify({ documents, removed })),
    terms,
    starts,
    entries,
    lengths,
    textHashes,
    spellings,
  ]);
}

export function decodeSegment<Meta>(blob: Uint8Array): Segment<Meta> {
  const next = unpack(blob);
  return {
    ...JSON.parse(new TextDecoder().decode(next(Uint8Array))),
    terms: next(Uint32Array),
    starts: next(Uint32Array),
    entries: next(Uint32Array),
    lengths: next(Uint16Array),
    textHashes: next(Float64Array),
    spellings: next(Uint8Array),
  };
}

export function spellingsOf({ spellings }: Segment<unknown>): string[] {
  return spellings.length > 0 ? new TextDecoder().decode(spellings).split('\n') : [];
}

/** One segment that says what `segments` say together, without the documents that have since been replaced. */
export function mergeSegments<Meta>(
  segments: Segment<Meta>[],
  isLive: (record: DocumentRecord<Meta>) => boolean,
  removed: string[],
): Segment<Meta> {
  const postings = new PostingsBuilder();
  const lengths: number[] = [];
  const textHashes: number[] = [];
  for (const segment of segments) {
    const places: number[] = [];
    for (const record of segment.documents) {
      for (let ordinal = 0; ordinal < record.count; ordinal++) {
        const place = places.push(isLive(record) ? lengths.length : -1) - 1;
        if (!isLive(record)) continue;
        lengths.push(segment.lengths[place] ?? 0);
        textHashes.push(segment.textHashes[place] ?? 0);
      }
    }
    segment.terms.forEach((term, index) => {
      for (let at = segment.starts[index] ?? 0; at < (segment.starts[index + 1] ?? 0); at++) {
        const entry = segment.entries[at] ?? 0;
        const place = places[entry >>> 16] ?? -1;
        if (place >= 0) postings.add(term, (place << 16) | (entry & 0xffff));
      }
    });
  }
  const merged = postings.build();
  const terms = new Set(merged.terms);
  const isInUse = (spelling: string): boolean => {
    const { whole } = termsOf(spelling);
    return whole === undefined || terms.has(hashTerm(whole) >>> 0);
  };
  return {
    ...merged,
    documents: segments.flatMap(({ documents }) => documents.filter(isLive)),
    removed,
    lengths: Uint16Array.from(lengths),
    textHashes: Float64Array.from(textHashes),
    spellings: Buffer.from([...new Set(segments.flatMap(spellingsOf))].filter(isInUse).join('\n')),
  };
}
