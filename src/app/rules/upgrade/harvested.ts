// Rules age. What a harvest brought is newer, and is matched with the app by the names that it holds.

import { lastPart, lettersOf } from '../../../platform/text.ts';
import { compareVersions } from '../../model/versions.ts';
import type { UpgradeContext } from './context.ts';
import { inModule, inWidgets } from './detectors/model.ts';
import { holdsIn, reaches } from './route.ts';
import { anyOf, type Hit, rulesOf, type UpgradeRule } from './rule.ts';
import { usedNamesIn } from './used-names.ts';

export interface Note {
  version: string;
  /** `breaking change`, `deprecation` or `known issue`. */
  kind: string;
  /** Markdown. */
  text: string;
  url: string;
  /** The releases that fix a known issue. */
  fixedIn: string[];
}

export interface Harvested {
  /** The versions whose release notes are held. */
  releases: string[];
  /** Those of the releases after the app's, oldest first. */
  notes: Note[];
  deprecatedPages: { title: string; url: string; marketplaceId?: string }[];
}

export const NOTHING_HARVESTED: Harvested = { releases: [], notes: [], deprecatedPages: [] };
export const DEPRECATED_CONTENT = 'deprecated-content';

export interface MatchedNote extends Omit<Note, 'fixedIn'> {
  /** What the note names and the app uses. */
  names: string[];
}

/** A known issue that the target has a fix for is left out, and one that each release repeats is listed once. */
export function notesFor(context: UpgradeContext, notes: Note[], to: string): MatchedNote[] {
  const isFixed = ({ fixedIn }: Note): boolean =>
    fixedIn.length > 0 && holdsIn(to, { since: fixedIn.toSorted(compareVersions) });
  const onRoute = notes.filter((note) => reaches(to, note.version) && !isFixed(note));
  return [...new Map(onRoute.map((note) => [note.text, note])).values()].flatMap(({ version, kind, text, url }) => {
    const names = usedNamesIn(text, context);
    return names.length > 0 ? { version, kind, text, url, names } : [];
  });
}

/** A rule for each Marketplace page that says it is deprecated, unless one of `known` has that page. */
export function deprecatedContentRules(pages: Harvested['deprecatedPages'], known: UpgradeRule[]): UpgradeRule[] {
  const facts = pages.flatMap(({ title, url, marketplaceId }) => {
    // Bounded: the path is at most 200 characters.
    const page = url.match(/\/(appstore\/[\w/-]{1,200}?)\/?$/)?.[1];
    if (!page || known.some((rule) => rule.effect === 'deprecated' && rule.page === page)) return [];
    const isMeant = (name: string): boolean => lettersOf(name) === lettersOf(title);
    const inPages = inWidgets(
      ({ custom }) =>
        custom && [custom.name, lastPart(custom.widgetId)].some(isMeant) && `Has the widget ${custom.name}.`,
      { alsoNative: true },
    );
    const inModules = (context: UpgradeContext): Hit[] =>
      context.inventory.modules
        .filter((module) => isMeant(module.name) || module.marketplaceId === marketplaceId)
        .flatMap(({ name }) => inModule(name, () => `The app has the module ${name}.`)(context));
    return {
      id: DEPRECATED_CONTENT,
      since: [],
      effect: 'deprecated' as const,
      why: `${title} is deprecated.`,
      fix: 'Replace it. Its page may name a successor.',
      page,
      find: page.startsWith('appstore/widgets/') ? inPages : anyOf(inPages, inModules),
    };
  });
  return rulesOf('marketplace', facts);
}
