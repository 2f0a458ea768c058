import type { Fault, Span } from '../syntax/tree.ts';
import { type Type, UNKNOWN } from '../types.ts';

/** A name in a text that stands for an element of the app. */
export interface Use extends Span {
  kind: 'entity' | 'attribute' | 'association' | 'enumeration value' | 'constant' | 'user role';
  /** Qualified. An inherited attribute goes by the entity that declares it. */
  name: string;
}

/** What a checker learns of one text. */
export class Findings {
  readonly faults: Fault[] = [];
  readonly uses: Use[] = [];
  /** The bare names of members of objects whose entity is not known. */
  readonly looseMembers: string[] = [];
  /** What could not be checked, and doubts that are no errors. */
  readonly notes = new Set<string>();
  isFullyTyped = true;

  /** Returns the type that a faulty part has, so that one fault is reported once. */
  report({ start, end }: Span, message: string, repairs?: () => string[]): Type {
    this.faults.push({ start, end, message, repairs });
    return UNKNOWN;
  }

  cannotKnow(note: string): Type {
    this.notes.add(note);
    this.isFullyTyped = false;
    return UNKNOWN;
  }

  use({ start, end }: Span, kind: Use['kind'], name: string): void {
    this.uses.push({ kind, name, start, end });
  }
}
