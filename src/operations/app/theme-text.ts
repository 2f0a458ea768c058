import type { ThemeFinding, ThemeReport } from '../../app/rules/theme/analyze.ts';
import type { Category } from '../../app/rules/theme/rules.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief, countOf } from '../../platform/text.ts';
import type { View } from '../reply.ts';
import { paragraphs } from '../reply.ts';

const TITLES: [Category, string][] = [
  ['structure', 'Structure'],
  ['scssQuality', 'SCSS quality'],
  ['colors', 'Colours'],
  ['overrides', 'Overrides'],
  ['performance', 'Performance'],
  ['maintainability', 'Maintainability'],
];
/** The findings that a short reply shares out among its rules. */
const SHORT_LIST = 16;

export function headingOf({ grade, score, atlas }: ThemeReport): string {
  const name = atlas.generation === 1 ? 'Atlas 1 or older' : `Atlas ${atlas.version ?? atlas.generation}`;
  const title = grade === null ? 'Theme, partly read and so not graded' : `Theme grade ${grade} (${score}/100)`;
  return `# ${title}: ${name}, on ${atlas.cssVariables ? 'CSS' : 'Sass'} variables`;
}

export function overviewOf(report: ThemeReport, detailed: boolean): string {
  const { categoryScores, verdicts, files, modules, exclusions, notChecked } = report;
  const owners = [...groupBy(modules, ({ owner }) => owner)].map(
    ([owner, all]) => `- themesource, ${owner}: ${all.map(({ name }) => name).join(', ')}`,
  );
  return paragraphs(
    report.grade !== null &&
      TITLES.map(([category, title]) => `- ${title}: ${categoryScores[category]} ${verdicts[category]}`).join('\n'),
    `Judged ${countOf(files.length, 'style sheet')} of the app's own. Atlas and Marketplace modules are read, not judged.`,
    detailed && owners.join('\n'),
    exclusions.length > 0 && `Atlas styling switched off: ${brief(exclusions.join(', '), 1000)}.`,
    ...notChecked.map((why) => `Not checked. ${why}`),
  );
}

export function findingsText(findings: ThemeFinding[], detailed: boolean, callForAll: string, view: View): string {
  if (findings.length === 0) return 'No findings.';
  const rules = [...groupBy(findings, ({ rule }) => rule).values()];
  const most = detailed ? findings.length : Math.max(1, Math.floor(SHORT_LIST / rules.length));
  const sections = rules.map((all) => ruleText(all, most));
  const [{ practice: ref } = { practice: '' }] = findings;
  return paragraphs(
    ...sections,
    rules.some((all) => all.length > most) && `For all ${countOf(findings.length, 'finding')}: ${callForAll}`,
    `To read a practice: ${view.call('read', { ref })}`,
  );
}

function ruleText(all: ThemeFinding[], most: number): string {
  const [first] = all;
  const shown = all.slice(0, most);
  const sharesFix = shown.length > 1 && shown.every(({ fix }) => fix === first?.fix);
  const lines = shown.map(({ file, line, element, message, fix }) =>
    `- ${element ?? `${file}:${line}`}: ${message}${sharesFix ? '' : ` Fix: ${fix}`}`.replace(/\s+/g, ' '),
  );
  return [
    `## ${first?.rule}: ${first?.severity}, ${countOf(all.length, 'finding')} (${first?.practice})`,
    ...lines,
    ...(all.length > most ? [`- and ${all.length - most} more`] : []),
    ...(sharesFix ? [`Fix: ${first?.fix}`] : []),
  ].join('\n');
}
