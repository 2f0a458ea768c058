import type { Place } from '../finding.ts';
import type { Problem, Rule, Severity } from '../rule.ts';
import type { UpgradeContext } from './context.ts';

/** The gravest first. What `stops` will not open, compile, start or run. */
export const EFFECTS = ['stops', 'changes', 'deprecated'] as const;
export type Effect = (typeof EFFECTS)[number];

export const SEVERITY_OF: Record<Effect, Severity> = { stops: 'error', changes: 'warning', deprecated: 'info' };

/** The moves that a team may make with an upgrade, or leave for later. */
export const OPTIONAL_STEPS = ['React client', 'Atlas 3', 'Atlas 4'] as const;
export type OptionalStep = (typeof OPTIONAL_STEPS)[number];

/** One place in an app that a fact bears on. */
export interface Hit extends Pick<Problem, 'message' | 'location' | 'fix'> {
  place: Place;
  /** Where this case is less grave than the rule's usual one. */
  effect?: Effect;
}

export type Detector = (context: UpgradeContext) => Hit[];

/** Something that changed in Mendix, and how to find it in an app. */
export interface Fact {
  id: string;
  /** The release that brought it, for each major that got it by itself. None if it holds in any version. */
  since: string[];
  effect: Effect;
  /** The release from which a known issue is no longer known to hold, for each major. */
  until?: string[];
  /** The release from which what is deprecated stops the app. */
  removedIn?: string;
  step?: OptionalStep;
  /** Of the move to the React client: whether Studio Pro does the work. */
  work?: 'converter' | 'by hand';
  /** Whether the team must act even where the place is in a Marketplace module, since no update helps. */
  isOwnWork?: boolean;
  why: string;
  fix: string;
  /** By default the release notes of the last `since`. */
  page?: string;
  find: Detector;
}

export interface UpgradeRule extends Rule, Omit<Fact, 'fix' | 'page'> {}

export const GUIDES = {
  8: 'refguide8/moving-from-7-to-8',
  9: 'refguide9/moving-from-8-to-9',
  10: 'refguide10/upgrading-from-9-to-10',
  11: 'refguide/upgrading-from-10-to-11',
};

export function rulesOf(
  category: string,
  facts: Fact[],
  practice: string = 'upgrade-to-a-new-major-version',
): UpgradeRule[] {
  return facts.map((fact) => {
    const release = fact.since.at(-1)?.split('.').slice(0, 2).join('.');
    const page = fact.page ?? `releasenotes/studio-pro/${release}`;
    return { ...fact, category, practice, page, severity: SEVERITY_OF[fact.effect] };
  });
}

export function anyOf(...detectors: Detector[]): Detector {
  return (context: UpgradeContext): Hit[] => detectors.flatMap((find) => find(context));
}

export function onlyIf(holds: (context: UpgradeContext) => unknown, find: Detector): Detector {
  return (context: UpgradeContext): Hit[] => (holds(context) ? find(context) : []);
}

/** What a test says of one thing: a message for each fault, or nothing. */
export type Messages = string | string[] | false | undefined;

export function hitsAt(place: Place, messages: Messages, location?: string): Hit[] {
  return [...new Set([messages || []].flat())].map((message) => ({ place, message, location }));
}
