import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { deadCode, libraries, REMOVABLE_KINDS, storedFlowNames, whyDeadCodeIsUnknown } from '../facts/dead-code.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

const REACHED_BY_CODE = /^(microflow|entity|enumeration|constant|java action)$/;

export const unusedElement: ReviewRule = {
  id: 'unused-element',
  category: 'upkeep',
  severity: 'info',
  title: 'Nothing that runs uses an element',
  why: 'It still has to be read, kept working and upgraded, and a microflow with allowed roles can still be called.',
  fix: 'Delete it, unless it is called by a name that is stored in data or put together in code: then mark it as used.',
  practice: 'remove-unused-elements',
  page: 'refguide/general-best-practices',
  kinds: REMOVABLE_KINDS,
  withheld: whyDeadCodeIsUnknown,

  check(element: Element, inspection: Inspection): Problem[] {
    const dead = inspection.once(deadCode).get(element);
    if (!dead) return [];
    const { kind } = element;
    if (dead.users.length > 0) {
      const users = listOf(dead.users.map(({ qualifiedName }) => qualifiedName));
      return [{ message: `Only unused elements use this ${kind}: ${users}.` }];
    }
    return [{ message: [whatUses(element, inspection), ...doubtsAbout(element, inspection)].join(' ') }];
  },
};

function whatUses(element: Element, { app, graph, sourceFiles }: Inspection): string {
  const idle = [element, ...app.partsOf(element)]
    .flatMap((part) => graph.to(part))
    .filter(({ from }) => from !== element);
  if (idle.length === 0) {
    const searched = sourceFiles > 0 ? 'the model or in the Java and JavaScript sources' : 'the model';
    return `Nothing in ${searched} uses this ${element.kind}.`;
  }
  const holders = idle.map(({ from, disabled }) => {
    if (from.excluded) return `the excluded ${from.qualifiedName}`;
    return disabled ? `a disabled activity of ${from.qualifiedName}` : `${from.kind} ${from.qualifiedName}`;
  });
  return `Nothing that runs uses this ${element.kind}. It is named only by ${listOf(holders)}.`;
}

function doubtsAbout({ kind, module }: Element, inspection: Inspection): string[] {
  const stores = kind === 'microflow' ? inspection.once(storedFlowNames) : [];
  const names = listOf(stores.map(({ qualifiedName }) => qualifiedName));
  const lacksSources = inspection.sourceFiles === 0 && REACHED_BY_CODE.test(kind);
  return [
    ...(lacksSources ? ['There were no Java or JavaScript sources to search.'] : []),
    ...(module && inspection.once(libraries).has(module)
      ? ['Its module looks like a library, so another app may use it.']
      : []),
    ...(names ? [`Check first that its name is not stored in ${names}.`] : []),
  ];
}
