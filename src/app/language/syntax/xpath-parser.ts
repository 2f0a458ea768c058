import { UNKNOWN_OPERATOR } from './operators.ts';
import { Parser } from './parser.ts';
import type { Node, Path, Span, Step } from './tree.ts';

const mayBeOr = (node: Node): boolean =>
  node.kind === 'operation' && node.rest.some(({ operator }) => ['or', UNKNOWN_OPERATOR].includes(operator.text));

/** XPath: the constraints that Studio Pro holds, and the whole queries of Java code. */
export class XPathParser extends Parser {
  protected root(): Node {
    const { tokens } = this;
    const first = tokens.peek();
    if (tokens.at('//') || (tokens.word(1) === '(' && tokens.word(2) === '//')) return this.expression();
    if (tokens.at('[')) return { kind: 'constraints', items: this.#joinedConstraints(), ...tokens.since(first) };
    if (tokens.at('where')) tokens.next();
    const condition = this.expression();
    const span = tokens.since(first);
    const source = tokens.source(condition);
    const [step] = condition.kind === 'path' ? condition.steps : [];
    if (step?.predicates.length) {
      tokens.report(span, 'A whole query starts with two slashes.', `//${source}`, `[${source}]`);
      return this.invalid(first);
    }
    tokens.report(span, 'A constraint stands between square brackets.', `[${source}]`);
    return { kind: 'constraints', items: [condition], ...span };
  }

  /** `[a] or [b]` is read too, and reported. */
  #joinedConstraints(): Node[] {
    const { tokens } = this;
    const first = tokens.peek();
    const runs = [{ word: '', items: this.#constraints() }];
    while ((tokens.at('and') || tokens.at('or')) && tokens.word(1) === '[') {
      runs.push({ word: tokens.next().text.toLowerCase(), items: this.#constraints() });
    }
    if (runs.length > 1) {
      const message = `Put ${runs[1]?.word} inside one pair of brackets.`;
      tokens.report(tokens.since(first), message, ...this.#merged(runs));
    }
    return runs.flatMap(({ items }) => items);
  }

  /** Brackets group as parentheses do. In `[a][b] or [c]` it is not plain how far the `or` reaches. */
  #merged(runs: { word: string; items: Node[] }[]): string[] {
    const hasOr = runs.some(({ word }) => word === 'or');
    if (hasOr && runs.some(({ items }) => items.length > 1)) return [];
    const hasAnd = runs.some(({ word }) => word === 'and');
    const written = (item: Node): string =>
      hasAnd && mayBeOr(item) ? `(${this.tokens.source(item)})` : this.tokens.source(item);
    const parts = runs.map(({ word, items }) => `${word} ${items.map(written).join(' and ')}`);
    return [`[${parts.join(' ').trim()}]`];
  }

  #constraints(): Node[] {
    const { tokens } = this;
    const items: Node[] = [];
    while (tokens.take('[')) {
      const conditions = [this.expression()];
      const commas: Span[] = [];
      while (tokens.at(',')) {
        commas.push(tokens.next());
        conditions.push(this.expression());
      }
      const joiner = conditions.some(mayBeOr) ? '][' : ' and ';
      for (const { start, end } of commas) {
        const span = { start, end: tokens.text[end] === ' ' ? end + 1 : end };
        tokens.report(span, 'Conditions are joined with and.', joiner);
      }
      for (const condition of conditions) items.push(condition);
      if (tokens.at('[')) tokens.unexpected(']', '][');
      else tokens.expect(']');
    }
    return items;
  }

  protected override primary(): Node {
    const { tokens } = this;
    const { kind, text } = tokens.peek();
    if (tokens.at('//')) return this.#path();
    if (kind !== 'constant' || text.includes('.')) return super.primary();
    tokens.report(tokens.peek(), 'In Mendix an attribute has no @ before its name.', text.slice(1));
    return this.invalid(tokens.next());
  }

  protected named(): Node {
    const { tokens } = this;
    const word = tokens.word();
    if (word && tokens.word(1) === '(') return this.call();
    if (word === 'empty' || word === 'null') return this.literal('empty', '');
    if (word === 'true' || word === 'false') return this.literal('boolean', word);
    return this.#path();
  }

  #path(): Path {
    const { tokens } = this;
    const { kind, start, end } = tokens.peek();
    const path: Path = { kind: 'path', steps: [], start, end };
    if (kind === 'variable') path.variable = { text: tokens.next().text.slice(1), start, end };
    else {
      if (tokens.take('//')) path.absolute = true;
      if (tokens.peek().kind === 'name') path.steps.push(this.#step());
      else tokens.unexpected('an entity');
    }
    while (tokens.peek(1).kind === 'name' && (tokens.at('/') || tokens.at('.'))) {
      const separator = tokens.next();
      if (separator.text === '.') tokens.report(separator, 'A member follows a slash.', '/');
      path.steps.push(this.#step(!path.variable));
    }
    path.end = tokens.last.end;
    return path;
  }

  #step(takesConstraints: boolean = true): Step {
    const { tokens } = this;
    const { text, start, end } = tokens.next();
    // A bracket that stands apart from an attribute opens the next constraint: the last one was not closed.
    const isConstrained = takesConstraints && tokens.at('[') && (text.includes('.') || tokens.peek().start === end);
    return { text, start, end, predicates: isConstrained ? tokens.nested(() => this.#constraints()) : [] };
  }
}
