// Which releases lie between an app and its target, and which facts hold on the way.

import { UserError } from '../../../platform/errors.ts';
import { brief } from '../../../platform/text.ts';
import { compareVersions, numbersOf } from '../../model/versions.ts';
import { urlOf } from '../rule.ts';
import { type Fact, GUIDES } from './rule.ts';

/** The newest release whose notes the rules were written from. */
export const RULES_UP_TO = '11.17';
export const OLDEST_SUPPORTED_MAJOR = 9;

/** The last release of each closed major, with the oldest one of it that the next major opens, where Mendix names one. */
const LAST_RELEASES = [
  { version: '7.23', opensFrom: '7.23', page: GUIDES[8] },
  { version: '8.18', opensFrom: '8.12', page: GUIDES[9] },
  { version: '9.24', opensFrom: undefined, page: GUIDES[10] },
  { version: '10.24', opensFrom: '10.21', page: GUIDES[11] },
];

/** The releases with long-term support, the planned ones too. */
const LTS = [...LAST_RELEASES.map(({ version }) => version), '11.12', '11.18', '11.24'];
/** Those with medium-term support in the major that is still open. */
const MTS = ['11.6'];

/** One conversion in Studio Pro. */
export interface RouteStep {
  /** Without a patch, it means the latest one. */
  version: string;
  /** False for a stop that Mendix only advises. */
  required: boolean;
  why: string;
  url: string;
}

const majorOf = (version: string): number => numbersOf(version)[0] ?? 0;
const minorOf = (version: string): string => numbersOf(version).slice(0, 2).join('.');

/** `10.24` stands for its latest patch, and so is above `10.24.8`. */
export function reaches(version: string, release: string): boolean {
  const numbers = numbersOf(version);
  return compareVersions([...numbers, Number.MAX_SAFE_INTEGER].slice(0, 3).join('.'), release) >= 0;
}

/** Whether a version has what a fact tells of. A fact that came to 10.24.4 and 11.2 is not in 11.0. */
export function holdsIn(version: string, { since, until }: Pick<Fact, 'since' | 'until'>): boolean {
  const release = releaseFor(version, since);
  const hasBegun = since.length === 0 || (release !== undefined && reaches(version, release));
  return hasBegun && !(until && holdsIn(version, { since: until }));
}

/** Of the releases that brought a fact, the one in the line of a version, or else the last before it. */
export function releaseFor(version: string, since: string[]): string | undefined {
  return since.findLast((release) => majorOf(release) <= majorOf(version));
}

/** The version that a user means. `released` are the releases that are known from elsewhere. */
export function targetOf(given: string | undefined, from: string, released: string[]): string {
  const known = [...LAST_RELEASES.map(({ version }) => version), RULES_UP_TO, from, ...released]
    .map(minorOf)
    .sort(compareVersions);
  const newest = known.at(-1) ?? RULES_UP_TO;
  const text = given?.trim() || newest;
  const written = text.match(/^(?:(?:mendix|studio pro|mx|v) ?)?(\d{1,2}(?:\.\d{1,6}){0,3})(?:\.x)?$/i)?.[1];
  if (!written) throw new UserError(`"${brief(text)}" is no Mendix version. Give one such as 11, 10.24 or 10.24.8.`);
  const numbers = numbersOf(written).slice(0, 3);
  const last = known.findLast((release) => majorOf(release) === numbers[0]);
  const target = numbers.length === 1 ? (last ?? written) : numbers.join('.');
  const isOlder = majorOf(target) < majorOf(from) || (last !== undefined && !reaches(target, patchOf(from)));
  if (isOlder) {
    throw new UserError(
      `The app is on Mendix ${from}, which is above ${written}. An app cannot go back: give a later version.`,
    );
  }
  if (!last || compareVersions(minorOf(target), last) > 0) {
    const limit = last
      ? `The newest known release of Mendix ${numbers[0]} is ${last}.`
      : `The newest known is ${newest}.`;
    throw new UserError(
      `Mendix ${written} is not a known release. ${limit} If it is out by now, harvest the release notes.`,
    );
  }
  return target;
}

/** Without its build number. */
export const patchOf = (version: string): string => [...numbersOf(version), 0, 0].slice(0, 3).join('.');

/** No major can be skipped. The last stop is the target. */
export function routeOf(from: string, to: string): RouteStep[] {
  const between = LAST_RELEASES.filter(
    ({ version }) => compareVersions(version, minorOf(from)) > 0 && majorOf(version) < majorOf(to),
  );
  const stops = between.map(({ version, opensFrom, page }): RouteStep => {
    const major = majorOf(version);
    const isOnThatMajor = majorOf(from) === major;
    const required = !isOnThatMajor || (opensFrom !== undefined && compareVersions(from, opensFrom) < 0);
    const demand = opensFrom
      ? `Mendix ${major + 1} opens only apps of ${opensFrom} or later`
      : 'No major can be skipped';
    const advice = `Mendix advises the latest patch of ${version} before Mendix ${major + 1}`;
    return { version, required, why: required ? `${demand}.` : `${advice}.`, url: urlOf({ page }) };
  });
  const url = urlOf({ page: `releasenotes/studio-pro/${minorOf(to)}` });
  return [...stops, { version: to, required: true, why: `The target. ${supportOf(to)}`.trim(), url }];
}

function supportOf(version: string): string {
  const [major, minor] = [majorOf(version), minorOf(version)];
  if (major < OLDEST_SUPPORTED_MAJOR) return 'It is out of support.';
  if (LTS.includes(minor)) return 'It has long-term support.';
  if (MTS.includes(minor)) return 'It has medium-term support.';
  const longTerm = LTS.filter((release) => majorOf(release) === major);
  return longTerm.length > 0 ? `It gets no lasting support, unlike ${longTerm.join(', ')}.` : '';
}
