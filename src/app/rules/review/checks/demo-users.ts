import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const demoUsers: ReviewRule<'security'> = {
  id: 'demo-users',
  category: 'security',
  severity: 'warning',
  title: 'Demo users are on',
  why: 'Demo accounts are created where the app runs, and the user switcher lets one of them sign in as any other.',
  fix: 'Turn off demo users in App Security, and delete their accounts from deployed environments.',
  practice: 'disable-demo-users',
  page: 'refguide/demo-users',
  kinds: ['security'],

  check(element: Element<'security'>, { app }: Inspection): Problem[] {
    const { demoUsersEnabled, demoUsers: users, level } = app.contentOf(element);
    const isOn = demoUsersEnabled && users.length > 0 && level !== 'off';
    return isOn ? [{ message: `Demo users are on, with ${countOf(users.length, 'account')}.` }] : [];
  },
};
