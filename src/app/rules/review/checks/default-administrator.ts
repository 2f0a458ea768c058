import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const defaultAdministrator: ReviewRule<'security'> = {
  id: 'default-administrator',
  category: 'security',
  severity: 'info',
  title: 'The administrator has the default name',
  why: 'Everyone knows the name MxAdmin, so an attacker has only the password left to guess.',
  fix: 'Rename the administrator in App Security, and delete the old account from deployed environments.',
  practice: 'rename-default-administrator',
  page: 'howto/security/best-practices-security',
  kinds: ['security'],

  check(element: Element<'security'>, { app }: Inspection): Problem[] {
    const { administrator, level } = app.contentOf(element);
    const isDefault = /^MxAdmin$/i.test(administrator.name) && level !== 'off';
    return isDefault ? [{ message: 'The administrator is named MxAdmin.' }] : [];
  },
};
