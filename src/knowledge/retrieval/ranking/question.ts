import type { Corpus } from '../../../search/corpus.ts';
import { type KeywordQuery, parseQuery } from '../../../search/query.ts';
import { replaceWords } from '../../../search/words.ts';
import { askedVersions } from './asked-version.ts';
import { expand, meaningsOf } from './vocabulary.ts';

export interface Question {
  keywords: KeywordQuery;
  /** What the model is given: typos corrected and acronyms spelled out. */
  embeddingText: string;
  majors: number[];
  /** It asks when something came, changed or was fixed. */
  aboutReleases: boolean;
}

// Bounded: a question has at most 4,000 characters.
const ABOUT_RELEASES = new RegExp(
  [
    'since (when|which|what)',
    'when (did|was|were)',
    '(which|what|first) (\\S{1,40} ){0,2}release',
    '(in|from) (which|what) (\\S{1,40} ){0,2}version',
    '(first|which|what) (\\S{1,40} ){0,2}version (that|fix|add|introduc|br|has|got|remov|support)\\w*',
    'release (notes?|that)',
    'change ?log',
    "what(['’]?s| is| was| has)? (new|changed|added|fixed)",
    'known issues?',
    '(fixed|addressed|solved|added|removed) in',
    'introduced|released',
  ]
    .map((pattern) => `\\b(${pattern})\\b`)
    .join('|'),
  'i',
);

const PLATFORM_NAME = /\b(?:(?:[Ii]n|with|for) )?[Mm]endix\b(?! (?:\d|[A-Z][a-z]))/g;
/** The documentation itself writes these short. */
const KNOWN_TO_MODEL = /^(api|sdk|saml|oql)s?$/i;

export function parseQuestion(text: string, corpus: Corpus<unknown>): Question {
  const { majors, rest } = askedVersions(text);
  const keywords = parseQuery(rest, corpus, expand);
  // Every page is about Mendix, so the name only draws the model to pages about the platform as a whole.
  const subject = keywords.words.length > 2 ? keywords.respelled.replace(PLATFORM_NAME, '') : keywords.respelled;
  const embeddingText = replaceWords(subject, (word) => {
    const [spelledOut] = KNOWN_TO_MODEL.test(word) ? [] : meaningsOf(word);
    return spelledOut ? `${word} (${spelledOut})` : word;
  });
  return { keywords, embeddingText, majors, aboutReleases: ABOUT_RELEASES.test(text) };
}
