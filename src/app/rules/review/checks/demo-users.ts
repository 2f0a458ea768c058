import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const demoUsers: ReviewRule<'security'> = {
  id: 'demo-users',
  category: 'security',
  severity: 'info',
  title: 'Demo users are on',
  why: 'Demo accounts are created only on a local machine and in a Free App, but they stay in that database, also when it is restored elsewhere.',
  fix: 'Turn off demo users before a Free App gets real data, and delete their accounts from any database that goes to production.',
  practice: 'disable-demo-users',
  page: 'refguide/demo-users',
  kinds: ['security'],

  check(element: Element<'security'>, { app }: Inspection): Problem[] {
    const { demoUsersEnabled, demoUsers: users, level } = app.contentOf(element);
    const isOn = demoUsersEnabled && users.length > 0 && level !== 'off';
    return isOn ? [{ message: `Demo users are on, with ${countOf(users.length, 'account')}.` }] : [];
  },
};
