import { inWords } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const secretInConfiguration: ReviewRule<'settings'> = {
  id: 'secret-in-configuration',
  category: 'security',
  severity: 'warning',
  title: 'A configuration holds a secret',
  why: 'Configurations are stored as plain text in the model, so the value is in version control and in every copy of the app.',
  fix: 'Make the value private or clear it, set it for each environment, and replace the one that was committed.',
  practice: 'keep-secrets-out-of-constants',
  page: 'refguide/configuration',
  kinds: ['settings'],

  check(element: Element<'settings'>, { app }: Inspection): Problem[] {
    const { configurations } = app.contentOf(element);
    const places = app.maskedIn(element).map(({ partId, name }) => {
      const configuration = configurations.find(({ id }) => id === partId);
      const what = name === 'DatabasePassword' ? `the ${inWords(name)}` : name || 'a secret';
      return { where: configuration ? `The configuration ${configuration.name}` : 'A setting', what };
    });
    return places.map(({ where, what }) => ({
      location: `${where}: ${what}`,
      message: `${where} has a value for ${what}.`,
    }));
  },
};
