// Secrets whose name is itself a value, as in `Key = 'X-API-Key', Value = '…'`.
import { namesSecret } from '../../platform/secrets/index.ts';
import { lastPart } from '../../platform/text.ts';
import { maskExpression } from '../language/masking.ts';
import { tokenize } from '../language/syntax/lexer.ts';

/** A member of an object, an argument of a call or a property of a widget, with its expression as stored. */
export interface Labelled {
  label: string;
  expression: string;
}

const VALUE_LABEL = /(?:value|waarde|wert)(?:template|expression)?(?=_?\d{0,2}$)/i;
const NAME_LABEL = /(?:key|name|naam|sleutel|header|setting|property|parameter|field|attribute)(?=_?\d{0,2}$)/i;
/** A short literal, or a value of an enumeration. */
const NAME = /^(?:'([\w .:/-]{1,80})'|\w{1,80}\.\w{1,80}\.(\w{1,80}))$/;

/** What a value goes by: the name that a neighbour holds if that tells a secret, else its own label. */
export function nameAmong({ label, expression }: Labelled, neighbours: () => Labelled[]): string {
  if (!VALUE_LABEL.test(label) || namesSecret(label)) return label;
  const naming = neighbours().filter((other) => NAME_LABEL.test(other.label));
  // `Value2` belongs to `Key2`, and `HeaderValue` to `HeaderName`.
  const own = naming.filter((other) => other.label.replace(NAME_LABEL, '') === label.replace(VALUE_LABEL, ''));
  const tells = (name: string): boolean => namesSecret(name) || maskExpression(name, expression) !== expression;
  return (own.length > 0 ? own : naming).flatMap(nameIn).find(tells) ?? label;
}

/** A name is shown in findings, so one that is a secret itself does not count. */
function nameIn({ label, expression }: Labelled): string[] {
  const [, literal, enumerationValue] = NAME.exec(expression.trim()) ?? [];
  const name = literal ?? enumerationValue;
  return name && maskExpression(label, expression) === expression ? [name] : [];
}

/** How many comparisons apart a name and its value may stand. */
const REACH = 3;

/** Hides the value in a condition such as `[Name = 'SmtpPassword'][Value = '…']`. */
export function maskComparedPairs(text: string): string {
  if (!text.includes('=') || !text.includes("'") || !/value|waarde|wert/i.test(text)) return text;
  const tokens = tokenize(text, 'xpath');
  const comparisons: (Labelled & { start: number; end: number; group: string })[] = [];
  let branch = 0;
  for (const [index, { text: expression, start, end }] of tokens.entries()) {
    if (/^(?:or|if|then|else)$/.test(expression)) branch++;
    if (!/^!?=$/.test(tokens[index - 1]?.text ?? '')) continue;
    // A name and its value are members of one object, tested in one branch.
    const group = `${branch} ${tokens[index - 3]?.text === '/' ? tokens[index - 4]?.text : ''}`;
    comparisons.push({ label: lastPart(tokens[index - 2]?.text ?? ''), expression, start, end, group });
  }
  let [masked, position] = ['', 0];
  for (const [index, compared] of comparisons.entries()) {
    const name = nameAmong(compared, () =>
      comparisons.slice(Math.max(0, index - REACH), index + REACH + 1).filter((near) => near.group === compared.group),
    );
    if (name === compared.label) continue;
    masked += text.slice(position, compared.start) + maskExpression(name, compared.expression);
    position = compared.end;
  }
  return masked + text.slice(position);
}
