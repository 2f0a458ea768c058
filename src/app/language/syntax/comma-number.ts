// Numbers that are written with a comma, as `0,5` and `1,000,000` are.
import type { TokenStream } from './token-stream.ts';

/** Takes and reports such a number, if one comes next. */
export function takeCommaNumber(tokens: TokenStream): boolean {
  const first = tokens.peek();
  const goesOn = (): boolean =>
    tokens.word(1) === ',' && tokens.peek(2).kind === 'number' && tokens.peek(2).start === tokens.peek().end + 1;
  if (!goesOn()) return false;
  const followsEquals = /^[=!]?=$/.test(tokens.last.text);
  while (goesOn()) {
    tokens.next();
    tokens.next();
  }
  tokens.next();
  const span = tokens.since(first);
  const written = tokens.source(span);
  // `1,000` may be a thousand, and `= 1,2` a list.
  const isFraction = /^0,\d+$/.test(written) || (!followsEquals && /^\d+,(?!\d{3}$)\d+$/.test(written));
  const repairs = isFraction ? [written.replace(',', '.')] : [];
  tokens.report(span, 'A number has a point before its decimals, and no commas.', ...repairs);
  return true;
}
