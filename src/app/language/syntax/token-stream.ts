import { brief } from '../../../platform/text.ts';
import { meantNames } from '../spelling.ts';
import { type Token, tokenize } from './lexer.ts';
import type { Fault, Language, Span } from './tree.ts';

export const MAX_DEPTH = 256;

export class NestingError extends Error {}

/** A parser's place in the tokens of one text, and the faults that it has found. */
export class TokenStream {
  readonly text: string;
  readonly language: Language;
  readonly faults: Fault[] = [];
  readonly comments: Token[] = [];
  readonly #tokens: Token[] = [];
  readonly #end: Token;
  #index = 0;
  #depth = 0;
  /** A syntax error this soon after another is its echo. */
  #quietUntil = -1;

  constructor(text: string, language: Language) {
    this.text = text;
    this.language = language;
    for (const token of tokenize(text, language)) (token.kind === 'comment' ? this.comments : this.#tokens).push(token);
    const end = this.#tokens.at(-1)?.end ?? 0;
    this.#end = { kind: 'end', text: '', start: end, end };
  }

  peek(ahead: number = 0): Token {
    return this.#tokens[this.#index + ahead] ?? this.#end;
  }

  get last(): Token {
    return this.peek(-1);
  }

  get atEnd(): boolean {
    return this.#index >= this.#tokens.length;
  }

  next(): Token {
    const token = this.peek();
    if (!this.atEnd) this.#index++;
    return token;
  }

  /** A coming keyword or symbol in lower case, or else ''. */
  word(ahead: number = 0): string {
    const { kind, text } = this.peek(ahead);
    if (kind === 'symbol') return text;
    return kind === 'name' ? text.toLowerCase() : '';
  }

  at(word: string): boolean {
    return this.word() === word;
  }

  /** Takes a keyword or symbol if it comes next. */
  take(word: string): Token | undefined {
    if (!this.at(word)) return undefined;
    const token = this.next();
    if (token.text !== word && this.language !== 'oql') this.report(token, `Write ${word} in lower case.`, word);
    return token;
  }

  expect(word: string): void {
    if (this.take(word)) return;
    const written = this.language === 'oql' ? word.toUpperCase() : word;
    const { kind, text } = this.peek();
    const space = /^\w/.test(word) ? ' ' : '';
    if (this.atEnd) this.unexpected(written, `${this.last.text}${space}${written}`);
    else {
      // A value in the word's place must not be lost.
      const standsIn = kind === 'symbol' || (kind === 'name' && meantNames(text, [word]).length > 0);
      this.unexpected(written, `${written} ${text}`, ...(standsIn ? [written] : []));
    }
  }

  /** Reports that the next token is not what the grammar needs. At the end of the text, the last token takes the blame. */
  unexpected(needed: string, ...repairs: string[]): void {
    if (this.#index > this.#quietUntil) {
      if (this.atEnd) this.report(this.last, `The text ends where ${needed} should follow.`, ...repairs);
      else this.report(this.peek(), `Expected ${needed}, not ${brief(this.peek().text, 40)}.`, ...repairs);
    }
    this.silence();
  }

  /** Keeps the syntax errors of the next few tokens unreported. */
  silence(): void {
    this.#quietUntil = this.#index + 2;
  }

  report({ start, end }: Span, message: string, ...repairs: string[]): void {
    this.faults.push({ start, end, message, repairs: (): string[] => repairs });
  }

  /** From the start of something to the end of the last token taken. */
  since({ start }: Span): Span {
    return { start, end: Math.max(start, this.last.end) };
  }

  source({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  nested<Result>(parse: () => Result): Result {
    if (++this.#depth > MAX_DEPTH) throw new NestingError();
    const result = parse();
    this.#depth--;
    return result;
  }
}
