import type { Reference } from '../../../analysis/references/reference.ts';
import type { Attribute, Entity } from '../../../model/domain.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import { libraries, whyDeadCodeIsUnknown } from '../facts/dead-code.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

/** Modules that fill attributes by names which are kept in the database. */
const SETS_ANY_ATTRIBUTE = /^(?:ExcelImporter|DatabaseReplication|FlatFileInterface|CsvServices)$/i;

export const flagNeverSet: ReviewRule<'entity'> = {
  id: 'flag-never-set',
  category: 'correctness',
  severity: 'warning',
  title: 'Objects are selected by a Boolean or a status that nothing sets',
  why: 'It has its default in every object, so the query finds either all of them or none.',
  fix: 'Set the attribute where its value should change, or remove the constraint.',
  practice: 'trace-every-path',
  page: 'refguide/attributes',
  kinds: ['entity'],
  withheld: whyDeadCodeIsUnknown,

  check(entity: Entity, inspection: Inspection): Problem[] {
    const { app, graph, code } = inspection;
    if (app.modules.some(({ name }) => SETS_ANY_ATTRIBUTE.test(name))) return [];
    if (entity.source || (entity.module && inspection.once(libraries).has(entity.module))) return [];
    if (code.some(({ to }) => to === entity || to.owner === entity)) return [];
    return entity.attributes.filter(isFlag).flatMap((attribute) => {
      const uses = graph.to(attribute).filter(({ how }) => how !== 'sets access to');
      const queries = uses.filter(({ xpath, disabled, from }) => xpath && !disabled && !from.excluded);
      if (queries.length === 0 || !uses.every(onlyReads)) return [];
      return {
        location: attribute.name,
        documentation: attribute.documentation,
        message: `Nothing sets ${attribute.name}, by which ${listOf(queries.map(({ from }) => from.qualifiedName))} selects.`,
      };
    });
  },
};

function isFlag({ type, calculatedBy }: Attribute): boolean {
  return (type === 'Boolean' || type === 'Enumeration') && !calculatedBy;
}

/** A widget, a mapping or a service that has the attribute may write it. */
function onlyReads({ how, from, xpath }: Reference): boolean {
  return how === 'reads' && (xpath !== undefined || isFlow(from.kind));
}
