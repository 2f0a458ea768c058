import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const strictModeOff: ReviewRule<'security'> = {
  id: 'strict-mode-off',
  category: 'security',
  severity: 'warning',
  title: 'Strict mode is off',
  why: 'Without it, any user can query and change all that the access rules allow from the browser console, so every mistake in a rule is open to use.',
  fix: 'Turn on Strict mode in App Security, and replace JavaScript that calls the data API with nanoflows.',
  practice: 'turn-on-strict-mode',
  page: 'refguide/strict-mode',
  kinds: ['security'],

  check(element: Element<'security'>, { app }: Inspection): Problem[] {
    const { level, strictMode } = app.contentOf(element);
    const isMissed = level === 'production' && !strictMode && app.settings?.usesReactClient;
    return isMissed ? [{ message: 'The app uses the React client, but strict mode is off.' }] : [];
  },
};
