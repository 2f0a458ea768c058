import { takeCommaNumber } from './comma-number.ts';
import { isClosed, quoted, stringValue, type Token } from './lexer.ts';
import { LANGUAGE_NAMES, LEVEL, OPERATORS, type OperatorSpelling, UNKNOWN_OPERATOR } from './operators.ts';
import { parsePredicate } from './predicates.ts';
import type { TokenStream } from './token-stream.ts';
import { type Literal, type Node, type Operation, operandsOf, type Span, spanOf, type Word } from './tree.ts';

/** A missing value does not swallow these: the construct around it needs them. */
const CLOSERS = new Set([')', ']', ',', 'then', 'else', 'and', 'or']);

/** At the very end, these can simply go. Anywhere else, the text without them may mean something new. */
const STRAYS = new Set([';', ')', ']', '}', ',', '.']);
const MOST_ENDS = 7;

/** The operands after which a parenthesis may close before the end. Around a lone value, only those of a call make sense. */
function earlyEnds(operation: Operation, isCall: boolean): Node[] {
  const leavesOf = (node: Node): Node[] => (node.kind === 'operation' ? operandsOf(node).flatMap(leavesOf) : [node]);
  return leavesOf(operation)
    .slice(isCall ? 0 : 1, -1)
    .slice(0, MOST_ENDS);
}

/**
 * What the three languages share: operators by precedence climbing, literals, calls and parentheses. A parser never
 * stops at a fault. It also reads the habits of other languages, so as to say what Mendix writes instead.
 */
export abstract class Parser {
  readonly tokens: TokenStream;
  /** Whether a comma parts values here. Where it does not, one between digits belongs to a number. */
  #inList = false;

  constructor(tokens: TokenStream) {
    this.tokens = tokens;
  }

  /** The whole text. What follows a complete tree is reported, and read for the names in it. */
  parse(): Node {
    const { tokens } = this;
    const root = this.root();
    const items = [root];
    while (!tokens.atEnd) {
      const { kind, text } = tokens.peek();
      const isStray = STRAYS.has(text) && [1, 2, 3].every((ahead) => this.#isStrayOrEnd(ahead));
      tokens.unexpected('an operator or the end of the text', ...(isStray ? [''] : []));
      if (kind === 'symbol' || kind === 'name') tokens.next();
      if (!tokens.atEnd && tokens.peek().kind !== 'symbol') items.push(this.leftover());
      tokens.silence();
    }
    return items.length > 1 ? this.invalid(root, items) : root;
  }

  #isStrayOrEnd(ahead: number): boolean {
    const { kind, text } = this.tokens.peek(ahead);
    return kind === 'end' || STRAYS.has(text);
  }

  protected abstract root(): Node;

  /** A value that starts with a name or a variable. */
  protected abstract named(): Node;

  protected leftover(): Node {
    return this.expression();
  }

  expression(lowestLevel: number = LEVEL.or): Node {
    const { tokens } = this;
    let left = this.unary();
    let run: { node: Operation; level: number } | undefined;
    let hasPredicate = lowestLevel > LEVEL.comparison;
    while (true) {
      const predicate = hasPredicate ? undefined : parsePredicate(this, left);
      if (predicate) {
        [left, run, hasPredicate] = [predicate, undefined, true];
        continue;
      }
      const spelling = this.operatorAhead();
      if (!spelling || spelling.level < lowestLevel) return left;
      const operator = this.#operator(spelling);
      const operand = this.expression(spelling.level + 1);
      if (run?.level !== spelling.level) {
        run = { node: { kind: 'operation', first: left, rest: [], ...spanOf(left) }, level: spelling.level };
      }
      run.node.rest.push({ operator, operand });
      run.node.end = tokens.last.end;
      left = run.node;
    }
  }

  protected operatorAhead(): OperatorSpelling | undefined {
    return OPERATORS[this.tokens.language].get(this.tokens.word());
  }

  #operator({ meant, isUnsure }: OperatorSpelling): Word {
    const { tokens } = this;
    const text = tokens.word();
    const token = tokens.peek();
    tokens.take(text);
    if (!meant) return { text, ...spanOf(token) };
    const isTight = /\S/.test(tokens.text[token.start - 1] ?? '') || /\S/.test(tokens.text[token.end] ?? '');
    // Only beside a text is it plain that a plus would join, and not add.
    const isBesideText = [tokens.peek(-2), tokens.peek()].some(({ kind }) => kind === 'string');
    const repairs = meant
      .filter((operator) => operator !== '+' || isBesideText)
      .map((operator) => (isTight && /\w/.test(operator) ? ` ${operator} ` : operator));
    const advice = meant.length > 0 ? ` Write ${meant.join(', or else ')} instead.` : '';
    tokens.report(token, `${LANGUAGE_NAMES[tokens.language]} has no operator ${text}.${advice}`, ...repairs);
    return { text: (meant.length === 1 && !isUnsure && meant[0]) || UNKNOWN_OPERATOR, ...spanOf(token) };
  }

  protected unary(): Node {
    const { tokens } = this;
    const word = tokens.word();
    const isBareNot = word === 'not' && (tokens.language === 'oql' || tokens.word(1) !== '(');
    if (word !== '-' && word !== '!' && !isBareNot) return this.primary();
    const operator = { ...spanOf(tokens.next()), text: word === '-' ? '-' : 'not' };
    const operand = tokens.nested(() => (isBareNot ? this.expression(LEVEL.comparison) : this.unary()));
    const span = tokens.since(operator);
    if (word === '!' || (isBareNot && tokens.language !== 'oql')) {
      const inside = operand.kind === 'group' ? tokens.source(operand) : `(${tokens.source(operand)})`;
      tokens.report(span, 'Negation is the function not(), with its parentheses.', `not${inside}`);
    }
    return { kind: 'unary', operator, operand, ...span };
  }

  protected primary(): Node {
    const { tokens } = this;
    const token = tokens.peek();
    switch (token.kind) {
      case 'string':
        return this.#string();
      case 'foreign string':
        return this.#foreignString();
      case 'number':
        if (!this.#inList && tokens.word(-1) !== 'limit' && takeCommaNumber(tokens)) return this.invalid(token);
        return this.literal('number', token.text);
      case 'constant':
        return this.literal('constant', token.text.slice(1));
      case 'token':
        return this.#systemToken();
      case 'name':
      case 'variable':
        return CLOSERS.has(tokens.word()) ? this.missing() : this.named();
      default:
        return tokens.at('(') ? this.group() : this.missing();
    }
  }

  #foreignString(): Node {
    const token = this.tokens.next();
    // Mendix has no escapes such as \n, and where an open text ends is a guess.
    const isPlain = /.["‘’“”`]$/s.test(token.text) && !/\\[nrt"\\]/.test(token.text);
    const repairs = isPlain ? [quoted(token.text.slice(1, -1))] : [];
    this.tokens.report(token, 'Text stands between single, straight quotes.', ...repairs);
    return this.invalid(token);
  }

  #string(): Node {
    const { tokens } = this;
    const token = tokens.peek();
    const after = tokens.peek(1);
    if (after.start === token.end && after.kind === 'name' && !this.#isKeyword(after)) return this.#apostrophe(token);
    if (isClosed(token)) return this.literal('string', stringValue(token));
    const closedEarlier = token.text.replace(/[)\]]{1,9}$/, "'$&");
    tokens.report(token, 'This text has no closing quote.', closedEarlier, `${token.text}'`);
    tokens.next();
    tokens.silence();
    return this.invalid(token);
  }

  #isKeyword({ text }: Token): boolean {
    return this.tokens.language === 'oql' || /^(and|or|then|else|div|mod)$/i.test(text);
  }

  /** `'it's'` and `'it\'s'`: the quote in the middle ends the text, and the one at the end opens another. */
  #apostrophe(opening: Token): Node {
    const { tokens } = this;
    const closing = tokens.text.indexOf("'", opening.end);
    const span = { start: opening.start, end: closing < 0 ? tokens.peek(1).end : closing + 1 };
    const value = tokens.source(span).slice(1, closing < 0 ? undefined : -1);
    tokens.report(span, "A quote inside a text is written twice: ''.", quoted(value.replaceAll("\\'", "'")));
    while (!tokens.atEnd) tokens.next();
    tokens.silence();
    return this.invalid(opening);
  }

  #systemToken(): Node {
    const { tokens } = this;
    const token = tokens.peek();
    const name = token.text.replace(/\W/g, '');
    const whole = `[%${name}%]`;
    if (tokens.language !== 'expression') {
      tokens.report(token, `In ${LANGUAGE_NAMES[tokens.language]} a token stands between quotes.`, quoted(whole));
    } else if (token.text !== whole) tokens.report(token, 'A token ends with %].', whole);
    return this.literal('token', name);
  }

  protected literal(kind: Literal['kind'], value: string): Literal {
    const { start, end } = this.tokens.next();
    return { kind, value, start, end };
  }

  group(): Node {
    const opening = this.tokens.peek();
    const isList = /^(in|if|values|,)$/.test(this.tokens.word(-1));
    return { kind: 'group', items: this.parenthesized(isList), ...this.tokens.since(opening) };
  }

  protected call(): Node {
    const { tokens } = this;
    const { text, start, end } = tokens.next();
    const name = { text, start, end };
    const given = this.parenthesized();
    // Without its closing parenthesis, what belongs to the call is a guess.
    if (tokens.last.text !== ')' || given.at(-1)?.end === tokens.last.end) return this.invalid(name, given);
    return { kind: 'call', name, arguments: given, ...tokens.since(name) };
  }

  /** Values between parentheses, with commas between them. */
  protected parenthesized(isList: boolean = true): Node[] {
    const { tokens } = this;
    tokens.expect('(');
    const items = tokens.at(')') ? [] : tokens.nested(() => this.separated(() => this.item(), isList));
    const last = items.at(-1);
    if ((tokens.atEnd || (CLOSERS.has(tokens.word()) && !tokens.at(')'))) && last?.kind === 'operation') {
      const closedAfter = ({ end }: Span): string =>
        `${tokens.source({ start: last.start, end })})${tokens.source({ start: end, end: last.end })}`;
      const repairs = (): string[] => [last, ...earlyEnds(last, isList)].map(closedAfter);
      tokens.faults.push({ ...spanOf(last), message: 'A closing parenthesis is missing.', repairs, hasRivals: true });
      tokens.silence();
    } else tokens.expect(')');
    return items;
  }

  protected item(): Node {
    return this.expression();
  }

  protected separated<Item>(parseItem: () => Item, isList: boolean = true): Item[] {
    const { tokens } = this;
    const outer = this.#inList;
    this.#inList = isList;
    const items = [parseItem()];
    for (let comma = tokens.take(','); comma; comma = tokens.take(',')) {
      if (tokens.at(')') || tokens.at('from')) tokens.report(comma, 'Nothing follows this comma.', '');
      else items.push(parseItem());
    }
    this.#inList = outer;
    return items;
  }

  protected missing(): Node {
    const { tokens } = this;
    const token = tokens.peek();
    tokens.unexpected('a value');
    if (token.kind === 'symbol' && !CLOSERS.has(token.text)) tokens.next();
    return this.invalid(token);
  }

  invalid(from: Span, items: Node[] = []): Node {
    return { kind: 'invalid', items, ...this.tokens.since(from) };
  }
}
