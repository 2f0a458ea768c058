import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { Limits, ReviewRule } from '../rule.ts';

export const deepInheritance: ReviewRule<string, 'max'> = {
  id: 'deep-inheritance',
  category: 'performance',
  severity: 'warning',
  title: 'An entity inherits too deeply',
  why: 'Each level is one more table to join in every query and to write in every commit.',
  fix: 'Flatten the hierarchy, or replace a level with an enumeration or a one-to-one association.',
  practice: 'limit-inheritance-depth',
  page: 'refguide/performance-best-practices',
  kinds: ['entity'],
  limits: { max: 2 },

  check(element: Element, inspection: Inspection, { max }: Limits<'max'>): Problem[] {
    const { domain } = inspection.app;
    const [, ...ancestors] = domain.lineage(element.qualifiedName).map(({ qualifiedName }) => qualifiedName);
    if (ancestors.length <= max || !domain.isPersistable(element.qualifiedName)) return [];
    return [{ message: `${element.name} has ${ancestors.length} levels above it: ${ancestors.join(' < ')}.` }];
  },
};
