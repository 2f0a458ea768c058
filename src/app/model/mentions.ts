// What a search of every stored string finds in an element, whether or not a decoder knows the object that holds it.
import type { Text } from './values.ts';

/** Where in an element something is. */
export interface Site {
  /** The id of the step, edge, widget, member or rule; the element's own if it is in none. */
  partId: string;
  /** That part, for a reader to find it by; empty if there is none to name. */
  place: string;
  /** Whether it is in an activity that is switched off. */
  disabled: boolean;
}

/** What the object that holds a name does with the element that it names, where the object's type tells. */
export type Purpose =
  | 'creates'
  | 'changes'
  | 'retrieves'
  | 'extends'
  | 'sets access to'
  | 'validates'
  | 'connects'
  | 'sorts by'
  | 'overrides'
  | 'imports'
  | 'imports new'
  | 'edits'
  | 'supplies'
  | '';

/** What is known of the strings in one stored field. */
export interface Slot {
  /** `name` is a qualified name, a path or an expression. */
  form: 'name' | 'user role' | 'xpath' | 'oql' | 'json';
  /** Words of the kinds that a name here probably has, which settle a name that two elements share. */
  likelyKinds: string[];
  /** Endings of the kinds that a name here must have, if that is known. */
  requiredKinds: string[];
  /** Whether a qualified name here must exist. Elsewhere `a.b` may be anything. */
  mustResolve: boolean;
  /** Whether it names a parameter of the element that the call around it names already. */
  isParameter: boolean;
  /** Whether it is a path or a type in their older form, a string, and no expression. */
  isPath: boolean;
  /** Whether its value is stored or passed, and so can reach code. That of a log or message is only shown. */
  reachesCode: boolean;
}

/** A string that may name other elements. Its text is not masked: resolve it, and never show or keep it. */
export interface Mention {
  text: string;
  slot: Slot;
  purpose: Purpose;
  site: Site;
  /** The entities that an XPath constrains. */
  subjects: string[];
}

export interface Mentions {
  found: Mention[];
  /** Why the search ended early, if the element is damaged. */
  fault?: string;
}

/** A text for the app's users, masked. */
export interface PlacedText {
  text: Text;
  site: Site;
}
