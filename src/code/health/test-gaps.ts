import type { Codebase } from './codebase.ts';
import type { FileCoverage } from './coverage.ts';
import type { FileFacts } from './parsing/file-facts.ts';
import type { TestGap } from './rules.ts';

/** A file with a smaller share of its lines run is a gap. */
const ENOUGH_COVERAGE = 0.5;

/** The tests whose imports are known: test files, and the actions that a unit test in a Mendix model leads to. */
export function testsOf({ files, apps }: Codebase): string[] {
  const isTest = ({ path, role, links }: FileFacts): boolean =>
    links !== undefined && (apps.placeOf(path)?.action?.isTested ?? role === 'test');
  return [...files.values()].filter(isTest).map(({ path }) => path);
}

/** The most complex first. A report's figures count where it has some, and else whether a test's imports lead there. */
export function findTestGaps(
  files: FileFacts[],
  codebase: Codebase,
  coverageByFile: ReadonlyMap<string, FileCoverage>,
): TestGap[] {
  const reached = codebase.graph.reachedFrom(testsOf(codebase));
  const gaps = files.flatMap(({ path, links, functions = [] }) => {
    const coverage = coverageByFile.get(path);
    const place = codebase.apps.placeOf(path);
    const isTheme = place !== undefined && !place.moduleFolder;
    const isUnreached = links !== undefined && functions.length > 0 && !isTheme && !reached.has(path);
    const isGap = coverage ? coverage.covered < coverage.lines * ENOUGH_COVERAGE : isUnreached;
    const complexity = functions.reduce((sum, each) => sum + each.complexity, 0);
    return isGap ? [{ path, complexity, coverage }] : [];
  });
  return gaps.sort((a, b) => b.complexity - a.complexity);
}
