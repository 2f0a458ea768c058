import type { CodeHealth, LanguageCount } from '../../code/health/analyze.ts';
import type { CodeFinding, Topic } from '../../code/health/rules.ts';
import { brief, countOf, grouped } from '../../platform/text.ts';
import type { CallInput } from '../reply.ts';
import { paragraphs } from '../reply.ts';
import { folderDiagram } from './import-diagram.ts';

export const TOPICS = ['complexity', 'dependencies', 'dead', 'tests', 'duplicates'] as const satisfies Topic[];

/** The call that repeats this one with other arguments. */
type Call = (changes: CallInput) => string;

interface Section {
  title: string;
  /** What the findings are, with their total. */
  lead(health: CodeHealth, count: number): string;
  /** What only the topic's own reply has. */
  details?(health: CodeHealth): string;
}

const IN_SUMMARY = { hotSpots: 5, others: 3, unparsed: 3 };
const NEEDS_IMPORTS: Topic[] = ['dependencies', 'dead', 'tests'];

const SECTIONS: Record<Topic, Section> = {
  complexity: {
    title: 'Hot spots',
    lead: ({ hasHistory }: CodeHealth, count: number): string =>
      `${countOf(count, 'function')} past a limit, tests and scripts aside. ` +
      (hasHistory ? 'Complexity is weighed by how often the file changes.' : 'There is no git history to weigh by.'),
    details: ({ unparsed }: CodeHealth): string =>
      list('Not parsed', unparsed, ({ path, reason }) => `${path}: ${reason}`),
  },
  dependencies: {
    title: 'Dependencies',
    lead: ({ imports, cycles, unresolvedImports }: CodeHealth, count: number): string =>
      `${countOf(imports.length, 'import')} between files, ${grouped(unresolvedImports.length)} unresolved, ` +
      `${countOf(cycles.length, 'cycle')}${count < cycles.length ? ` (${cycles.length - count} within one Java package)` : ''}.`,
    details: ({ imports, unresolvedImports }: CodeHealth): string =>
      paragraphs(
        folderDiagram(imports),
        list('Unresolved', unresolvedImports, ({ from, specifier }) => `${from}: ${brief(specifier, 200)}`),
      ),
  },
  dead: {
    title: 'Dead files',
    lead: ({ withheld }: CodeHealth, count: number): string =>
      `${countOf(count, 'file')} that no entry point reaches` +
      (withheld.length > 0 ? `, and no verdict on ${grouped(withheld.length)} that something else may load.` : '.'),
    details: ({ withheld }: CodeHealth): string =>
      list('No verdict', withheld, ({ path, reason }) => `${path}: ${reason}`),
  },
  tests: { title: 'Test gaps', lead: testsLead },
  duplicates: {
    title: 'Duplicates',
    lead: (_: CodeHealth, count: number): string => `${countOf(count, 'function')} with a copy.`,
  },
};

/** Without a topic, the first few findings of each. */
export function healthText(health: CodeHealth, show: Topic | undefined, call: Call): { head: string; body: string } {
  const judged = health.languages.filter((each) => each.judged !== 'not');
  const head = paragraphs(overview(health, judged), limits(health, call));
  if (judged.length === 0) return { head, body: '' };
  const topics = show ? [show] : TOPICS;
  const sections = topics.map((topic) => sectionText(health, topic, show ? undefined : call({ show: topic })));
  return { head, body: paragraphs(oneFileText(health), ...sections) };
}

function overview({ functions, selected }: CodeHealth, judged: LanguageCount[]): string {
  if (selected?.length === 0) return 'No file matches the path.';
  if (judged.length === 0) return 'Nothing was judged: no file is in a language that can be.';
  const files = judged.reduce((sum, each) => sum + each.files, 0);
  return `Code health: ${countOf(functions.length, 'function')} in ${countOf(files, 'file')} (${named(judged)}).`;
}

/** What the figures leave out. */
function limits({ languages, unparsed, marketplaceFilesLeftOut: leftOut }: CodeHealth, call: Call): string {
  const judged = (how: LanguageCount['judged']): string => named(languages.filter((each) => each.judged === how));
  const faults = unparsed.slice(0, IN_SUMMARY.unparsed).map(({ path, reason }) => `${brief(path, 200)} (${reason})`);
  if (unparsed.length > faults.length) faults.push(`all are at the end of ${call({ show: 'complexity' })}`);
  const notes = [
    unparsed.length > 0 && `${countOf(unparsed.length, 'file')} did not parse in full: ${faults.join('; ')}.`,
    judged('not') && `Not judged: ${judged('not')}.`,
    judged('functions') && `Judged for complexity and duplicates only: ${judged('functions')}.`,
    leftOut > 0 && `${countOf(leftOut, 'Marketplace file')} left out: ${call({ include_marketplace: true })}`,
  ];
  return notes.filter(Boolean).join('\n');
}

function named(languages: LanguageCount[]): string {
  return languages.map(({ language, files }) => `${language} ${grouped(files)}`).join(', ');
}

/** `more` is the call for the whole topic, if this is the summary. */
function sectionText(health: CodeHealth, topic: Topic, more: string | undefined): string {
  const { title, lead, details } = SECTIONS[topic];
  const hasImports = health.languages.some(({ judged }) => judged === 'fully');
  const hasCoverage = topic === 'tests' && health.coverage.length > 0;
  if (NEEDS_IMPORTS.includes(topic) && !hasImports && !hasCoverage)
    return `## ${title}\nNot judged: imports are read in TypeScript, JavaScript, Java and Python only.`;
  const all = health.findings.filter(({ category }) => category === topic);
  const shown = more ? all.slice(0, topic === 'complexity' ? IN_SUMMARY.hotSpots : IN_SUMMARY.others) : all;
  const hasMore =
    shown.length < all.length || topic === 'dependencies' || (topic === 'dead' && health.withheld.length > 0);
  const lines = [`## ${title}`, lead(health, all.length), ...findingLines(shown), more && hasMore && `All: ${more}`];
  return paragraphs(lines.filter(Boolean).join('\n'), !more && details?.(health));
}

/** A fix that all share is said once. */
function findingLines(findings: CodeFinding[]): string[] {
  const [first] = findings;
  const isShared = findings.every(({ fix }) => fix === first?.fix);
  const lines = findings.map(({ file, line, location, message, fix }) => {
    return `- ${file}${location ? `:${line}` : ''}: ${message}${isShared ? '' : ` ${fix}`}`;
  });
  return first && isShared ? [`Fix: ${first.fix}`, ...lines] : lines;
}

function testsLead({ coverage, coverageReports, testFiles }: CodeHealth, count: number): string {
  const reports = coverageReports.map(({ path, modified, files }) =>
    files > 0 ? `${path} of ${modified.slice(0, 10)}` : `${path} (no figures for these files)`,
  );
  const gaps = `${countOf(count, 'live file')} without enough tests, the most complex first.`;
  const byImports =
    testFiles > 0 ? `the imports of ${countOf(testFiles, 'test file')}` : 'imports, and there are no tests';
  if (reports.length === 0) return `${gaps} Judged by ${byImports}.`;
  const [covered, lines] = (['covered', 'lines'] as const).map((key) =>
    coverage.reduce((sum, each) => sum + each[key], 0),
  );
  const figures = `Tests run ${grouped(covered ?? 0)} of ${countOf(lines ?? 0, 'line')}, by ${brief(reports.join(', '), 500)}.`;
  return `${gaps} ${figures} Files that no report has are judged by ${byImports}.`;
}

/** When the path names one file: its neighbours in the graph, and its functions. */
function oneFileText({ selected = [], imports, functions, languages }: CodeHealth): string {
  const [path] = selected;
  if (path === undefined || selected.length > 1) return '';
  const importers = imports.filter(({ to }) => to === path);
  const imported = imports.filter(({ from }) => from === path);
  const mostComplex = functions.toSorted((a, b) => b.complexity - a.complexity);
  return paragraphs(
    `## ${path}`,
    languages[0]?.judged === 'fully' && (list('Imported by', importers, ({ from }) => from) || 'No file imports it.'),
    list('Imports', imported, ({ to }) => to),
    list(
      'Functions, with their complexity',
      mostComplex,
      (each) => `${each.name}, line ${each.line}: ${each.complexity}`,
    ),
  );
}

function list<Item>(title: string, items: Item[], lineOf: (item: Item) => string): string {
  if (items.length === 0) return '';
  return [`${title} (${grouped(items.length)}):`, ...items.map((item) => `- ${lineOf(item)}`)].join('\n');
}
