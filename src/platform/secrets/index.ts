import { findInExpression, type StringLiteral } from './expressions.ts';
import { findSecrets } from './find.ts';
import { hide, MASK, type Syntax } from './secret.ts';
import { isSecretSetting } from './whole-values.ts';

export { convertsText, type StringLiteral } from './expressions.ts';
export { findSecrets } from './find.ts';
export { isPlaceholder } from './harmless.ts';
export { namesSecret } from './names.ts';
export { MASK, type Secret, type SecretKind, type Syntax } from './secret.ts';
export { looksRandom } from './values.ts';

/** Hiding a long secret can bring the next one within reach of a name. */
const MOST_PASSES = 4;

/** Any text with its secrets hidden. It keeps its lines. */
export function maskText(text: string, syntax: Syntax = 'text'): string {
  let masked = text;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const secrets = findSecrets(masked, syntax);
    if (secrets.length === 0) break;
    masked = hide(masked, secrets);
  }
  return masked;
}

/** A plain value, such as a constant's, under its name. */
export function maskValue(name: string, value: string): string {
  return isSecretSetting(name, value) ? MASK : maskText(value);
}

/** The given literals of an expression whose result goes by `name`, which may be empty. */
export function maskLiterals(name: string, expression: string, literals: StringLiteral[]): string {
  return hide(expression, findInExpression(name, expression, literals));
}

/** The lines, counted from 1, that masking changes. */
export function secretLines(text: string): number[] {
  const masked = maskText(text).split('\n');
  return text.split('\n').flatMap((line, index) => (line === masked[index] ? [] : [index + 1]));
}
