import { findSecrets } from './find.ts';
import { CONVERSION } from './named-values.ts';
import { atMost, Certainty, certaintyOf } from './names.ts';
import { merged, type Secret } from './secret.ts';
import { isSecretAsAWhole } from './whole-values.ts';

const LONGEST_PATH = 120;
const CONVERTS = new RegExp(`^${CONVERSION}$`);

/** A literal's inside. `isResult` is false in a condition and among a function's arguments. */
export interface StringLiteral {
  start: number;
  end: number;
  isResult: boolean;
}

/** Whether a function of this name only changes the form of a text, as `urlEncode` does. */
export const convertsText = (name: string): boolean => CONVERTS.test(name);

/** The secrets inside the string literals of a Mendix expression whose result goes by `name`. */
export function findInExpression(name: string, expression: string, literals: StringLiteral[]): Secret[] {
  // A word that is joined to something else is more often a prefix than a password.
  // Bounded: every repeat has a limit.
  const isJoined = /'\s{0,40}\+\s{0,40}[^\s']|[^\s']\s{0,40}\+\s{0,40}'/.test(expression);
  const certainty = atMost(certaintyOf(name), isJoined ? Certainty.likely : Certainty.certain);
  const byContext = findSecrets(expression, 'code');
  const secrets: Secret[] = [];
  let next = 0;
  for (const { start, end, isResult } of literals) {
    const value = expression.slice(start, end);
    const limit = isResult ? Certainty.certain : Certainty.possible;
    const comparedWith = nameComparedWith(expression, start, end);
    if (isSecretAsAWhole(comparedWith ?? name, value, comparedWith ? undefined : atMost(certainty, limit)))
      secrets.push({ start, end, kind: 'named value' });
    for (const inner of findSecrets(value))
      secrets.push({ ...inner, start: start + inner.start, end: start + inner.end });
    for (let found = byContext[next]; found && found.start < end; found = byContext[++next]) {
      if (found.start >= start && found.end <= end) secrets.push(found);
    }
  }
  const all = merged(secrets.concat(findInJoined(expression, literals)));
  return all.filter(({ start, end }) => hasWholeQuotes(expression.slice(start, end)));
}

/** The literals that are a secret once they are joined to their neighbours: `'<Password>' + 'x' + '</Password>'`. */
function findInJoined(expression: string, literals: StringLiteral[]): Secret[] {
  if (literals.length < 2) return [];
  const literalAt = new Map<number, StringLiteral>();
  let joined = '';
  let previousEnd = 0;
  for (const literal of literals) {
    // A variable stands for whatever else lies between two literals.
    if (!/^'\s*\+\s*'$/.test(expression.slice(previousEnd, literal.start))) joined += ' $other ';
    literalAt.set(joined.length, literal);
    joined += expression.slice(literal.start, literal.end);
    previousEnd = literal.end;
  }
  return findSecrets(joined).flatMap(({ start, end, kind }) => {
    const literal = literalAt.get(start);
    return literal && literal.end - literal.start === end - start
      ? [{ start: literal.start, end: literal.end, kind }]
      : [];
  });
}

/** The variable or attribute on the other side of `=` or `!=`. */
function nameComparedWith(expression: string, start: number, end: number): string | undefined {
  const left = /\b(\w+) ?!?= ?'$/.exec(expression.slice(Math.max(0, start - LONGEST_PATH), start));
  const right = /^' ?!?= ?\$(?:[\w.]+\/)*(\w+)/.exec(expression.slice(end, end + LONGEST_PATH));
  return (left ?? right)?.[1];
}

/** A mask over half of a doubled quote would end the literal. */
const hasWholeQuotes = (text: string): boolean => !text.replaceAll("''", '').includes("'");
