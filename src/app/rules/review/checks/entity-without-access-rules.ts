import { UNCERTAIN } from '../../../analysis/references/reference.ts';
import type { Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { isProduction } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const entityWithoutAccessRules: ReviewRule<'entity'> = {
  id: 'entity-without-access-rules',
  category: 'security',
  severity: 'info',
  title: 'An entity has no access rules',
  why: 'No role can use it from the client, and each microflow that does use it must run without entity access, so nothing limits it by user.',
  fix: 'Add a rule for each role that needs it. If only the server should use it, say so in its documentation with mxpert-ignore.',
  practice: 'entity-access-rules',
  page: 'refguide/access-rules',
  kinds: ['entity'],

  check(element: Entity, inspection: Inspection): Problem[] {
    if (!isProduction(inspection) || element.accessRules.length > 0) return [];
    const { app, graph } = inspection;
    // Users work with the specializations, which have rules of their own.
    if (graph.to(element).some(({ how }) => how === 'extends')) return [];
    const onPage = app
      .partsOf(element)
      .flatMap((attribute) => graph.to(attribute))
      .find(({ from, how }) => from.kind === 'page' && !from.excluded && how !== UNCERTAIN);
    if (onPage)
      return [
        {
          message: `${element.name} has no access rules, yet ${onPage.from.qualifiedName} shows it.`,
          severity: 'warning',
        },
      ];
    // A view or an external entity has no table of its own.
    return app.domain.isPersistable(element.qualifiedName) && !element.source
      ? [{ message: `${element.name} is persistable and has no access rules.` }]
      : [];
  },
};
