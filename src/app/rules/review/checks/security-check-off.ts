import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const securityCheckOff: ReviewRule<'security'> = {
  id: 'security-check-off',
  category: 'security',
  severity: 'warning',
  title: 'Security is not checked for consistency',
  why: 'Studio Pro no longer reports pages and microflows that their roles cannot use, so users meet those faults at run time.',
  fix: 'Set Check security to Yes in App Security, and solve the errors that appear.',
  practice: 'production-security-level',
  page: 'refguide/app-security',
  kinds: ['security'],

  check(element: Element<'security'>, { app }: Inspection): Problem[] {
    const { level, checked } = app.contentOf(element);
    return level === 'production' && !checked
      ? [{ message: 'The level is Production, but Check security is off.' }]
      : [];
  },
};
