import type { Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const entityNaming: ReviewRule<'entity'> = {
  id: 'entity-naming',
  category: 'upkeep',
  severity: 'info',
  title: 'The name of an entity or its attributes is not in UpperCamelCase',
  why: 'Names in one style are easier to guess, and they become the names of Java classes and methods.',
  fix: 'Start each word with a capital and leave out underscores. Only a technical attribute starts with one.',
  practice: 'naming-conventions',
  page: 'refguide/naming-convention-best-practices',
  kinds: ['entity'],

  check(element: Entity, inspection: Inspection): Problem[] {
    // Mapped, external and non-persistable entities often take their names from another system.
    const { app, graph } = inspection;
    if (!app.domain.isPersistable(element.qualifiedName)) return [];
    if (graph.to(element).some(({ from }) => from.kind.endsWith('mapping')) || element.source) return [];
    const names = [element, ...app.partsOf(element)]
      .map(({ name }) => name)
      .filter((name) => /^\p{Ll}|^[^_].*_\p{Ll}/u.test(name));
    return names.length > 0 ? [{ message: `Not in UpperCamelCase: ${listOf(names)}.` }] : [];
  },
};
