import { countOf } from '../../../../platform/text.ts';
import { isDisabled } from '../../../analysis/references/reference.ts';
import { type Element, groupBy } from '../../../model/elements.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type Problem, type Rule, SCREENS } from '../rule.ts';

export const missingTranslation: Rule = {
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
    const translations = element.node
      .filled('Text')
      .filter(({ node, text }) => node.type === 'Texts$Translation' && /\p{L}{2}/u.test(text));
    const gaps = [...groupBy(translations, ({ node }) => node.parent?.id).values()].flatMap(([first]) => {
      const items = first?.node.parent?.children('Items').filter((item) => item.string('Text') !== '') ?? [];
      const lacking = languages.filter((code) => !items.some((item) => item.string('LanguageCode') === code));
      // A text in none of the app's languages is a leftover of a template.
      return first && lacking.length > 0 && lacking.length < languages.length && !isDisabled(first) ? { lacking } : [];
    });
    if (gaps.length === 0) return [];
    return [
      {
        message: `${countOf(gaps.length, 'text')} without a translation in ${listOf(gaps.flatMap(({ lacking }) => lacking))}.`,
      },
    ];
  },
};
