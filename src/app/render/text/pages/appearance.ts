import type { Appearance, DesignProperty } from '../../../model/pages/widgets.ts';
import { after, bracketed, commas, quoted, type Wording } from '../phrases.ts';
import { expressionText, optionsText } from '../values.ts';

/** Dynamic classes are logic, and so are always shown. The rest is shown only on request. */
export function appearanceText(appearance: Appearance | undefined, { styling }: Wording): string {
  if (!appearance) return '';
  const dynamic = after('dynamic classes:', expressionText(appearance.dynamicClasses));
  if (!styling) return dynamic;
  return commas(
    dynamic,
    after('class', quoted(appearance.classes.join(' '))),
    after('style', quoted(appearance.style.replace(/\s+/g, ' ').trim())),
    after('design', bracketed(commas(...appearance.designProperties.map(designPropertyText)))),
    optionsText(appearance.options),
  );
}

function designPropertyText({ name, option, value, parts }: DesignProperty): string {
  if (parts) return `${name}: ${bracketed(commas(...parts.map(designPropertyText)))}`;
  if (typeof value === 'boolean') return value ? name : `${name}: off`;
  return `${name}: ${option || quoted(value ?? '')}`;
}
