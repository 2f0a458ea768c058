import type { Token } from './lexer.ts';
import { ALSO_NAMES, CLAUSE_WORDS } from './oql-words.ts';
import { Parser } from './parser.ts';
import { type Call, type Conditional, type Node, type Path, spanOf, type Word } from './tree.ts';

const QUALIFIED = /^"?\p{Lu}[^.]*\./u;

/** The values of OQL. `OqlParser` adds the clauses around them. */
export abstract class OqlValueParser extends Parser {
  protected override primary(): Node {
    const { tokens } = this;
    const first = tokens.peek();
    if (tokens.at('*')) return { kind: 'path', steps: [{ ...this.name(), predicates: [] }], ...spanOf(first) };
    const isBound = tokens.at(':') && tokens.peek(1).kind === 'name';
    if (isBound || (first.kind === 'constant' && !first.text.includes('.'))) {
      if (isBound) tokens.next();
      const name = tokens.next().text.replace('@', '');
      tokens.report(tokens.since(first), 'A parameter starts with a dollar sign.', `$${name}`);
      return this.invalid(first);
    }
    const value = super.primary();
    if (!tokens.take('::')) return value;
    const rewritten = `CAST(${tokens.source(value)} AS ${tokens.next().text})`;
    tokens.report(tokens.since(value), 'OQL converts a value with CAST.', rewritten);
    return this.invalid(value, [value]);
  }

  protected named(): Node {
    const { tokens } = this;
    const word = tokens.word();
    if (word === 'null') return this.literal('empty', '');
    if (word === 'true' || word === 'false') return this.literal('boolean', word);
    if (word === 'case') return tokens.nested(() => this.#case());
    if (word === 'exists') {
      const operator = { ...spanOf(tokens.next()), text: word };
      return { kind: 'unary', operator, operand: this.group(), ...tokens.since(operator) };
    }
    if (word && tokens.word(1) === '(' && (!CLAUSE_WORDS.has(word) || word === 'left' || word === 'right')) {
      return tokens.nested(() => (word === 'cast' ? this.#cast() : this.#call()));
    }
    const isName = ALSO_NAMES.has(word)
      ? tokens.word(1) !== 'by' && !/^(then|else)$/i.test(tokens.last.text)
      : !CLAUSE_WORDS.has(word);
    return isName ? this.path() : this.missing();
  }

  protected path(): Path {
    const { tokens } = this;
    const { kind, start, end } = tokens.peek();
    const path: Path = { kind: 'path', steps: [], start, end };
    if (kind === 'variable') path.variable = { text: tokens.next().text.slice(1), start, end };
    else path.steps.push({ ...this.name(), predicates: [] });
    while (this.#atStep()) {
      tokens.next();
      path.steps.push({ ...this.name(), predicates: [] });
    }
    path.end = tokens.last.end;
    return path;
  }

  /** A slash between spaces is SQL's division, unless a module's name on either side makes it a path. */
  #atStep(): boolean {
    const { tokens } = this;
    if (!tokens.at('/') && !tokens.at('.')) return false;
    const after = tokens.peek(1);
    if (after.kind !== 'name' || tokens.word(2) === '(') return after.text === '*';
    const isSpaced = tokens.last.end < tokens.peek().start && tokens.peek().end < after.start;
    return !isSpaced || [tokens.last, after].some(({ text }: Token) => QUALIFIED.test(text));
  }

  protected name(): Word {
    const { tokens } = this;
    const token = tokens.next();
    const { text, start, end } = token;
    if (text.split('"').length % 2 === 0) tokens.report(token, 'This name has no closing quote.');
    if (CLAUSE_WORDS.has(text.toLowerCase()) && !ALSO_NAMES.has(text.toLowerCase())) {
      tokens.report(token, `${text} is a reserved word. As a name it needs double quotes.`, `"${text}"`);
    }
    return { text: text.replaceAll('"', ''), start, end };
  }

  #call(): Node {
    const { tokens } = this;
    const { text, start, end } = tokens.next();
    const node: Call = { kind: 'call', name: { text, start, end }, arguments: [], start, end };
    tokens.expect('(');
    if (tokens.take('distinct')) node.distinct = true;
    if (!tokens.at(')')) node.arguments = this.separated(() => this.item());
    if (text.toLowerCase() === 'extract' && tokens.take('from')) node.arguments.push(this.expression());
    tokens.expect(')');
    node.end = tokens.last.end;
    if (!tokens.at('over')) return node;
    const over = tokens.next();
    while (!tokens.atEnd && tokens.last.text !== ')') tokens.next();
    tokens.report(tokens.since(over), 'OQL has no window functions. Use GROUP BY, or a subquery.');
    return this.invalid(node);
  }

  #cast(): Node {
    const { tokens } = this;
    const opening = tokens.next();
    tokens.expect('(');
    const value = this.expression();
    tokens.expect('as');
    if (tokens.peek().kind !== 'name') return this.invalid(opening, [value, this.missing()]);
    const name = tokens.next();
    const precision = tokens.at('(') ? this.parenthesized() : [];
    const type = { text: name.text.toUpperCase(), ...tokens.since(name) };
    tokens.expect(')');
    return { kind: 'cast', value, type, precision, ...tokens.since(opening) };
  }

  #case(): Node {
    const { tokens } = this;
    const node: Conditional = { kind: 'conditional', branches: [], ...spanOf(tokens.next()) };
    if (!tokens.at('when')) node.subject = this.expression();
    if (!tokens.at('when')) tokens.unexpected('WHEN');
    while (tokens.take('when')) {
      const condition = this.expression();
      tokens.expect('then');
      node.branches.push({ condition, result: this.expression() });
    }
    if (tokens.take('else')) node.otherwise = this.expression();
    tokens.expect('end');
    node.end = tokens.last.end;
    return node;
  }
}
