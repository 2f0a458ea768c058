import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const securityLevel: ReviewRule<'security'> = {
  id: 'security-level',
  category: 'security',
  severity: 'error',
  title: 'Security is not at Production level',
  why: 'Below Production level no access rule is enforced, so any user can read and change any data.',
  fix: 'Set the level to Production in App Security, and give each role access to the entities that it needs.',
  practice: 'production-security-level',
  page: 'refguide/app-security',
  kinds: ['security'],

  check(element: Element<'security'>, { app }: Inspection): Problem[] {
    const { level } = app.contentOf(element);
    return level === 'off' || level === 'prototype' ? [{ message: `The security level is ${level}.` }] : [];
  },
};
