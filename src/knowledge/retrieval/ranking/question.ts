import type { Corpus } from '../../../search/corpus.ts';
import { type KeywordQuery, parseQuery } from '../../../search/query.ts';
import { replaceWords } from '../../../search/words.ts';
import type { NoteKind } from '../../model/release-notes.ts';
import { withoutAmounts, withoutCourtesies } from './asides.ts';
import { type AskedVersions, askedVersions } from './asked-version.ts';
import { expand, meaningsOf } from './vocabulary.ts';

export interface Question extends AskedVersions {
  /** Without greetings and instructions. */
  text: string;
  keywords: KeywordQuery;
  /** What the model is given: typos corrected and acronyms spelled out. */
  embeddingText: string;
  /** It asks when something came, changed or was fixed. */
  aboutReleases: boolean;
  /** The kinds of release note that would answer it. */
  noteKinds: NoteKind[];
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

export function parseQuestion(written: string, corpus: Corpus<unknown>): Question {
  const text = withoutCourtesies(written);
  const asked = askedVersions(text);
  const aboutReleases = ABOUT_RELEASES.test(text);
  // A version picks the pages. As a word it counts only where a release or a move is the subject.
  const namesRelease = aboutReleases && asked.versions.some((version) => version.includes('.'));
  const keepsVersions = asked.isMove || namesRelease || !/[\p{L}\p{N}]{3}/u.test(asked.withoutVersions);
  const keywords = parseQuery(
    withoutAmounts(keepsVersions ? asked.withVersions : asked.withoutVersions),
    corpus,
    expand,
  );
  // Every page is about Mendix, so the name only draws the model to pages about the platform as a whole.
  const subject = keywords.words.length > 2 ? keywords.respelled.replace(PLATFORM_NAME, '') : keywords.respelled;
  const embeddingText = replaceWords(subject, (word) => {
    const [spelledOut] = KNOWN_TO_MODEL.test(word) ? [] : meaningsOf(word);
    return spelledOut ? `${word} (${spelledOut})` : word;
  });
  return { ...asked, text, keywords, embeddingText, aboutReleases, noteKinds: aboutReleases ? noteKindsFor(text) : [] };
}

function noteKindsFor(text: string): NoteKind[] {
  if (/\bknown issue/i.test(text)) return ['known issue'];
  if (/\b(?:fix|address|solv|resolv|patch)/i.test(text)) return ['fix'];
  if (/\b(?:remov|deprecat|drop)/i.test(text)) return ['breaking change', 'deprecation'];
  return ['feature', 'improvement'];
}
