import { Parser } from './parser.ts';
import type { Node, Path, Step } from './tree.ts';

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
    const items = this.#constraints();
    while ((tokens.at('and') || tokens.at('or')) && tokens.word(1) === '[') {
      const span = { start: tokens.last.start, end: tokens.peek(1).end };
      const word = tokens.next().text.toLowerCase();
      tokens.report(span, `Put ${word} inside one pair of brackets.`, ` ${word} `);
      for (const item of this.#constraints()) items.push(item);
    }
    return items;
  }

  #constraints(): Node[] {
    const { tokens } = this;
    const items: Node[] = [];
    while (tokens.take('[')) {
      items.push(this.expression());
      while (tokens.at(',')) {
        tokens.report(tokens.next(), 'Conditions are joined with and.', ' and');
        items.push(this.expression());
      }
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
