import { methodAsCall } from './methods.ts';
import { LEVEL, type OperatorSpelling } from './operators.ts';
import { Parser } from './parser.ts';
import { fitted } from './rewrite.ts';
import { type Conditional, type Node, type Path, spanOf } from './tree.ts';

const ELSE_IF = new Set(['elseif', 'elsif', 'elif']);
const FOREIGN_EMPTY = new Set(['null', 'nil', 'undefined', 'none']);
const FOREIGN_SEPARATORS = new Set(['.', '?.', '->', '\\']);
const KEYWORDS = new Set(['then', 'else', 'and', 'or', 'div', 'mod']);

/** Microflow and client expressions. */
export class ExpressionParser extends Parser {
  /** Between the `?` and the `:` of a ternary, a colon does not divide. */
  #inTernary = false;

  protected root(): Node {
    const { tokens } = this;
    if (tokens.at('return') && tokens.peek(1).kind !== 'end') {
      const span = { start: tokens.next().start, end: tokens.peek().start };
      tokens.report(span, 'An expression is only the value, without return.', '');
    }
    return this.expression();
  }

  override expression(lowestLevel: number = LEVEL.or): Node {
    const { tokens } = this;
    const left = super.expression(lowestLevel);
    if (lowestLevel > LEVEL.or || !(tokens.at('?') || tokens.at('??'))) return left;
    const isTernary = tokens.next().text === '?';
    const whenTrue = isTernary ? this.#ternaryBranch() : left;
    const whenFalse = tokens.nested(() => this.expression());
    const condition = isTernary ? tokens.source(left) : `${tokens.source(left)} != empty`;
    const rewritten = `if ${condition} then ${tokens.source(whenTrue)} else ${tokens.source(whenFalse)}`;
    tokens.report(tokens.since(left), 'A choice is written as if … then … else.', rewritten);
    return this.invalid(left, isTernary ? [left, whenTrue, whenFalse] : [left, whenFalse]);
  }

  #ternaryBranch(): Node {
    const outer = this.#inTernary;
    this.#inTernary = true;
    const branch = this.tokens.nested(() => this.expression());
    this.#inTernary = outer;
    this.tokens.expect(':');
    return branch;
  }

  protected override operatorAhead(): OperatorSpelling | undefined {
    return this.#inTernary && this.tokens.at(':') ? undefined : super.operatorAhead();
  }

  protected override primary(): Node {
    const { tokens } = this;
    const value = this.#methodCalls(super.primary());
    if (!tokens.at('^') && !tokens.at('**')) return value;
    tokens.next();
    const power = tokens.nested(() => this.unary());
    const rewritten = `pow(${tokens.source(value)}, ${tokens.source(power)})`;
    tokens.report(tokens.since(value), 'A power is the function pow().', rewritten);
    return this.invalid(value, [value, power]);
  }

  protected named(): Node {
    const { tokens } = this;
    const token = tokens.peek();
    const word = tokens.word();
    if (word === 'if') return tokens.nested(() => this.#conditional());
    if (word === 'case' && tokens.word(1) === 'when') return tokens.nested(() => this.#sqlCase());
    if (word === 'true' || word === 'false' || word === 'empty' || FOREIGN_EMPTY.has(word)) {
      if (word === 'empty' && tokens.word(1) === '(') return this.call();
      const value = FOREIGN_EMPTY.has(word) ? 'empty' : word;
      tokens.next();
      if (tokens.at('(') && tokens.word(1) === ')') for (const mark of '()') tokens.take(mark);
      const span = tokens.since(token);
      if (tokens.source(span) !== value) tokens.report(span, `In an expression this is written ${value}.`, value);
      return value === 'empty' ? { kind: 'empty', value: '', ...span } : { kind: 'boolean', value, ...span };
    }
    return token.kind === 'name' && tokens.word(1) === '(' ? this.call() : this.#path();
  }

  #path(): Path {
    const { tokens } = this;
    const { kind, text, start, end } = tokens.next();
    const path: Path =
      kind === 'variable'
        ? { kind: 'path', variable: { text: text.slice(1), start, end }, steps: [], start, end }
        : { kind: 'path', steps: [{ text, start, end, predicates: [] }], start, end };
    while (tokens.peek(1).kind === 'name' && tokens.word(2) !== '(' && !KEYWORDS.has(tokens.peek(1).text)) {
      if (FOREIGN_SEPARATORS.has(tokens.word())) tokens.report(tokens.peek(), 'A member follows a slash.', '/');
      else if (!tokens.at('/')) break;
      tokens.next();
      const step = tokens.next();
      path.steps.push({ text: step.text, start: step.start, end: step.end, predicates: [] });
      path.end = step.end;
    }
    return path;
  }

  /** `$a.trim()` and `$a/Name.trim()`. Only the first call of a chain is rewritten; the next check finds the second. */
  #methodCalls(receiver: Node): Node {
    const { tokens } = this;
    const items = [receiver];
    while (this.#atMethod()) {
      tokens.next();
      const members = tokens.next().text.split('.');
      const method = members.pop() ?? '';
      const given = this.parenthesized();
      if (items.length === 1) {
        const subject = [tokens.source(receiver), ...members].join('/');
        const rewritten = methodAsCall(tokens, method, subject, given);
        tokens.report(tokens.since(receiver), 'Values have no methods. Pass the value to a function.', rewritten);
      }
      items.push(this.invalid(receiver, given));
    }
    return items.length > 1 ? this.invalid(receiver, items) : receiver;
  }

  #atMethod(): boolean {
    const { tokens } = this;
    if (tokens.word(2) !== '(' || tokens.peek(1).kind !== 'name') return false;
    return FOREIGN_SEPARATORS.has(tokens.word()) || (tokens.at('/') && tokens.word(1).includes('.'));
  }

  #conditional(): Node {
    const { tokens } = this;
    const opening = tokens.peek();
    const node: Conditional = { kind: 'conditional', branches: [], ...spanOf(opening) };
    tokens.take('if');
    do {
      const condition = this.expression();
      if (condition.kind === 'group' && condition.items.length === 3) return this.#spreadsheetIf(node, condition.items);
      tokens.expect('then');
      node.branches.push({ condition, result: this.expression() });
    } while (this.#takeElseIf());

    if (tokens.take('else')) node.otherwise = this.expression();
    else if (tokens.atEnd || tokens.at(')') || tokens.at(',')) {
      tokens.report(tokens.since(opening), 'Every if needs an else.');
    } else tokens.expect('else');
    node.end = tokens.last.end;
    if (tokens.at('end') || tokens.at('endif')) {
      tokens.next();
      if (tokens.at('if')) tokens.next();
      tokens.report({ start: node.end, end: tokens.last.end }, 'An if ends with the value of its else.', '');
    }
    return node;
  }

  #takeElseIf(): boolean {
    const { tokens } = this;
    if (ELSE_IF.has(tokens.word())) {
      tokens.report(tokens.next(), 'Write else if, as two words.', 'else if');
      return true;
    }
    return tokens.word(1) === 'if' && Boolean(tokens.take('else') && tokens.take('if'));
  }

  #spreadsheetIf(opening: Node, items: Node[]): Node {
    const { tokens } = this;
    const span = tokens.since(opening);
    const [condition, result, otherwise] = items.map((item) => tokens.source(item));
    const rewritten = fitted(tokens.text, span, `if ${condition} then ${result} else ${otherwise}`);
    tokens.report(span, 'A choice is written as if … then … else.', rewritten);
    return this.invalid(opening, items);
  }

  #sqlCase(): Node {
    const { tokens } = this;
    const opening = tokens.next();
    const keywords: Record<string, string> = { when: 'else if', else: 'else' };
    const items: Node[] = [];
    const words: string[] = [];
    while (tokens.at('when') || tokens.at('then') || tokens.at('else')) {
      const keyword = tokens.next().text.toLowerCase();
      const item = this.expression();
      words.push(items.length === 0 ? 'if' : (keywords[keyword] ?? keyword), tokens.source(item));
      items.push(item);
    }
    if (tokens.at('end')) tokens.next();
    const span = tokens.since(opening);
    tokens.report(span, 'A choice is written as if … then … else.', fitted(tokens.text, span, words.join(' ')));
    return this.invalid(opening, items);
  }
}
