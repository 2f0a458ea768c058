import { MASK } from '../../../../platform/secrets/index.ts';
import { inWords } from '../../../../platform/text.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';

/** Names that mean a secret whatever the value is. */
const SECRET_NAME =
  /(pass(word|wd|phrase)|\bpwd|secret|token|credentials?|(api|private|secret|access|encryption|signing|license|master|subscription) ?key|connection ?string)( value)?$/;
/** Keys that their issuers mean for the browser. */
const PUBLIC_NAME = /\b(public|publishable|site|maps?|mapbox)\b/;

/** Whether a constant is text, and its name or a masked value of it says that it is a secret. */
export function isSecretConstant(constant: Element<'constant'>, app: App): boolean {
  const words = inWords(constant.name)
    .replace(/[^a-z]+/g, ' ')
    .trim();
  if (app.contentOf(constant).type?.name !== 'String' || PUBLIC_NAME.test(words)) return false;
  const overrides = app.settings?.configurations.flatMap(({ constants }) => constants) ?? [];
  const isMasked = overrides.some(({ name, value }) => name === constant.qualifiedName && value?.includes(MASK));
  return SECRET_NAME.test(words) || isMasked || app.maskedIn(constant).length > 0;
}

/** Whether a value only shows where a secret should go. */
export function isPlaceholder(value: string): boolean {
  // Bounded: each open-ended part is tried only from the start.
  return /^[\W_x]*$|^[<[{(].*[>\]})]$|change|replace|\byour|^(my|enter|insert|set|fill)[\s_-]|^(todo|tbd|none|empty|n\/?a|unset|dummy)$/i.test(
    value.trim(),
  );
}
