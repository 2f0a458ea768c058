import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { Limits, ReviewRule } from '../rule.ts';

/** From this length on, a password is strong without rules for its characters. */
const PASSPHRASE_LENGTH = 12;

export const weakPasswordPolicy: ReviewRule<'security', 'minLength'> = {
  id: 'weak-password-policy',
  category: 'security',
  severity: 'warning',
  title: 'The password policy is weak',
  why: 'The policy is part of the model, so production accepts the same weak passwords as a laptop does.',
  fix: 'Raise the minimum length in App Security, and require a digit and mixed case.',
  practice: 'strong-password-policy',
  page: 'howto/security/best-practices-security',
  kinds: ['security'],
  limits: { minLength: 8 },

  check(element: Element<'security'>, { app }: Inspection, { minLength }: Limits<'minLength'>): Problem[] {
    const { passwordPolicy: policy, level } = app.contentOf(element);
    if (!policy || level === 'off') return [];
    const length = policy.minimumLength;
    const needs = { 'a digit': policy.requiresDigit, 'mixed case': policy.requiresMixedCase };
    const lacks = Object.entries(needs).flatMap(([need, isRequired]) => (isRequired ? [] : need));
    if (length >= minLength && (lacks.length === 0 || length >= PASSPHRASE_LENGTH)) return [];
    const without = lacks.length > 0 ? `, without ${lacks.join(' or ')}` : '';
    return [{ message: `It accepts a password of ${countOf(length, 'character')}${without}.` }];
  },
};
