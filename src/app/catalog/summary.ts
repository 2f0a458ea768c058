import type { UnreadPart } from '../model/elements.ts';
import type { SecurityLevel } from '../model/project/security.ts';

export interface Summary {
  name: string;
  securityLevel: SecurityLevel;
  /** What could not be read, and so is in no table. */
  gaps: UnreadPart[];
  sourceFiles: number;
  /** The names of elements that expressions hold as text. */
  quotedNames: string[];
  /** The positions of the elements that no entry point leads to. */
  unreached: number[];
  /** The widgets of the app's packages, whether in use or not. */
  packagedWidgets: { id: string; name: string }[];
  /** The packages and jars that are known by their file's name alone. They hide no reference. */
  unreadLibraries: UnreadPart[];
}
