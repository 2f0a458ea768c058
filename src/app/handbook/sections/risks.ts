import { groupBy } from '../../../platform/groups.ts';
import { countOf } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import { RULES } from '../../rules/review/checks/index.ts';
import type { Review } from '../../rules/review/review.ts';
import type { ReviewFinding } from '../../rules/review/rule.ts';
import { code, linkTo, listed, type Phrase, paragraph, table, withCode } from '../blocks.ts';
import type { Block } from '../content.ts';

const MOST_RISKS = 12;

export function risks(app: App, { score, findings, incomplete }: Review): Block[] {
  const count = (severity: string): string =>
    countOf(findings.filter((each) => each.severity === severity).length, severity);
  const grave = findings.filter(
    ({ severity, unusedRoot }) => severity === 'error' || (severity === 'warning' && !unusedRoot),
  );
  const byRule = [...groupBy(grave, ({ rule }) => rule).values()];
  return [
    ...paragraph(
      score === null ? 'The review gives no score' : `The review scores the app ${score} of 100`,
      `, with ${count('error')} and ${count('warning')}. `,
      [
        code('mxpert review'),
        ' lists all findings, and ',
        code('mxpert upgrade'),
        ' what stands in the way of a newer Mendix.',
      ],
    ),
    ...table(
      byRule.length > MOST_RISKS ? `The ${MOST_RISKS} gravest of ${byRule.length} kinds of finding` : '',
      ['Severity', 'Risk', 'Where', 'Fix'],
      byRule.slice(0, MOST_RISKS).map((alike) => riskRow(app, alike)),
    ),
    ...table(
      'What could not be read, and may be missing from this handbook',
      ['Part', 'Why'],
      incomplete.map(({ what, why }) => [what, why]),
    ),
  ];
}

function riskRow(app: App, alike: ReviewFinding[]): Phrase[] {
  const [{ rule, severity, why, fix }] = alike as [ReviewFinding];
  const places = new Map(alike.map(({ element, kind }) => [element, linkTo(app, element, kind)]));
  const title = RULES.find(({ id }) => id === rule)?.title ?? rule;
  return [severity, withCode(`${title}. ${why}`), listed([...places.values()], 3), withCode(fix)];
}
