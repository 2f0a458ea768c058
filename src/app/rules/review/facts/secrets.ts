import { maskText } from '../../../../platform/secrets/index.ts';
import { inWords } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import { dataTypeOf } from '../../../model/versions.ts';

// Stricter than masking, which may hide a harmless value at no cost: here that would be a wrong finding.
const SECRET_NAME =
  /(pass(word|wd|phrase)|\bpwd|secret|token|credentials?|(api|private|secret|access|encryption|signing|license|master|subscription) ?key|connection ?string)( value)?$/;
/** Keys that their issuers mean for the browser. */
const PUBLIC_NAME = /\b(public|publishable|site|maps?|mapbox)\b/;

/** Whether a constant is text, and its name or the form of its value says that it is a secret. */
export function isSecretConstant({ name, node }: Element): boolean {
  const words = inWords(name)
    .replace(/[^a-z]+/g, ' ')
    .trim();
  if (dataTypeOf(node)?.name !== 'String' || PUBLIC_NAME.test(words)) return false;
  const value = node.string('DefaultValue');
  return SECRET_NAME.test(words) || maskText(value) !== value;
}

/** Whether a value only shows where a secret should go. */
export function isPlaceholder(value: string): boolean {
  return /^[\W_x]*$|^[<[{(].*[>\]})]$|change|replace|\byour|^(my|enter|insert|set|fill)[\s_-]|^(todo|tbd|none|empty|n\/?a|unset|dummy)$/i.test(
    value.trim(),
  );
}
