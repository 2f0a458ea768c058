import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { deadCode } from '../facts/dead-code.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const unimplementedAction: ReviewRule = {
  id: 'unimplemented-action',
  category: 'correctness',
  severity: 'error',
  title: 'An action that is called has no code yet',
  why: 'It still holds the line that Studio Pro generated, so every call ends in an error.',
  fix: "Write the action's code, or remove the calls to it.",
  practice: 'trace-every-path',
  page: 'refguide/java-actions',
  kinds: ['java action', 'javascript action'],

  check(element: Element, inspection: Inspection): Problem[] {
    const callers = inspection.graph
      .to(element)
      .filter(({ from, how, disabled }) => how === 'calls' && !disabled && !from.excluded)
      .map(({ from }) => from);
    if (callers.length === 0 || !onlyThrows(inspection.sourceOf(element) ?? '')) return [];
    const dead = inspection.once(deadCode);
    const live = callers.filter((caller) => !dead.has(caller));
    const names = listOf((live.length > 0 ? live : callers).map(({ qualifiedName }) => qualifiedName));
    const message = `Its code only throws "not implemented", and it is called by ${names}.`;
    return [live.length > 0 ? { message } : { message, severity: 'warning' }];
  },
};

function onlyThrows(source: string): boolean {
  const start = source.lastIndexOf('// BEGIN USER CODE');
  if (start < 0) return false;
  const [first = ''] = source
    .slice(start, source.indexOf('// END USER CODE', start))
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('//'));
  return first.startsWith('throw new ') && /not ?(yet )?implemented|UnsupportedOperation/i.test(first);
}
