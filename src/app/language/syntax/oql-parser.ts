import { OqlValueParser } from './oql-value-parser.ts';
import { CLAUSE_WORDS } from './oql-words.ts';
import { type Column, type Node, type Query, type Select, type Source, type Statement, spanOf } from './tree.ts';

const JOIN_WORDS = new Set(['inner', 'left', 'right', 'full', 'cross', 'join']);
const VERBS = new Set(['delete', 'update', 'insert']);

/** OQL queries and statements. A text that is neither is read as one value, as the documentation's examples are. */
export class OqlParser extends OqlValueParser {
  protected root(): Node {
    const { tokens } = this;
    if (tokens.at('with')) {
      const opening = tokens.next();
      tokens.report(opening, 'OQL has no WITH. Put the subquery in FROM, with an alias.');
      while (!tokens.atEnd) tokens.next();
      return this.invalid(opening);
    }
    return VERBS.has(tokens.word()) ? this.#statement() : this.item();
  }

  /** Without its query, a name that is left over would only be reported as unknown. */
  protected override leftover(): Node {
    const { tokens } = this;
    const first = tokens.peek();
    while (!tokens.atEnd) tokens.next();
    return this.invalid(first);
  }

  protected override item(): Node {
    const { tokens } = this;
    if (tokens.at('select') || tokens.at('from')) return this.#query(this.#select());
    const value = this.expression();
    const goesOn = tokens.at('union') || tokens.at('order') || tokens.at('limit');
    return value.kind === 'group' && goesOn ? this.#query(value) : value;
  }

  #query(first: Node): Node {
    const { tokens } = this;
    const query: Query = { kind: 'query', first, unions: [], orderBy: [], ...spanOf(first) };
    while (tokens.take('union')) {
      const all = Boolean(tokens.take('all'));
      query.unions.push({ all, operand: tokens.at('(') ? this.group() : this.#select() });
    }
    if (tokens.take('order')) {
      tokens.expect('by');
      query.orderBy = this.separated(() => ({ value: this.expression(), descending: this.#isDescending() }));
    }
    this.#range(query);
    query.end = tokens.last.end;
    this.#reportTop(query);
    return query;
  }

  #isDescending(): boolean {
    return !this.tokens.take('asc') && Boolean(this.tokens.take('desc'));
  }

  #range(query: Query): void {
    const { tokens } = this;
    const first = tokens.peek();
    if (tokens.take('limit')) query.limit = this.primary();
    if (query.limit && tokens.take(',')) {
      const rewritten = `LIMIT ${tokens.source(this.primary())} OFFSET ${tokens.source(query.limit)}`;
      tokens.report(tokens.since(first), 'OQL skips rows with OFFSET.', rewritten);
    }
    if (tokens.take('offset')) query.offset = this.primary();
    if (!tokens.at('rows') && !tokens.at('fetch') && !tokens.at('limit')) return;
    let count = query.limit ? tokens.source(query.limit) : '';
    const isOffsetOnly = tokens.at('rows') && !/^(fetch|limit)$/.test(tokens.word(1));
    while (/^(limit|fetch|first|next|rows?|only)$/.test(tokens.word()) || tokens.peek().kind === 'number') {
      const { kind, text } = tokens.next();
      if (kind === 'number') count = text;
    }
    const clauses = [count && `LIMIT ${count}`, query.offset && `OFFSET ${tokens.source(query.offset)}`];
    const repairs = count || isOffsetOnly ? [clauses.filter(Boolean).join(' ')] : [];
    tokens.report(tokens.since(first), 'OQL ends with LIMIT, then OFFSET.', ...repairs);
  }

  /** The place of `TOP n`, by the select that has it. Its repair needs the end of the whole query. */
  readonly #tops = new Map<Node, { start: number; rest: number; count: string }>();

  #reportTop(query: Query): void {
    for (const select of [query.first, ...query.unions.map(({ operand }) => operand)]) {
      const top = this.#tops.get(select);
      if (!top) continue;
      const rewritten = `${this.tokens.source({ start: top.rest, end: query.end })} LIMIT ${top.count}`;
      const repairs = query.unions.length === 0 ? [rewritten] : [];
      this.tokens.report({ start: top.start, end: query.end }, 'OQL has no TOP. End the query with LIMIT.', ...repairs);
    }
  }

  /** The SELECT clause may come first, or after all the others. */
  #select(): Select {
    const { tokens } = this;
    const span = spanOf(tokens.peek());
    const select: Select = { kind: 'select', distinct: false, columns: [], sources: [], groupBy: [], ...span };
    const isFromFirst = tokens.at('from');
    if (!isFromFirst) this.#columns(select);
    tokens.expect('from');
    select.sources = this.#sources();
    if (tokens.take('where')) select.where = this.expression();
    if (tokens.take('group')) {
      tokens.expect('by');
      select.groupBy = this.separated(() => this.expression());
    }
    if (tokens.take('having')) select.having = this.expression();
    if (isFromFirst) this.#columns(select);
    select.end = tokens.last.end;
    return select;
  }

  #columns(select: Select): void {
    const { tokens } = this;
    tokens.expect('select');
    select.distinct = Boolean(tokens.take('distinct'));
    if (tokens.at('top') && (tokens.peek(1).kind === 'number' || tokens.word(1) === '(')) {
      const { start } = tokens.next();
      const count = tokens.source(this.primary()).replace(/[()]/g, '');
      this.#tops.set(select, { start, count, rest: tokens.peek().start });
    }
    select.columns = this.separated(() => this.#aliased(this.expression()));
  }

  #aliased(value: Node): Column {
    const { tokens } = this;
    const hasAs = Boolean(tokens.take('as'));
    const { kind, text } = tokens.peek();
    const word = tokens.word();
    const isName = !CLAUSE_WORDS.has(word) || (/^(order|group)$/.test(word) && tokens.word(1) !== 'by');
    if (kind === 'name' && (hasAs || isName)) return { value, alias: this.name() };
    if (hasAs && kind === 'string')
      return { value, alias: { text: text.replaceAll("'", ''), ...spanOf(tokens.next()) } };
    if (hasAs) tokens.unexpected('an alias');
    return { value };
  }

  #sources(): Source[] {
    const { tokens } = this;
    const sources: Source[] = [this.#source()];
    while (tokens.at(',') || JOIN_WORDS.has(tokens.word())) {
      const join = tokens.take(',') ? undefined : this.#join();
      const source = this.#source();
      if (join) source.join = join;
      if (join && tokens.take('on')) source.on = this.expression();
      sources.push(source);
    }
    return sources;
  }

  #join(): string | undefined {
    const { tokens } = this;
    const first = tokens.peek();
    const side = tokens.at('join') ? 'inner' : tokens.next().text.toLowerCase();
    if (side !== 'inner') tokens.take('outer');
    tokens.expect('join');
    if (side !== 'cross') return `${side} join`;
    tokens.report(tokens.since(first), 'OQL has no CROSS JOIN. Put a comma between the entities.', ',');
    return undefined;
  }

  #source(): Source {
    const { tokens } = this;
    if (tokens.at('(')) return this.#aliased(this.group());
    const startsClause = CLAUSE_WORDS.has(tokens.word()) && (!tokens.at('order') || tokens.word(1) === 'by');
    if (tokens.peek().kind === 'name' && !startsClause) return this.#aliased(this.path());
    tokens.unexpected('an entity');
    return { value: this.invalid(tokens.peek()) };
  }

  #statement(): Node {
    const { tokens } = this;
    const verb = { text: tokens.word(), ...spanOf(tokens.next()) };
    if (verb.text !== 'update') tokens.expect(verb.text === 'delete' ? 'from' : 'into');
    const target = verb.text === 'insert' && tokens.peek().kind === 'name' ? { value: this.path() } : this.#source();
    const node: Statement = { kind: 'statement', verb, target, assignments: [], ...spanOf(verb) };
    if (verb.text === 'update') {
      tokens.expect('set');
      node.assignments = this.separated(() => {
        const member = this.primary();
        tokens.expect('=');
        return { member, value: this.expression() };
      });
    }
    if (verb.text === 'insert') {
      node.assignments = this.parenthesized().map((member) => ({ member }));
      if (tokens.take('values')) {
        const first = tokens.peek();
        node.query = { kind: 'invalid', items: this.separated(() => this.group()), ...tokens.since(first) };
      } else node.query = this.item();
    } else if (tokens.take('where')) node.where = this.expression();
    node.end = tokens.last.end;
    return node;
  }
}
