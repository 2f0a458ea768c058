import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule, SCREENS } from '../rule.ts';

export const missingTranslation: ReviewRule = {
  id: 'missing-translation',
  category: 'upkeep',
  severity: 'info',
  title: 'Texts are not translated',
  why: 'Users of that language get a mix of languages, or no text at all.',
  fix: 'Fill in the texts with Language > Batch Translate, or remove the language from the app.',
  practice: 'keep-translations-complete',
  page: 'refguide/translatable-texts',
  kinds: [...SCREENS, 'microflow', 'nanoflow', 'enumeration', 'entity', 'menu', 'navigation'],

  check(element: Element, inspection: Inspection): Problem[] {
    const languages = inspection.app.settings?.languages ?? [];
    if (languages.length < 2) return [];
    const gaps = inspection.app.textsIn(element).flatMap(({ text, site }) => {
      const lacking = languages.filter((code) => !text[code]);
      const hasWords = Object.values(text).some((translation) => /\p{L}{2}/u.test(translation));
      // A text in none of the app's languages is a leftover of a template.
      return hasWords && lacking.length > 0 && lacking.length < languages.length && !site.disabled ? { lacking } : [];
    });
    if (gaps.length === 0) return [];
    return [
      {
        message: `${countOf(gaps.length, 'text')} without a translation in ${listOf(gaps.flatMap(({ lacking }) => lacking))}.`,
      },
    ];
  },
};
