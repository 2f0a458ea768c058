// Secrets that only show once a template has its slots filled, as in `https://{1}:{2}@host`.
import { findSecrets, MASK } from '../../platform/secrets/index.ts';
import { literalsOf } from '../language/masking.ts';

/** A stretch of a filled template. One from a literal knows its slot, and where it starts in that slot's expression. */
interface Piece {
  text: string;
  slot?: number;
  start?: number;
}

/** The detector reads this as a placeholder. */
const UNKNOWN_PIECE: Piece = { text: '{0}' };
/** Each branch of an `if` costs a search of the whole template. */
const MOST_BRANCHES = 20;

/** The expressions of a template's slots, without what the detector finds in their literals once those are filled in. */
export function maskSlots(translations: string[], expressions: string[]): string[] {
  if (!expressions.some((expression) => expression.includes("'"))) return expressions;
  const branches = expressions.map(branchesOf);
  const rounds = Math.min(MOST_BRANCHES, Math.max(...branches.map(({ length }) => length)));
  const hidden = expressions.map(({ length }) => new Uint8Array(length));
  for (const template of new Set(translations)) {
    for (let round = 0; round < rounds; round++) {
      const pieces = template.split(/(\{\{|\{\d{1,4}\})/).flatMap((text, index): Piece[] => {
        if (index % 2 === 0) return [{ text }];
        const ofSlot = branches[Number(text.slice(1, -1)) - 1];
        return text === '{{' ? [{ text: '{' }] : (ofSlot?.[round] ?? ofSlot?.[0] ?? [UNKNOWN_PIECE]);
      });
      markSecrets(pieces, hidden);
    }
  }
  return expressions.map((expression, slot) => withoutMarked(expression, hidden[slot]));
}

/** The texts that an expression can result in, as far as its literals tell. */
function branchesOf(expression: string, slot: number): Piece[][] {
  const branches: Piece[][] = [[]];
  let position = 0;
  const passTo = (next: number): void => {
    const [first = '', ...later] = expression.slice(position, next).split(/\b(?:then|else)\b/);
    const addUnknown = (code: string): void => {
      if (code.includes('+') && /[$@\d]|\(\)/.test(code)) branches.at(-1)?.push(UNKNOWN_PIECE);
    };
    addUnknown(first);
    if (later.length > 0) branches.push([]);
    addUnknown(later.at(-1) ?? '');
  };
  for (const { start, end, isResult } of literalsOf(expression)) {
    if (!isResult || expression[start - 1] !== "'") continue;
    passTo(start);
    branches.at(-1)?.push({ text: expression.slice(start, end), slot, start });
    position = end;
  }
  passTo(expression.length);
  return branches.filter((pieces) => pieces.some((piece) => piece !== UNKNOWN_PIECE));
}

function markSecrets(pieces: Piece[], hidden: Uint8Array[]): void {
  const filled = pieces.map(({ text }) => text).join('');
  const isSecret = new Uint8Array(filled.length);
  for (const { start, end } of findSecrets(filled)) isSecret.fill(1, start, end);
  let position = 0;
  for (const { text, slot = -1, start = 0 } of pieces) {
    const marks = isSecret.subarray(position, position + text.length);
    // A quote ends a value for the detector, but a literal that starts as a secret goes on past it.
    const isWhole = marks[0] === 1 && text.includes("'");
    const ofSlot = hidden[slot];
    for (let at = 0; ofSlot && at < text.length; at++) if (isWhole || marks[at]) ofSlot[start + at] = 1;
    position += text.length;
  }
}

/** Each line gets its own mask, so that line numbers stay true. */
function withoutMarked(expression: string, marks: Uint8Array | undefined): string {
  let [masked, position] = ['', 0];
  for (let start = marks?.indexOf(1) ?? -1; marks && start >= 0; start = marks.indexOf(1, position)) {
    const after = marks.indexOf(0, start);
    const end = after < 0 ? marks.length : after;
    const secret = expression.slice(start, end);
    // A mask over half of a doubled quote would end the literal.
    const splitsQuote = secret.replaceAll("''", '').includes("'");
    masked += expression.slice(position, start) + (splitsQuote ? secret : secret.replace(/\S[^\r\n]*/g, MASK));
    position = end;
  }
  return masked + expression.slice(position);
}
