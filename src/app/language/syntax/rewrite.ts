import type { Span } from './tree.ts';

const OPENS = /(^|[(,[]|\b(if|then|else|where|select|when|on))$/i;
const CLOSES = /^($|[),\]]|(then|else|as|from|end)\b)/i;

/** Enough to see past the indentation of a line. */
const NEARBY = 80;

/** A replacement with operators in it, in parentheses unless its place already sets it apart. */
export function fitted(text: string, { start, end }: Span, replacement: string): string {
  const before = text.slice(Math.max(0, start - NEARBY), start).trimEnd();
  const after = text.slice(end, end + NEARBY).trimStart();
  return OPENS.test(before) && CLOSES.test(after) ? replacement : `(${replacement})`;
}

/** Whether a span stands on the right of an equals sign or of LIKE, or in the list after IN. */
export function isComparedAt(text: string, { start }: Span): boolean {
  const before = text.slice(Math.max(0, start - NEARBY), start).trimEnd();
  return /(=|<>|\blike|\bin ?\((?:[^()]{0,80},)?)$/i.test(before);
}

export function replaced(text: string, { start, end }: Span, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
