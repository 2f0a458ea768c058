import type { Association } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const objectTiedToSession: ReviewRule<'association'> = {
  id: 'object-tied-to-session',
  category: 'performance',
  severity: 'info',
  title: 'A non-persistable object is tied to the session or the user',
  why: 'It is never collected while the session lasts, and travels between browser and server.',
  fix: 'Remove the association and pass the object on, or make the entity persistable.',
  practice: 'out-of-memory-errors',
  page: 'refguide/performance-best-practices',
  kinds: ['association'],

  check({ from, to }: Association, { app }: Inspection): Problem[] {
    const isLasting = to === 'System.Session' || to === 'System.User';
    if (!isLasting || app.domain.isPersistable(from) !== false) return [];
    return [{ message: `It ties the non-persistable ${from} to ${to}.` }];
  },
};
