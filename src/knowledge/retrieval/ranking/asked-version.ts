import { compareVersions, isInLine, majorOf } from '../../model/versions.ts';

/** The Mendix versions that a question names. */
export interface AskedVersions {
  /** Ascending, as exact as they were written: `9`, `9.24` or `9.24.1`. With several, the question is about moving to the last. */
  versions: string[];
  /** The question is about going from one version to another. */
  isMove: boolean;
  /** That move leads to an earlier version. */
  isDowngrade: boolean;
  /** The question without its versions, and with each product's name before a version as `Mendix`. */
  withoutVersions: string;
  withVersions: string;
}

const NUMBER = String.raw`(?<version>\d{1,2}(?:\.\d{1,3}){0,2})(?:\.x){0,2}(?:\.\d{4,})?(?: [lm]ts)?(?![\w-]|\.\d)`;
const PRODUCT = '(?:mendix|mx|studio ?pro|sp|(?:desktop )?modeler)(?: (?:studio pro|runtime|version|v))?';
const PREPOSITION = String.raw`(?<lead>\b(?:in|on|for|with|using) )?`;
const NAMED = new RegExp(String.raw`${PREPOSITION}\b${PRODUCT}[ -]?v?${NUMBER}`, 'gi');
const BARE_LEADS =
  'in|on|for|of|since|old|new|the|is|was|did|using|running|notes|release|issues|changes|deprecations|fixes|features|latest|newest|between|and|after|than|about';
const UNITS = String.raw`%|[kmg]b\b|m?s\b|sec|min|hour|day|week|month|year|million|inch|euro|dollar|px\b`;
/** A number alone counts only after a word that leads to a version: not in "Java 11", "Postgres 9.6" or "a price of 9.99". */
const BARE = new RegExp(
  String.raw`${PREPOSITION}(?<=^|\(|\b(?:${BARE_LEADS}) )(?<word>v|version )?${NUMBER}(?! ?(?:${UNITS}))`,
  'gi',
);
/** After these words a number is as often a value: "my decimal is 7.5". */
const AFTER_WEAK_LEAD = /\b(?:of|is|was|did|between|and|after|than|about) $/i;
const ABOUT_VERSIONS =
  /\b(?:releas|patch|changelog|[lm]ts\b|known issue|(?:issues|bugs) (?:fixed|solved|resolved)|breaking change|new features|come out|came out|what(?:['’]?s| is| was| has)? (?:new|changed|fixed)|deprecations|(?:newer|later) version|latest|newest|bring\b|difference between|tell me about)/i;
const MOVE = new RegExp(
  String.raw`\b(?:to|from|upgrad(?:e|ing)|migrat(?:e|ing)|downgrade|path) v?${NUMBER}(?= ?$|[,.?!]| (?:to|and|or|but|what|how|which|now|the|my|our|we|i|migration|upgrade)\b)`,
  'gi',
);
const SOURCE = new RegExp(String.raw`\b(?:from|(?:up|down)grade) (?:${PRODUCT}[ -]?)?v?${NUMBER}`, 'i');
const TARGET = new RegExp(String.raw`\bto (?:${PRODUCT}[ -]?)?v?${NUMBER}`, 'i');
const MOVE_VERB =
  /\b(?:upgrad|downgrad|migrat)|\b(?:mov(?:e|ing)|updat(?:e|ing)|convert(?:ing)?|switch(?:ing)?) (?:\S{1,20} ){0,3}(?:to|from) (?:mendix|mx|studio)/i;
/** An upgrade that is told as background, up to the end of its clause: `We upgraded from 8 to 9.`, `After upgrading to 9,`. */
const PAST_MOVE =
  /^(?:(?:we|i)(?: have|['’]ve| just| recently){0,2} (?:upgraded|migrated|moved)|(?:after|since) (?:upgrading|migrating|moving))\b[^,?]{0,60}?\d[.,;] /i;
/** A question with one of these may well be about what the upgrade did. */
const TROUBLE =
  /\b(?:upgrad|migrat|broke|break|chang|differ|deprecat|no longer|any ?more|stopped|now\b|missing|gone|fail|error|why\b|next\b|(?:need|have) to|must|should)/i;
const OTHER_PRODUCT =
  /\b(java|jdk|node(js)?|postgres(ql)?|android|ios|react|atlas|windows)( version)? (from|to) \d+( to \d+)?/gi;
const MAJORS = { lowest: 5, highest: 19 };
/** A number that is not called Mendix is taken for it only up to here. */
const HIGHEST_UNNAMED = '13';
const HIGHEST_MINOR = 30;

export function askedVersions(question: string): AskedVersions {
  const [background = ''] = PAST_MOVE.exec(question) ?? [];
  const rest = question.slice(background.length);
  const reached = background && !TROUBLE.test(rest) ? versionsIn(background).versions.at(-1) : undefined;
  return versionsIn(reached ? `${rest} in Mendix ${reached}` : question);
}

function versionsIn(question: string): AskedVersions {
  const named = [...question.matchAll(NAMED)].filter((match) => isMendixVersion(versionIn(match)));
  const bare = [...question.matchAll(BARE)].filter((match) => isBareVersion(match, question));
  const hasMoveVerb = MOVE_VERB.test(question);
  const mayMove = named.length + bare.length > 0 || hasMoveVerb || ABOUT_VERSIONS.test(question);
  const moves = mayMove ? [...question.replace(OTHER_PRODUCT, '').matchAll(MOVE)] : [];
  const moved = moves.filter((match) => mayBeUnnamedVersion(versionIn(match)));
  const all = [...new Set([...named, ...bare, ...moved].map(versionIn))];
  const versions = all
    .filter((version) => !all.some((other) => other !== version && isInLine(other, version)))
    .sort(compareVersions);
  const followsTo = named.some(({ index }) => /\b(?:to|from) $/i.test(question.slice(Math.max(0, index - 6), index)));
  const asMendix = (match: RegExpExecArray): string =>
    named.includes(match) ? `${match.groups?.lead ?? ''}Mendix ${versionIn(match)}` : match[0];
  const areAlternatives = /\d,? or\b/.test(question) && !ABOUT_VERSIONS.test(question);
  const isMove = (versions.length > 1 && !areAlternatives) || (hasMoveVerb && (followsTo || moved.length > 0));
  const [source, target] = [SOURCE, TARGET].map((pattern) => question.match(pattern)?.groups?.version);
  return {
    versions,
    isMove,
    isDowngrade: hasMoveVerb && versions.length === 2 && target === versions[0] && source === versions[1],
    withoutVersions: replaceMatches(question, [...named, ...bare], () => ''),
    withVersions: replaceMatches(question, named, asMendix),
  };
}

function versionIn({ groups }: RegExpExecArray): string {
  return groups?.version ?? '';
}

function isMendixVersion(version: string): boolean {
  return majorOf(version) >= MAJORS.lowest && majorOf(version) <= MAJORS.highest;
}

function mayBeUnnamedVersion(version: string): boolean {
  const minor = Number(version.split('.')[1] ?? 0);
  return isMendixVersion(version) && compareVersions(version, HIGHEST_UNNAMED) <= 0 && minor <= HIGHEST_MINOR;
}

function isBareVersion(match: RegExpExecArray, question: string): boolean {
  const version = versionIn(match);
  if (!mayBeUnnamedVersion(version)) return false;
  if (match.groups?.word) return true;
  const before = question.slice(Math.max(0, match.index - 9), match.index);
  const isAboutVersions = ABOUT_VERSIONS.test(question);
  if (version.includes('.')) return isAboutVersions || !AFTER_WEAK_LEAD.test(before);
  const rest = question.slice(match.index + match[0].length);
  return (
    isAboutVersions &&
    /^(?:[\s?.!]*$| and \d)/.test(rest) &&
    !/\b(?:java|node|android|ios|atlas|react)\b/i.test(question)
  );
}

/** Of two matches that overlap, the first is replaced. */
function replaceMatches(text: string, matches: RegExpExecArray[], replace: (match: RegExpExecArray) => string): string {
  let replaced = '';
  let from = 0;
  for (const match of matches.toSorted((a, b) => a.index - b.index)) {
    if (match.index < from) continue;
    replaced += text.slice(from, match.index) + replace(match);
    from = match.index + match[0].length;
  }
  return (replaced + text.slice(from)).replace(/\(\)/g, '').replace(/ {2,}/g, ' ').trim();
}
