import { UserError } from '../../platform/errors.ts';
import { brief, grouped } from '../../platform/text.ts';
import { Adviser, type Problem } from './advice.ts';
import { checkAmong } from './check.ts';
import type { Environments } from './schema.ts';
import { MAX_DEPTH } from './syntax/token-stream.ts';
import type { Language } from './syntax/tree.ts';

const MAX_LENGTH = 100_000;

/** All that is said of a text that someone wants checked. */
export interface Verdict {
  /** No problem was found. `notes` tell what that leaves open. */
  valid: boolean;
  language: Language;
  /** Absent if it is not known. */
  type?: string;
  problems: Problem[];
  /** The whole text with every problem repaired, if that gives a valid one. */
  corrected?: string;
  /** What could not be checked, and doubts that are no errors. */
  notes: string[];
}

export function refuseIfTooLong(text: string): void {
  if (text.length <= MAX_LENGTH) return;
  const message = `The text has ${grouped(text.length)} characters, and at most ${grouped(MAX_LENGTH)} are checked.`;
  throw new UserError(message, { kind: 'too-large' });
}

export function verdictOn(text: string, language: Language, environments: Environments): Verdict {
  refuseIfTooLong(text);
  const { faults, typeText, notes, environment, isTooDeep } = checkAmong(text, language, environments);
  if (isTooDeep) throw new UserError(`The text nests deeper than ${MAX_DEPTH} levels.`, { kind: 'too-large' });
  const valid = faults.length === 0;
  return {
    valid,
    language,
    type: typeText,
    problems: new Adviser(text, language, environment).problems(faults),
    corrected: valid ? undefined : new Adviser(text, language, environment).corrected(faults),
    notes: [...notes].map((note) => brief(note, 200)),
  };
}
