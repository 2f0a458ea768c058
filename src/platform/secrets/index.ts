import { findInExpression } from './expressions.ts';
import { findSecrets, isSecretAsAWhole } from './find.ts';
import { hide, MASK, type Syntax } from './secret.ts';

export { findSecrets } from './find.ts';
export { namesSecret } from './names.ts';
export { MASK, type Secret, type SecretKind, type Syntax } from './secret.ts';
export { isPlaceholder } from './values.ts';

/** Any text with its secrets hidden. It keeps its lines. */
export function maskText(text: string, syntax: Syntax = 'text'): string {
  return hide(text, findSecrets(text, syntax));
}

/** A plain value, such as a constant's, under its name. */
export function maskValue(name: string, value: string): string {
  return isSecretAsAWhole(name, value) ? MASK : maskText(value);
}

/** A Mendix expression or XPath whose result goes by `name`, which may be empty. Only the inside of literals changes. */
export function maskLiterals(name: string, expression: string): string {
  return expression.includes("'") ? hide(expression, findInExpression(name, expression)) : expression;
}

/** The lines, counted from 1, that masking changes. */
export function secretLines(text: string): number[] {
  const masked = maskText(text).split('\n');
  return text.split('\n').flatMap((line, index) => (line === masked[index] ? [] : [index + 1]));
}
