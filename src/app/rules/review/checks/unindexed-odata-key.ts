import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { lacksIndex } from '../facts/indexes.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const unindexedOdataKey: ReviewRule<'published odata service'> = {
  id: 'unindexed-odata-key',
  category: 'performance',
  severity: 'info',
  title: 'The key of a published entity has no index',
  why: 'A request for one object reads the whole table.',
  fix: 'If the entity will hold many objects, add an index that starts with the key.',
  practice: 'index-searched-attributes',
  page: 'refguide/performance-best-practices',
  kinds: ['published odata service'],

  check(element: Element<'published odata service'>, { app }: Inspection): Problem[] {
    return app.contentOf(element).resources.flatMap(({ members, capabilities, exposedName }) => {
      const [key, more] = members.filter(({ isKey }) => isKey);
      const attribute = key && !more ? app.find(key.element, 'attribute') : undefined;
      const readsByFlow = capabilities.some(({ verb, microflow }) => verb === 'read' && microflow);
      if (!attribute || readsByFlow || !lacksIndex(attribute, app)) return [];
      return {
        location: exposedName,
        message: `No index starts with ${attribute.qualifiedName}, the key of ${exposedName}.`,
      };
    });
  },
};
