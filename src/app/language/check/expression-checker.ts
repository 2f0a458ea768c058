import { isSameName } from '../../../platform/nearest.ts';
import { lastPart } from '../../../platform/text.ts';
import { findAttribute } from '../schema.ts';
import { meantNames, onlyOne } from '../spelling.ts';
import { quoted } from '../syntax/lexer.ts';
import { fitted, isComparedAt } from '../syntax/rewrite.ts';
import { type Node, type Path, type Step, spanOf, ungrouped, type Word } from '../syntax/tree.ts';
import { DATE_TIME, INTEGER, isNumber, isWhole, type Type, UNKNOWN } from '../types.ts';
import { Checker, type Typed } from './checker.ts';
import { checkDateTime, dateTimeFor } from './dates.ts';
import { equivalentsOf } from './foreign-functions.ts';
import { followSteps } from './members.ts';
import { enumerationValueType, variableType } from './names.ts';
import { nearestQualified } from './path-repairs.ts';

const SIZE = /(^|\.)(length|size|count)$/i;

export class ExpressionChecker extends Checker {
  readonly language = 'expression';

  override typeOf(node: Node): Type {
    if (node.kind === 'call' && /^dateTime(UTC)?$/.test(node.name.text)) checkDateTime(this, node);
    const type = super.typeOf(node);
    const precision = node.kind === 'call' && node.name.text === 'round' ? node.arguments[1] : undefined;
    return precision && this.source(precision) === '0' ? INTEGER : type;
  }

  protected path(path: Path): Type {
    const { variable, steps } = path;
    const [first, ...rest] = steps;
    if (!variable) {
      if (first && rest.length === 0 && first.text.split('.').length === 3) return enumerationValueType(this, first);
      if (first) this.#reportBareName(first, rest.length > 0);
      return UNKNOWN;
    }
    const asConstant = `${variable.text}.${first?.text}`;
    if (this.schema.constants.has(asConstant) && !this.environment.variables.get(variable.text)) {
      return this.findings.report(path, 'A constant starts with @.', () => [`@${asConstant}`]);
    }
    const start = variableType(this, variable, steps.length > 0 && !SIZE.test(first?.text ?? ''));
    const last = steps.at(-1);
    if (last && SIZE.test(last.text) && this.#asksForLength(start, steps)) {
      const subject = this.source(path).replace(/\W\w+$/, '');
      this.findings.report(path, 'A text or a list has no members. Its size is the function length().', () => [
        `length(${subject})`,
      ]);
      return INTEGER;
    }
    return followSteps(this, start, steps);
  }

  #asksForLength(start: Type, steps: Step[]): boolean {
    const [member = '', size, more] = steps.flatMap(({ text }) => text.split('.'));
    if (size === undefined)
      return start.kind === 'String' || (start.kind === 'list' && !findAttribute(this.schema, start.name, member));
    return !more && start.kind === 'object' && findAttribute(this.schema, start.name, member)?.type.kind === 'String';
  }

  #reportBareName(name: Word, hasSteps: boolean): void {
    const { schema, environment } = this;
    const { text } = name;
    const message = `${text} means nothing here. A variable starts with $, a constant with @, a text stands between single quotes, and an enumeration value is Module.Enumeration.Value.`;
    this.findings.report(name, message, () => {
      const { variables } = environment;
      const [head = '', ...members] = text.split('.');
      const asVariable = variables.names().filter((each) => isSameName(each, head));
      const holders = variables.names().filter((each) => {
        const type = variables.get(each);
        return type?.kind === 'object' && findAttribute(schema, type.name, text);
      });
      const enumerations = [...schema.enumerations].filter(([, values]) => values.includes(lastPart(text)));
      const named =
        members.length > 0
          ? nearestQualified(
              head,
              enumerations.map(([each]) => each),
            )
          : [];
      // A lone word that is compared with may be a text or a variable. Anywhere else it is no text.
      const mayBeText = !hasSteps && members.length === 0 && isComparedAt(this.text, name);
      const asText = variables.complete ? [quoted(text)] : [];
      return [
        ...asVariable.map((each) => [`$${each}`, ...members].join('/')),
        ...equivalentsOf(this.language, text, []).calls,
        ...onlyOne(holders).map((each) => `$${each}/${text}`),
        ...(schema.constants.has(text) ? [`@${text}`] : []),
        ...[...named, ...enumerations.map(([each]) => each)].map((each) => `${each}.${lastPart(text)}`),
        ...(mayBeText ? asText : [`$${[head, ...members].join('/')}`]),
      ];
    });
  }

  protected override arithmetic(left: Typed, operator: Word, right: Typed): Type {
    const isSum = operator.text === '+' || operator.text === '-';
    if (!isSum || left.type.kind !== 'DateTime' || right.type.kind === 'String')
      return super.arithmetic(left, operator, right);
    const span = spanOf(left.node, right.node);
    if (right.type.kind === 'DateTime') {
      const message =
        'Dates cannot be added or subtracted. Use daysBetween or one of its like, which are never negative.';
      return this.findings.report(span, message);
    }
    if (/\[%\w+Length%\]/.test(this.source(right.node))) {
      return this.findings.cannotKnow('Length tokens are documented for XPath only. addDays and its like are safe.');
    }
    this.findings.report(span, 'A date is moved with addDays or one of its like.');
    return DATE_TIME;
  }

  conversions(node: Node, type: Type, wanted: Type): string[] {
    const source = this.source(node);
    const inner = ungrouped(node);
    const literal = inner.kind === 'string' || inner.kind === 'number' ? inner.value : undefined;
    if (wanted.kind === 'String') {
      if (inner.kind === 'number') return [quoted(source)];
      return [`${type.kind === 'DateTime' ? 'formatDateTime' : 'toString'}(${source})`];
    }
    if (wanted.kind === 'enumeration' && literal !== undefined) {
      const values = this.schema.enumerations.get(wanted.name) ?? [literal];
      return meantNames(literal, values).map((value) => `${wanted.name}.${value}`);
    }
    if (wanted.kind === 'enumeration' && type.kind === 'enumeration' && inner.kind === 'path' && !inner.variable) {
      return [`${wanted.name}.${lastPart(source)}`];
    }
    if (wanted.kind === 'Boolean') {
      // Of a text or a number, other languages disagree on what is true.
      const isReference = type.kind === 'object' || type.kind === 'list';
      if (literal === undefined) return isReference ? [fitted(this.text, node, `${this.enclosed(node)} != empty`)] : [];
      if (/^(true|yes|1)$/i.test(literal)) return ['true'];
      return /^(false|no|0)$/i.test(literal) ? ['false'] : [];
    }
    if (literal === '') return ['empty'];
    if (isNumber(wanted) && type.kind === 'String') {
      if (literal !== undefined) return /^-?\d+(\.\d+)?$/.test(literal) ? [literal] : [];
      return [`${isWhole(wanted) ? 'parseInteger' : 'parseDecimal'}(${source})`];
    }
    if (isNumber(wanted) && type.kind === 'list') return [`length(${source})`];
    if (isWhole(wanted) && type.kind === 'Decimal' && literal === undefined) return [`round(${source})`];
    if (literal?.startsWith('[%')) return [literal];
    return wanted.kind === 'DateTime' ? dateTimeFor(literal ?? '') : [];
  }
}
