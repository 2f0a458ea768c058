import { quoted } from './lexer.ts';
import { oqlName } from './oql-words.ts';
import type { Column, Conditional, Language, Node, Path, Query, Select, Source, Statement } from './tree.ts';

/** A tree as one line in its standard spelling. Parsing that line gives the same tree. */
export function print(tree: Node, language: Language): string {
  return new Printer(language).print(tree);
}

const words = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

class Printer {
  readonly #isOql: boolean;

  constructor(language: Language) {
    this.#isOql = language === 'oql';
  }

  print(node: Node): string {
    switch (node.kind) {
      case 'string':
        return quoted(node.value);
      case 'number':
        return node.value;
      case 'boolean':
        return this.#keyword(node.value);
      case 'empty':
        return this.#isOql ? 'NULL' : 'empty';
      case 'token':
        return `[%${node.value}%]`;
      case 'constant':
        return `@${node.value}`;
      case 'path':
        return this.#path(node);
      case 'call':
        return `${node.name.text}(${words(node.distinct && 'DISTINCT', this.#list(node.arguments))})`;
      case 'unary': {
        const operand = this.print(node.operand);
        // Two minus signs in a row would open a comment in OQL.
        const isTight = node.operator.text === '-' && !operand.startsWith('-');
        return `${this.#keyword(node.operator.text)}${isTight ? '' : ' '}${operand}`;
      }
      case 'operation': {
        const rest = node.rest.map(({ operator, operand }) => `${this.#keyword(operator.text)} ${this.print(operand)}`);
        return `${this.print(node.first)} ${rest.join(' ')}`;
      }
      case 'conditional':
        return this.#conditional(node);
      case 'cast': {
        const precision = node.precision.length > 0 ? `(${this.#list(node.precision)})` : '';
        return `CAST(${this.print(node.value)} AS ${node.type.text}${precision})`;
      }
      case 'group':
        return `(${this.#list(node.items)})`;
      case 'constraints':
        return this.#constraints(node.items);
      case 'invalid':
        return '…';
      case 'select':
        return this.#select(node);
      case 'query':
        return this.#query(node);
      case 'statement':
        return this.#statement(node);
    }
  }

  #keyword(word: string): string {
    return this.#isOql ? word.toUpperCase() : word;
  }

  #list(nodes: Node[]): string {
    return nodes.map((node) => this.print(node)).join(', ');
  }

  #clause(keyword: string, node: Node | undefined): string {
    return node ? `${keyword} ${this.print(node)}` : '';
  }

  #constraints(nodes: Node[]): string {
    return nodes.map((node) => `[${this.print(node)}]`).join('');
  }

  #path({ variable, absolute, steps }: Path): string {
    const names = steps.map(({ text, predicates }) =>
      this.#isOql ? oqlName(text) : text + this.#constraints(predicates),
    );
    return (absolute ? '//' : '') + (variable ? [`$${variable.text}`, ...names] : names).join('/');
  }

  #conditional({ subject, branches, otherwise }: Conditional): string {
    const [when, then] = this.#isOql ? ['WHEN', 'THEN'] : ['if', 'then'];
    const cases = branches.map(({ condition, result }) =>
      words(this.#clause(when, condition), this.#clause(then, result)),
    );
    if (!this.#isOql) return words(cases.join(' else '), this.#clause('else', otherwise));
    return words('CASE', subject && this.print(subject), cases.join(' '), this.#clause('ELSE', otherwise), 'END');
  }

  #column({ value, alias }: Column): string {
    return words(this.print(value), alias && `AS ${oqlName(alias.text)}`);
  }

  #source(source: Source, isFirst: boolean): string {
    const joined = source.join ? ` ${source.join.toUpperCase()} ` : ', ';
    return (isFirst ? '' : joined) + words(this.#column(source), this.#clause('ON', source.on));
  }

  #select({ distinct, columns, sources, where, groupBy, having }: Select): string {
    return words(
      distinct ? 'SELECT DISTINCT' : 'SELECT',
      columns.map((column) => this.#column(column)).join(', '),
      `FROM ${sources.map((source, index) => this.#source(source, index === 0)).join('')}`,
      this.#clause('WHERE', where),
      groupBy.length > 0 && `GROUP BY ${this.#list(groupBy)}`,
      this.#clause('HAVING', having),
    );
  }

  #query({ first, unions, orderBy, limit, offset }: Query): string {
    const keys = orderBy.map(({ value, descending }) => words(this.print(value), descending && 'DESC'));
    return words(
      this.print(first),
      unions.map(({ all, operand }) => this.#clause(all ? 'UNION ALL' : 'UNION', operand)).join(' '),
      keys.length > 0 && `ORDER BY ${keys.join(', ')}`,
      this.#clause('LIMIT', limit),
      this.#clause('OFFSET', offset),
    );
  }

  #statement({ verb, target, assignments, where, query }: Statement): string {
    const entity = this.#column(target);
    const members = assignments.map(({ member, value }) => words(this.print(member), this.#clause('=', value)));
    if (verb.text === 'insert')
      return words(`INSERT INTO ${entity} (${members.join(', ')})`, query && this.print(query));
    const head = verb.text === 'update' ? `UPDATE ${entity} SET ${members.join(', ')}` : `DELETE FROM ${entity}`;
    return words(head, this.#clause('WHERE', where));
  }
}
