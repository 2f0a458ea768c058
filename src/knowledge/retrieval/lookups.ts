import { countOf } from '../../platform/text.ts';
import type { Document } from '../../search/corpus.ts';
import { containsWord, parseQuery } from '../../search/query.ts';
import type { CorpusStats, HeldRelease } from '../index/corpus-stats.ts';
import type { KnowledgeIndex } from '../index/indexer.ts';
import { type Article, type Passage, SUMMARY } from '../index/passages.ts';
import {
  isBeta,
  kindOfTrail,
  type NoteKind,
  statesReleaseDate,
  ticketsIn,
  versionOfTrail,
} from '../model/release-notes.ts';
import { compareVersions, isInLine, majorOf } from '../model/versions.ts';
import { trim } from './excerpts.ts';
import type { LookupRequest } from './lookup-request.ts';
import { type Result, toResult } from './results.ts';

export interface Lookup {
  /** Empty when what was asked for is not held. */
  results: Result[];
  /** What was found, or why nothing was. */
  summary: string;
}

type Request<Type> = Extract<LookupRequest, { type: Type }>;

const CERTAIN = 0.99;
/** Of a list of notes in one result, and the least that each note gets of it. */
const CHARACTERS = { list: 4000, note: 160 };
const NO_DOWNGRADE =
  'Studio Pro converts an app only to a later version. To go back, restore the app from before its upgrade.';
const UPGRADE_GUIDE = /\/refguide\d*\/(?:moving|upgrading)-from-(\d{1,2})-to-(\d{1,2})\/$/;

/** Answers from the records of releases and from addresses, where a search could only guess. */
export class Lookups {
  readonly #index: KnowledgeIndex;
  readonly #stats: CorpusStats;

  constructor(index: KnowledgeIndex, stats: CorpusStats) {
    this.#index = index;
    this.#stats = stats;
  }

  /** Undefined when a search is to answer after all. */
  find(request: LookupRequest, ownVersion: string | undefined): Lookup | undefined {
    switch (request.type) {
      case 'tickets':
        return this.#tickets(request, ownVersion);
      case 'downgrade':
        return { results: [], summary: NO_DOWNGRADE };
      case 'latest':
        return this.#latest(request);
      case 'date':
        return this.#date(request);
      case 'notes':
        return this.#notes(request);
      case 'changes':
        return this.#changes(request);
      case 'upgrade':
        return this.#upgradeGuides(request);
    }
  }

  /** Says that a version's notes are not held; undefined if they are. */
  missingRelease(version: string): string | undefined {
    return this.#releasesIn(version).length > 0 ? undefined : this.#notHeld(version);
  }

  #notHeld(version: string): string {
    return `The release notes of Mendix ${version} are not held. ${this.#extent(String(majorOf(version)))}`;
  }

  /** The fix comes before the known issue, and the asker's own major before the others. */
  #tickets({ tickets, isGuess }: Request<'tickets'>, ownVersion: string | undefined): Lookup | undefined {
    const { corpus, articles } = this.#stats;
    const { words } = parseQuery(tickets.join(' '), corpus);
    const isNamedIn = (first: number, count: number): boolean =>
      words.some((word) => containsWord(corpus, word, first, count));
    const results = articles
      .filter(
        ({ meta, first, count }) =>
          meta.origin === 'docs' && meta.category === 'releasenotes' && isNamedIn(first, count),
      )
      .flatMap((article) =>
        this.#passagesOf(article)
          .filter(({ text }) => ticketsIn(text).some((ticket) => tickets.includes(ticket)))
          .map((passage) => certain(article, passage)),
      );
    const isOwnMajor = ({ mendixVersion }: Result): boolean => majorOf(mendixVersion) === majorOf(ownVersion ?? '');
    const precedence = (result: Result): number =>
      2 * Number(!/known issue/i.test(result.title)) + Number(isOwnMajor(result));
    results.sort(
      (a, b) => precedence(b) - precedence(a) || compareVersions(b.release?.version ?? '0', a.release?.version ?? '0'),
    );
    const named = `${tickets.length > 1 ? 'tickets' : 'ticket'} ${tickets.slice(0, 10).join(', ')}`;
    if (results.length === 0 && isGuess) return undefined;
    if (results.length === 0)
      return { results, summary: `No release note that is held names ${named}. ${this.#extent()}` };
    const fixing = new Set(results.flatMap(({ release }) => (release?.kind === 'fix' ? [release.version] : [])));
    const fixes = fixing.size > 0 && tickets.length === 1 ? ` It is fixed in ${[...fixing].join(' and ')}.` : '';
    return { results, summary: `The release notes name ${named} in ${countOf(results.length, 'place')}.${fixes}` };
  }

  #latest({ line, support }: Request<'latest'>): Lookup | undefined {
    const releases = this.#releasesIn(line).filter(({ article }) => !support || article.meta.support === support);
    const [newest] = releases;
    // Older notes and a site's pages do not say which releases have long support.
    if (!newest && support) return undefined;
    if (!newest) return { results: [], summary: line ? this.#notHeld(line) : this.#extent() };
    const newestOfMajors = releases.filter(
      ({ version }, at) => majorOf(version) !== majorOf(releases[at - 1]?.version ?? ''),
    );
    const what = [support, 'release', line && `of Mendix ${line}`].filter(Boolean).join(' ');
    return {
      results: newestOfMajors.map((release) => this.#announcement(release)),
      summary: `The newest ${what} that is held is ${dated(newest)}. There may be later ones since the last harvest.`,
    };
  }

  #date({ version }: Request<'date'>): Lookup {
    const first = this.#releasesIn(version).at(-1);
    if (!first) return { results: [], summary: this.#notHeld(version) };
    return {
      results: [this.#announcement(first)],
      summary: `The first release of Mendix ${version} that is held is ${dated(first)}.`,
    };
  }

  /** One result for each kind and release. A major stands for its first minor, which brought what sets it apart. */
  #notes({ version, kinds }: Request<'notes'>): Lookup {
    const asked = version ?? this.#stats.releases[0]?.version.split('.', 2).join('.');
    if (asked === undefined) return { results: [], summary: this.#extent() };
    const line = asked.includes('.') ? asked : `${asked}.0`;
    const releases = this.#releasesIn(line);
    const [newest] = releases;
    if (!newest) return { results: [], summary: this.#notHeld(line) };
    const passages = this.#passagesOf(newest.article).filter(({ trail }) => !isBeta(trail));
    const groups = kinds.flatMap((kind) =>
      // What a minor brought stands in its first release; what is fixed or still open, in its last.
      (kind === 'fix' || kind === 'known issue' ? releases : releases.toReversed())
        .map((release) =>
          passages.filter((passage) => versionOfTrail(passage.trail) === release.version && isNoteOf(passage, kind)),
        )
        .filter((notes) => notes.length > 0),
    );
    if (groups.length === 0) {
      const summary = `The release notes of Mendix ${line} list no ${kinds[0]}.`;
      return { results: [this.#announcement(newest)], summary };
    }
    const later = line === asked ? '' : ' Name a minor version for the notes of a later one.';
    return {
      results: groups.map((notes) => certain(newest.article, asOnePassage(notes))),
      summary: `These are the release notes of Mendix ${line}, by kind and release.${later}`,
    };
  }

  /** One result for each kind and minor, the oldest first. */
  #changes({ after, upTo, kinds }: Request<'changes'>): Lookup {
    const isInRange = (version: string): boolean =>
      compareVersions(version, after) > 0 && (upTo === undefined || compareVersions(version, upTo) <= 0);
    const releases = this.#stats.releases.filter(({ version }) => isInRange(version));
    const [newest] = releases;
    if (!newest) return { results: [], summary: `No release after Mendix ${after} is held. ${this.#extent()}` };
    const pages = [...new Set(releases.map(({ article }) => article))].reverse().map((article) => ({
      article,
      passages: this.#passagesOf(article).filter(
        ({ trail }) => !isBeta(trail) && isInRange(versionOfTrail(trail) ?? after),
      ),
    }));
    const results = kinds.flatMap((kind) =>
      pages.flatMap(({ article, passages }) => {
        const notes = passages.filter((passage) => isNoteOf(passage, kind));
        return notes.length > 0 ? [certain(article, asOnePassage(notes))] : [];
      }),
    );
    const range = `after Mendix ${after}, up to ${dated(newest)}`;
    if (results.length === 0)
      return {
        results: [this.#announcement(newest)],
        summary: `The notes that are held ${range}, list no ${kinds[0]}.`,
      };
    const summary = `These are the notes that are held ${range}, by kind and minor. \`plan_upgrade\` says what applies to an app.`;
    return { results, summary };
  }

  #upgradeGuides({ from, to }: Request<'upgrade'>): Lookup | undefined {
    const target = majorOf(to);
    const start = from === undefined ? target - 1 : majorOf(from);
    const guides = this.#stats.articles
      .map((article) => ({ article, major: Number(article.key.match(UPGRADE_GUIDE)?.[2]) }))
      .filter(({ major }) => major > Math.min(start, target - 1) && major <= target)
      .sort((a, b) => a.major - b.major);
    if (start === target && to.includes('.')) return undefined;
    if (guides.at(-1)?.major !== target) return undefined;
    const results = guides.map(({ article }) =>
      certain(article, { ...asOnePassage(this.#passagesOf(article)), trail: [], anchor: '' }),
    );
    const steps = guides.length > 1 ? 'These are the guides' : 'This is the guide';
    const lacking = guides.length < target - start ? ' The guide to an earlier major on the way is not held.' : '';
    return {
      results,
      summary: `${steps} for moving to Mendix ${target}.${lacking} \`plan_upgrade\` says what applies to an app.`,
    };
  }

  #announcement(release: HeldRelease): Result {
    const own = this.#passagesOf(release.article).filter(
      ({ trail }) => versionOfTrail(trail) === release.version && !isBeta(trail),
    );
    const { trail = [], anchor = '' } = own[0] ?? {};
    const support = release.article.meta.support ? ` It is an ${release.article.meta.support} version.` : '';
    return certain(release.article, { trail, anchor, text: `Mendix Studio Pro ${dated(release)}.${support}` });
  }

  #extent(line?: string): string {
    const newest = this.#releasesIn(line)[0] ?? this.#stats.releases[0];
    return newest ? `The notes go up to ${dated(newest)}.` : "None of Studio Pro's release notes are harvested.";
  }

  #releasesIn(line: string | undefined): HeldRelease[] {
    return this.#stats.releases.filter(({ version }) => line === undefined || isInLine(version, line));
  }

  #passagesOf(article: Document<Article>): Passage[] {
    return Array.from({ length: article.count - 1 }, (_, at) => this.#index.passage(article, SUMMARY + 1 + at));
  }
}

function certain(article: Document<Article>, passage: Passage): Result {
  return { ...toResult(article.meta, passage), matchType: 'keyword', score: CERTAIN };
}

function dated({ version, date }: HeldRelease): string {
  return date ? `${version}, released on ${date}` : version;
}

/** The features of old releases stand under no kind. */
function isNoteOf({ trail, text }: Passage, kind: NoteKind): boolean {
  return (kindOfTrail(trail) ?? 'feature') === kind && !statesReleaseDate(text);
}

/** Passages under the headings that they share, each cut so that as many as possible fit. */
function asOnePassage(passages: Passage[]): Passage {
  const [first = { trail: [], anchor: '', text: '' }] = passages;
  const depth = first.trail.findIndex((heading, at) => passages.some(({ trail }) => trail[at] !== heading));
  const trail = depth < 0 ? first.trail : first.trail.slice(0, depth);
  const isTooLong = passages.reduce((sum, { text }) => sum + text.length, 0) > CHARACTERS.list;
  const share = isTooLong ? Math.max(CHARACTERS.note, CHARACTERS.list / passages.length) : CHARACTERS.list;
  const texts = passages.map((passage, at) => {
    const heading = passage.trail.slice(trail.length).at(-1);
    const isNewHeading = heading !== undefined && heading !== passages[at - 1]?.trail.at(-1);
    return `${isNewHeading ? `**${heading}**\n` : ''}${trim(passage.text, share)}`;
  });
  return { trail, anchor: first.anchor, text: trim(texts.join('\n\n'), 2 * CHARACTERS.list) };
}
