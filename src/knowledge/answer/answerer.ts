import type { KnowledgeIndex } from '../index/indexer.ts';
import { GOOD, PARTIAL } from '../model/quality.ts';
import { type Hit, leadersOf, MOST_LEADERS } from '../retrieval/hits.ts';
import { lookupRequestOf } from '../retrieval/lookup-request.ts';
import { type Lookup, Lookups } from '../retrieval/lookups.ts';
import type { QueryEmbedding } from '../retrieval/query-embedding.ts';
import { parseQuestion, type Question } from '../retrieval/ranking/question.ts';
import { scoreOf } from '../retrieval/ranking/scoring.ts';
import type { Result } from '../retrieval/results.ts';
import type { Searcher, SearchRequest } from '../retrieval/searcher.ts';
import { type Answer, lookupAnswer, searchAnswer } from './answer.ts';

export interface AnswererParts {
  index: KnowledgeIndex;
  searcher: Searcher;
}

export interface AnswerContext {
  embed(question: Question): Promise<QueryEmbedding>;
  /** On the state of the index. */
  notices: string[];
}

const ENTRIES_TO_WEIGH = 10;
const MOST_ENTRIES = 2;
const MOST_OF_THE_WORDS = 0.6;

/** Takes a question from its text to its answer: a lookup if there is one, else a search, its scores and its label. */
export class Answerer {
  readonly #parts: AnswererParts;

  constructor(parts: AnswererParts) {
    this.#parts = parts;
  }

  async answer(request: SearchRequest, { embed, notices }: AnswerContext): Promise<Answer> {
    const { searcher } = this.#parts;
    const question = parseQuestion(request.text, searcher.stats().corpus);
    const lookup = this.#lookUpReleaseNotes(request, question);
    if (lookup && lookup.results.length > 0)
      return lookupAnswer(request, question, { ...lookup, entries: this.#entriesBeside(request, question) }, notices);

    const { queryVector, notices: vectorNotices } = await embed(question);
    const outcome = searcher.find({ ...request, limit: Math.max(request.limit, MOST_LEADERS) }, question, queryVector);
    const assess = (list: Hit[]): Hit[] => {
      request.observe?.(list);
      return withAnswerFirst(lookup ? list.map((hit) => cappedUnlessItHasNumbers(hit, question)) : list);
    };
    const hits = listsOf(outcome.hits, request).flatMap(assess);
    const laterHits = lookup || outcome.laterHits.length === 0 ? [] : assess(outcome.laterHits);
    const results = toResults(withLaterMajor(hits, laterHits), request);
    return searchAnswer(
      request,
      { ...outcome, results, question },
      {
        vectorSearchUsed: queryVector !== undefined,
        isApproximate: queryVector?.isCalibrated === false,
        notHeld: lookup?.summary,
        notices: [...notices, ...vectorNotices],
      },
    );
  }

  /** What the team has learned on the very ticket or release that was looked up. */
  #entriesBeside(request: SearchRequest, question: Question): Result[] {
    if (request.origin !== undefined || request.category !== undefined) return [];
    const amongEntries = { ...request, origin: 'learned', limit: ENTRIES_TO_WEIGH } as const;
    const { hits } = this.#parts.searcher.find(amongEntries, question, undefined);
    const namesTicket = /\d{5}/.test(question.text);
    const fitting = hits.filter(
      (hit) => hasNumbersOf(question, hit) && (namesTicket || hit.evidence.inPage >= MOST_OF_THE_WORDS),
    );
    return toResults(fitting, { ...amongEntries, limit: Math.min(MOST_ENTRIES, request.limit - 1) });
  }

  #lookUpReleaseNotes(request: SearchRequest, question: Question): Lookup | undefined {
    const { origin = 'docs', category = 'releasenotes', isFromLog, practicesFirst } = request;
    if (isFromLog || practicesFirst || origin !== 'docs' || !/^release ?notes$/i.test(category)) return undefined;
    const { index, searcher } = this.#parts;
    return index.read(() => {
      const lookups = new Lookups(index, searcher.stats());
      const wanted = lookupRequestOf(question, request);
      const version = question.versions.at(-1);
      if (wanted) return lookups.find(wanted, request.version ?? version ?? request.appVersion);
      const isAboutOneRelease = question.aboutReleases && !question.isMove && version?.includes('.');
      const summary = version && isAboutOneRelease && lookups.missingRelease(version);
      return summary ? { results: [], summary } : undefined;
    });
  }
}

/** The practices that were asked for are a list of their own. */
function listsOf(hits: Hit[], { practicesFirst }: SearchRequest): Hit[][] {
  const practices = practicesFirst ? hits.filter(({ result }) => result.origin === 'practice') : [];
  return [practices, hits.slice(practices.length)].filter((list) => list.length > 0);
}

/** A result that answers goes before the notes that only share words with the question. */
function withAnswerFirst(hits: Hit[]): Hit[] {
  const answer = leadersOf(hits).find((hit) => scoreOf(hit) >= GOOD);
  return answer ? [answer, ...hits.filter((hit) => hit !== answer)] : hits;
}

/** Caps the score after a lookup that found nothing. Only a team's note that names the ticket or version may be good. */
function cappedUnlessItHasNumbers(hit: Hit, question: Question): Hit {
  return hit.isNote && hasNumbersOf(question, hit) ? hit : { ...hit, isDoubtful: true };
}

function hasNumbersOf({ text, versions }: Question, { result: { title, content } }: Hit): boolean {
  const numbers = text.match(/\d{3,}/g) ?? versions;
  const held = `${title} ${content}`.match(/\d[\d.]*/g) ?? [];
  const isHeld = (number: string): boolean => held.some((other) => `${other}.`.startsWith(`${number}.`));
  return numbers.every(isHeld);
}

/** A later major's result comes first if it may answer, and better than any for the major that was asked for. */
function withLaterMajor(hits: Hit[], laterHits: Hit[]): Hit[] {
  const toBeat = hits.length === 0 ? 0 : Math.max(PARTIAL, ...hits.map((hit) => scoreOf(hit)));
  return [...laterHits.filter((hit) => scoreOf(hit) > toBeat), ...hits];
}

/** Keeps the order, and lowers each score to at most the one before it in its list. */
function toResults(hits: Hit[], { limit, practicesFirst }: SearchRequest): Result[] {
  const results: Result[] = [];
  for (const hit of hits.slice(0, limit)) {
    const before = results.at(-1);
    const startsList = practicesFirst && before?.origin === 'practice' && hit.result.origin !== 'practice';
    const ceiling = before && !startsList ? before.score : 1;
    results.push({ ...hit.result, score: Math.min(ceiling, Math.round(1000 * scoreOf(hit)) / 1000) });
  }
  return results;
}
