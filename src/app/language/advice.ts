// Turns a checker's guesses at a repair into suggestions that are known to work, by checking the text again with each.
import { check } from './check.ts';
import type { Environment } from './schema.ts';
import { onlyOne } from './spelling.ts';
import { replaced } from './syntax/rewrite.ts';
import type { Fault, Language, Span } from './syntax/tree.ts';

export interface Problem extends Span {
  message: string;
  /** To stand in place of the span. It removes this problem and causes no other. */
  suggestion?: string;
}

/** A repair may bring the next fault to light, as `$a.upper()` does with `upper($a)`. */
const MOST_ROUNDS = 4;
const MOST_CANDIDATES = 8;
/** Suggestions stop when this many characters, or this many texts, have been checked for them. */
const MOST_CHARACTERS = 400_000;
const MOST_CHECKS = 600;

interface Edit extends Span {
  text: string;
}

/** Advises on the faults of one text. */
export class Adviser {
  readonly #text: string;
  readonly #language: Language;
  readonly #environment: Environment;
  #checksLeft: number;

  constructor(text: string, language: Language, environment: Environment) {
    this.#text = text;
    this.#language = language;
    this.#environment = environment;
    this.#checksLeft = Math.min(MOST_CHECKS, MOST_CHARACTERS / text.length);
  }

  /** The first `most` faults get a suggestion, where one works. */
  problems(faults: Fault[], most: number = faults.length): Problem[] {
    return faults.map((fault, index) => {
      const { message, start, end } = fault;
      const edit = index < most && this.#repair(this.#text, fault, faults, MOST_ROUNDS);
      return edit ? { message, start: edit.start, end: edit.end, suggestion: edit.text } : { message, start, end };
    });
  }

  /** The whole text with all its faults repaired, if that can be done. */
  corrected(faults: Fault[]): string | undefined {
    let text = this.#text;
    let left: Fault[] | undefined = faults;
    while (left?.[0]) {
      const edit = this.#firstRepair(text, left);
      if (!edit) return undefined;
      text = replaced(text, edit, edit.text);
      left = this.#faultsOf(text);
    }
    return left && text;
  }

  #firstRepair(text: string, faults: Fault[]): Edit | undefined {
    for (const fault of faults) {
      const edit = this.#repair(text, fault, faults, MOST_ROUNDS);
      if (edit) return edit;
    }
    return undefined;
  }

  /** An edit of `text` that removes the fault and leaves none but the others that it had. */
  #repair(text: string, fault: Fault, faults: Fault[], rounds: number): Edit | undefined {
    if (rounds === 0 || this.#checksLeft-- <= 0) return undefined;
    const others = faults.filter((other) => other !== fault);
    const attempts = [...new Set(fault.repairs?.())].slice(0, MOST_CANDIDATES).flatMap((candidate) => {
      const edit = { start: fault.start, end: fault.end, text: candidate };
      const after = replaced(text, edit, candidate);
      const left = after === text ? undefined : this.#faultsOf(after);
      return left ? [{ edit, after, left, fresh: freshIn(left, others, edit) }] : [];
    });
    if (fault.hasRivals) return onlyOne(attempts.filter(({ fresh }) => fresh.length === 0))[0]?.edit;
    for (const { edit, after, left, fresh } of attempts) {
      const [next] = fresh;
      if (!next) return edit;
      // A repair that is merely misspelt in turn is worth another round; one of the wrong type gives way to the next.
      if (attempts.some((attempt) => attempt.fresh.length === 0)) continue;
      const kept = left.filter((each) => each === next || !fresh.includes(each));
      const second = this.#repair(after, next, kept, rounds - 1);
      if (second) return joined(after, edit, second);
    }
    return undefined;
  }

  #faultsOf(text: string): Fault[] | undefined {
    if (this.#checksLeft-- <= 0) return undefined;
    const { faults, isTooDeep } = check(text, this.#language, this.#environment);
    return isTooDeep ? undefined : faults;
  }
}

/** The faults after an edit that were not there before it. One inside the new text is fresh in any case. */
function freshIn(after: Fault[], before: Fault[], edit: Edit): Fault[] {
  const known = new Set(before.map(({ message }) => message));
  const isInside = ({ start, end }: Fault): boolean => start >= edit.start && end <= edit.start + edit.text.length;
  return after.filter((fault) => !known.has(fault.message) || isInside(fault));
}

/** One edit of the original text for two in a row; `between` is the text after the first. */
function joined(between: string, first: Edit, second: Edit): Edit {
  const firstEnd = first.start + first.text.length;
  const start = Math.min(first.start, second.start);
  const end = Math.max(firstEnd, second.end);
  const text = between.slice(start, second.start) + second.text + between.slice(second.end, end);
  return { start, end: first.end + end - firstEnd, text };
}
