import { type FilePlace, type Finding, findingsOf, type Problem, type Rule } from '../../platform/findings.ts';
import { countOf } from '../../platform/text.ts';
import { folderOf } from '../sources/paths.ts';
import type { Codebase } from './codebase.ts';
import type { FileCoverage } from './coverage.ts';
import type { FunctionPlace } from './duplicates.ts';
import type { FunctionMeasures } from './parsing/functions.ts';

export type Topic = 'complexity' | 'dependencies' | 'dead' | 'tests' | 'duplicates';
export type CodeFinding = Finding<Topic, FilePlace>;

export interface HotSpot extends FunctionMeasures {
  path: string;
  /** How many recent commits changed its file. */
  changes: number;
}

export interface TestGap {
  path: string;
  /** Of all its functions. */
  complexity: number;
  coverage?: FileCoverage;
}

export const LIMITS = { complexity: 10, nesting: 4, length: 100, parameters: 6 };
const LONGEST_LIST = 8;

const COMPLEX_FUNCTION: Rule<Topic> = {
  id: 'complex-function',
  category: 'complexity',
  severity: 'warning',
  why: 'Each decision is one more path to understand and to test, and faults gather where such code changes often.',
};
const IMPORT_CYCLE: Rule<Topic> = {
  id: 'import-cycle',
  category: 'dependencies',
  severity: 'warning',
  why: 'Files in a cycle cannot be understood, tested or loaded one at a time.',
  fix: 'Move what both sides need into a file that imports neither.',
};
const UNUSED_FILE: Rule<Topic> = {
  id: 'unused-file',
  category: 'dead',
  severity: 'warning',
  why: 'Dead code is still read, compiled and upgraded.',
  fix: 'Delete the file. If something starts it, name it in a manifest or a script.',
};
const UNTESTED_FILE: Rule<Topic> = {
  id: 'untested-file',
  category: 'tests',
  severity: 'info',
  why: 'A fault in this file fails no test.',
  fix: 'Write a test for its most complex function first.',
};
const DUPLICATE_FUNCTION: Rule<Topic> = {
  id: 'duplicate-function',
  category: 'duplicates',
  severity: 'info',
  why: 'A fix to one copy misses the others.',
  fix: 'Keep one copy, and call it from the other places.',
};

interface Case {
  place: FilePlace;
  problem: Problem;
}

const at = (file: string, line: number, problem: Problem): Case => ({ place: { file, line }, problem });

function shortList(items: string[], separator: string): string {
  const more = items.length > LONGEST_LIST ? [`${items.length - LONGEST_LIST} more`] : [];
  return [...items.slice(0, LONGEST_LIST), ...more].join(separator);
}

/** What to do about a function that is past a limit. */
export function adviceFor({ complexity, nesting, length, parameters }: FunctionMeasures): string | undefined {
  if (nesting > LIMITS.nesting) return 'Return early, and move the inner blocks into functions.';
  if (complexity > LIMITS.complexity) return 'Move groups of branches into functions, or replace them with a table.';
  if (length > LIMITS.length) return 'Split it into steps with names.';
  return parameters > LIMITS.parameters ? 'Pass the values that belong together as one object.' : undefined;
}

export function complexityFindings(hotSpots: HotSpot[]): CodeFinding[] {
  const cases = hotSpots.map((spot) => {
    const { path, name, line, complexity, nesting, length, parameters, changes } = spot;
    const measures = `complexity ${complexity}, nesting ${nesting}, ${countOf(length, 'line')}, ${countOf(parameters, 'parameter')}`;
    const message = `${name} has ${measures}${changes > 0 ? `; its file changed in ${countOf(changes, 'commit')}` : ''}.`;
    const severity = complexity > LIMITS.complexity ? 'warning' : 'info';
    return at(path, line, { location: name, message, severity, fix: adviceFor(spot) });
  });
  return findingsOf(COMPLEX_FUNCTION, cases);
}

export function cycleFindings(cycles: string[][], { graph }: Codebase): CodeFinding[] {
  // The classes of one Java package are compiled together, and commonly know each other.
  const isOnePackage = ([first = '', ...rest]: string[]): boolean =>
    first.endsWith('.java') && rest.every((path) => folderOf(path) === folderOf(first));
  const cases = cycles
    .filter((cycle) => !isOnePackage(cycle))
    .map((cycle) => {
      const loop = graph.loopIn(cycle);
      const message = `${countOf(cycle.length, 'file')} import each other, as in ${shortList(loop, ' → ')}.`;
      return at(loop[0] ?? '', 1, { message });
    });
  return findingsOf(IMPORT_CYCLE, cases);
}

export function deadFindings(paths: string[], { apps, graph }: Codebase): CodeFinding[] {
  const importers = new Map(paths.flatMap((from) => [...(graph.edges.get(from) ?? [])].map((to) => [to, from])));
  const cases = paths.map((file): Case => {
    const { action, fromMarketplace } = apps.placeOf(file) ?? {};
    const element = action?.element;
    const leave = fromMarketplace
      ? 'Leave it: an update brings it back. Remove its module if none of that is used.'
      : undefined;
    if (element) {
      const fix =
        leave ?? 'Delete the action in Studio Pro, and then the file. If other apps call it, mark it as used.';
      return { place: { file, line: 1, element }, problem: { message: `Nothing that runs calls ${element}.`, fix } };
    }
    const importer = importers.get(file);
    return at(file, 1, {
      message: importer ? `Only dead files import it, such as ${importer}.` : 'Nothing imports it.',
      fix: leave,
    });
  });
  return findingsOf(UNUSED_FILE, cases);
}

export function testFindings(gaps: TestGap[]): CodeFinding[] {
  const cases = gaps.map(({ path, complexity, coverage }) => {
    const gap = coverage
      ? `Tests run ${coverage.covered} of its ${countOf(coverage.lines, 'line')}`
      : 'No test reaches it';
    return at(path, 1, { message: `${gap}; its functions have a complexity of ${complexity} in all.` });
  });
  return findingsOf(UNTESTED_FILE, cases);
}

export function duplicateFindings(groups: FunctionPlace[][]): CodeFinding[] {
  const cases = groups.flatMap(([first, ...others]) => {
    if (!first) return [];
    const places = others.map(({ path, line, name }) => `${name} at ${path}:${line}`);
    const message = `${first.name} (${countOf(first.length, 'line')}) is the same but for names as ${shortList(places, ', ')}.`;
    return at(first.path, first.line, { location: first.name, message });
  });
  return findingsOf(DUPLICATE_FUNCTION, cases);
}
