import type { Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { whyDeadCodeIsUnknown } from '../facts/dead-code.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const unusedCalculatedAttribute: ReviewRule<'entity'> = {
  id: 'unused-calculated-attribute',
  category: 'performance',
  severity: 'warning',
  title: 'Nothing uses a calculated attribute',
  why: 'Its microflow still runs each time that an object is retrieved.',
  fix: 'Delete the attribute.',
  practice: 'avoid-calculated-attributes',
  page: 'refguide/performance-best-practices',
  kinds: ['entity'],

  withheld(inspection: Inspection): string | undefined {
    const entities = [...inspection.reviewed].flatMap((module) => module.entities);
    const hasAny = entities.some(({ attributes }) => attributes.some(({ calculatedBy }) => calculatedBy));
    return hasAny ? whyDeadCodeIsUnknown(inspection) : undefined;
  },

  check(entity: Entity, { graph, code }: Inspection): Problem[] {
    return entity.attributes
      .filter(({ calculatedBy }) => calculatedBy)
      .filter((attribute) => graph.to(attribute).every(({ how }) => how === 'sets access to'))
      .filter((attribute) => !code.some(({ to }) => to === attribute))
      .map(({ name, documentation, calculatedBy }) => ({
        location: name,
        documentation,
        message: `Nothing uses ${name}, which ${calculatedBy} calculates.`,
      }));
  },
};
