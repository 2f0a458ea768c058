import { yieldToEventLoop } from '../../platform/event-loop.ts';
import { maskText } from '../../platform/secrets/index.ts';
import { pathMatcher } from '../sources/globs.ts';
import { isData, isProse } from '../sources/languages.ts';
import { changeCounts } from './churn.ts';
import { codebaseOf } from './codebase.ts';
import { type CoverageReport, type FileCoverage, readCoverage } from './coverage.ts';
import { type FunctionPlace, findDuplicates } from './duplicates.ts';
import type { UnresolvedImport } from './imports/graph.ts';
import type { AppFacts } from './mendix.ts';
import { type FileFacts, familyOf } from './parsing/file-facts.ts';
import type { FunctionMeasures } from './parsing/functions.ts';
import { NODE_KINDS } from './parsing/node-kinds.ts';
import { findDeadFiles, type Withheld } from './reachability/dead-files.ts';
import { isAuxiliary } from './reachability/entry-points.ts';
import * as rules from './rules.ts';
import type { Scan } from './scanner.ts';
import { findTestGaps, testsOf } from './test-gaps.ts';

export interface HealthRequest {
  /** A glob. All files are read, and those that match are reported. */
  path?: string;
  includeMarketplace?: boolean;
  /** By the app's folder. */
  apps: ReadonlyMap<string, AppFacts>;
}

export interface LanguageCount {
  language: string;
  files: number;
  /** With `functions` there are no imports, and so no cycles, no dead files and, without a report, no test gaps. */
  judged: 'fully' | 'functions' | 'not';
}

/** Paths are from the workspace's top, with `/`. */
export interface CodeHealth {
  workspace: string;
  languages: LanguageCount[];
  functions: (FunctionMeasures & { path: string })[];
  /** Those from or to a file that is reported. */
  imports: { from: string; to: string }[];
  unresolvedImports: UnresolvedImport[];
  cycles: string[][];
  unusedFiles: string[];
  /** No entry point reaches these, but something else may load them. */
  withheld: Withheld[];
  /** The test gaps, dead files included, the most complex first. */
  untestedFiles: string[];
  testFiles: number;
  coverageReports: CoverageReport[];
  coverage: FileCoverage[];
  duplicates: FunctionPlace[][];
  /** Within a category, the most pressing first. */
  findings: rules.CodeFinding[];
  unparsed: { path: string; reason: string }[];
  /** The files that `path` matches, if it is given. */
  selected?: string[];
  marketplaceFilesLeftOut: number;
  hasHistory: boolean;
}

export async function analyzeHealth(scan: Scan, request: HealthRequest): Promise<CodeHealth> {
  const [codebase, changes] = await Promise.all([codebaseOf(scan, request.apps), changeCounts(scan.root)]);
  const { graph, apps } = codebase;
  const matches = request.path ? pathMatcher(request.path, scan.root) : (): boolean => true;
  const isWanted = ({ path }: FileFacts): boolean => request.includeMarketplace || !apps.placeOf(path)?.fromMarketplace;
  const all = [...scan.files.values()].filter(({ isLeftOut, fault }) => !isLeftOut || fault);
  const matching = all.filter(({ path }) => matches(path));
  const files = matching.filter(isWanted);
  const reported = new Set(files.map(({ path }) => path));
  const isReported = ({ path }: { path: string }): boolean => reported.has(path);
  await yieldToEventLoop();
  const product = all.filter(
    (file) => file.functions && isWanted(file) && file.role !== 'vendored' && !isAuxiliary(file, codebase),
  );

  const { dead, withheld } = await findDeadFiles(codebase);
  const unused = new Set(dead.filter((path) => reported.has(path)));
  const coverage = await readCoverage(scan.root, codebase);
  const gaps = findTestGaps(product.filter(isReported), codebase, coverage.byFile);
  await yieldToEventLoop();
  const cycles = graph.cycles().filter((cycle) => cycle.some((path) => reported.has(path)));
  const duplicates = findDuplicates(product).filter((group) => group.some(isReported));
  await yieldToEventLoop();
  const findings = [
    ...rules.complexityFindings(hotSpotsIn(product.filter(isReported), changes)),
    ...rules.cycleFindings(cycles, codebase),
    ...rules.deadFindings([...unused], codebase),
    // A dead file needs deleting, not a test.
    ...rules.testFindings(gaps.filter(({ path }) => !unused.has(path))),
    ...rules.duplicateFindings(duplicates),
  ];
  await yieldToEventLoop();
  const imports = [...graph.edges].flatMap(([from, targets]) => [...targets].map((to) => ({ from, to })));
  const wanted = new Set(all.filter(isWanted).map(({ path }) => path));
  return {
    workspace: scan.root,
    languages: languagesOf(files),
    functions: files.flatMap(({ path, functions = [] }) => functions.map(({ shape, ...rest }) => ({ path, ...rest }))),
    imports: imports.filter(({ from, to }) => reported.has(from) || (reported.has(to) && wanted.has(from))),
    unresolvedImports: graph.unresolved
      .filter(({ from }) => reported.has(from))
      .map(({ from, specifier }) => ({ from, specifier: maskText(specifier) })),
    cycles,
    unusedFiles: [...unused],
    withheld: withheld.filter(isReported),
    untestedFiles: gaps.map(({ path }) => path),
    testFiles: testsOf(codebase).length,
    coverageReports: coverage.reports,
    coverage: [...coverage.byFile.values()].filter(isReported),
    duplicates,
    findings,
    unparsed: files.flatMap(({ path, fault }) => (fault ? { path, reason: fault } : [])),
    selected: request.path ? [...reported] : undefined,
    marketplaceFilesLeftOut: matching.filter((file) => file.functions && !isWanted(file)).length,
    hasHistory: changes.size > 0,
  };
}

/** The functions past a limit. Changes weigh by their logarithm, so that a busy file does not outrank any complexity. */
function hotSpotsIn(files: FileFacts[], changes: ReadonlyMap<string, number>): rules.HotSpot[] {
  const weightOf = (spot: rules.HotSpot): number => spot.complexity * Math.log2(2 + spot.changes);
  return files
    .flatMap(({ path, functions = [] }) =>
      functions.filter(rules.adviceFor).map((each) => ({ ...each, path, changes: changes.get(path) ?? 0 })),
    )
    .sort((a, b) => weightOf(b) - weightOf(a));
}

function languagesOf(files: FileFacts[]): LanguageCount[] {
  const counts = new Map<string, number>();
  for (const { language } of files)
    if (!isProse(language) && !isData(language)) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts]
    .map(([language, count]): LanguageCount => {
      if (familyOf(language)) return { language, files: count, judged: 'fully' };
      return { language, files: count, judged: NODE_KINDS.has(language) ? 'functions' : 'not' };
    })
    .sort((a, b) => b.files - a.files);
}
