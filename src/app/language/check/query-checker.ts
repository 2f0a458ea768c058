import { MASK } from '../../../platform/secrets/secret.ts';
import { lastPart } from '../../../platform/text.ts';
import { areRelated, isSlip } from '../schema.ts';
import { meantNames } from '../spelling.ts';
import { quoted } from '../syntax/lexer.ts';
import { type Node, spanOf, ungrouped, type Word } from '../syntax/tree.ts';
import { isNumber, isWhole, STRING, type Type, UNKNOWN } from '../types.ts';
import { Checker, type Typed } from './checker.ts';
import { quotedTokensType } from './system-tokens.ts';

export const isReference = ({ kind }: Type): boolean => kind === 'object' || kind === 'list';

/** What XPath and OQL share: a database compares more freely than an expression does, and tokens stand in quotes. */
export abstract class QueryChecker extends Checker {
  override typeOf(node: Node): Type {
    if (node.kind !== 'string') return super.typeOf(node);
    if (node.value.includes(MASK)) return UNKNOWN;
    return quotedTokensType(this, this.source(node), node.start) ?? STRING;
  }

  override fits(node: Node, type: Type, wanted: Type): boolean {
    if (super.fits(node, type, wanted)) return true;
    if (type.kind === 'enumeration') return wanted.kind === 'String';
    const literal = ungrouped(node);
    if (type.kind !== 'String' || literal.kind !== 'string') return false;
    if (wanted.kind === 'DateTime') return /^\d{4}-\d/.test(literal.value);
    return isNumber(wanted) && /^-?\d+(\.\d+)?$/.test(literal.value);
  }

  protected override areComparable(a: Typed, b: Typed): boolean {
    if (isReference(a.type) && isReference(b.type))
      return areRelated(this.schema, a.type.name ?? '', b.type.name ?? '');
    const isId = ({ node, type }: Typed): boolean =>
      isWhole(type) || (node.kind === 'string' && /^(ID_)?\d+$/.test(node.value));
    if ((isReference(a.type) && isId(b)) || (isReference(b.type) && isId(a))) return true;
    return super.areComparable(a, b);
  }

  protected override compare(left: Typed, operator: Word, right: Typed): Type {
    this.checkKey(left.type, right);
    this.checkKey(right.type, left);
    return super.compare(left, operator, right);
  }

  /** A query gives a value of an enumeration as its key, in quotes. */
  protected checkKey(enumeration: Type, { node, type }: Typed): void {
    if (enumeration.kind !== 'enumeration' || node.kind !== 'string' || type.kind !== 'String') return;
    const { name } = enumeration;
    const values = this.schema.enumerations.get(name);
    if (values?.includes(node.value)) this.findings.use(node, 'enumeration value', `${name}.${node.value}`);
    else if (
      values &&
      node.value !== '' &&
      (this.schema.covers(`${name}.${node.value}`) || isSlip(node.value, values))
    ) {
      const repairs = (): string[] => meantNames(lastPart(node.value), values).map(quoted);
      this.findings.report(node, `The enumeration ${name} has no value ${this.source(node)}.`, repairs);
    }
  }

  /** `'[%CurrentDateTime%]' - '[%DayLength%]'` is moved inside the quotes. A bare number has no sure unit. */
  protected override arithmetic(left: Typed, operator: Word, right: Typed): Type {
    if (left.node.kind !== 'string' || left.type.kind !== 'DateTime' || this.language === 'oql') {
      return super.arithmetic(left, operator, right);
    }
    const amount = this.source(right.node).replaceAll("'", '');
    const moved = `${left.node.value} ${operator.text} ${amount}`;
    const message = 'Arithmetic on a token stands inside its quotes, with a length such as [%DayLength%].';
    this.findings.report(spanOf(left.node, right.node), message, () =>
      !amount.includes('[%') || /[$a-z]/i.test(amount.replace(/\[%\w+%\]/g, '')) ? [] : [quoted(moved)],
    );
    return left.type;
  }

  conversions(node: Node, type: Type, wanted: Type): string[] {
    const literal = node.kind === 'string' || node.kind === 'number' ? node.value : undefined;
    const [yes, no] = this.language === 'oql' ? ['TRUE', 'FALSE'] : ['true()', 'false()'];
    if (wanted.kind === 'Boolean' && literal !== undefined) {
      if (/^(true|yes|1)$/i.test(literal)) return [yes];
      return /^(false|no|0)$/i.test(literal) ? [no] : [];
    }
    if (wanted.kind === 'String' && node.kind === 'number') return [quoted(node.value)];
    if (literal === '') return [this.language === 'oql' ? 'NULL' : 'empty'];
    const canCast = this.language === 'oql' && !wanted.name && !isReference(type) && literal === undefined;
    return canCast && wanted.kind !== 'Boolean' ? [`CAST(${this.source(node)} AS ${wanted.kind.toUpperCase()})`] : [];
  }
}
