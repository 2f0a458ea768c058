// A team's own rules: each is a query over the catalog, and each row that it gives is a finding.
import * as z from 'zod';
import type { Cell } from '../../../platform/csv.ts';
import { UserError } from '../../../platform/errors.ts';
import { addTo } from '../../../platform/groups.ts';
import { brief } from '../../../platform/text.ts';
import type { Rows } from '../../catalog/sql/protocol.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import { type Problem, SEVERITIES } from '../rule.ts';
import { CATEGORIES, type ReviewRule } from './rule.ts';

/** With a hyphen, as `mxpert-ignore` needs to tell a rule's name from a reason. */
export const TEAM_RULE_ID = /^[a-z][a-z\d]*(-[a-z\d]+)+$/;

const sentence = z.string().trim().min(1).max(1000);

export const teamRuleSchema = z.strictObject({
  // JSON has no strings of several lines, so a long statement may be a list of them.
  sql: z.union([z.string(), z.array(z.string()).transform((lines) => lines.join('\n'))]),
  message: sentence,
  severity: z.enum(SEVERITIES),
  category: z.enum(CATEGORIES).default('upkeep'),
  why: sentence.default('The team has agreed on this rule.'),
  fix: sentence.default('Change the element so that it keeps the rule.'),
});

export type TeamRule = z.output<typeof teamRuleSchema> & { id: string };

const PLACEHOLDER = /\{(\w+)\}/g;

/** The rule that a query's rows stand for. Throws if they do not fit it, since findings would be lost in silence. */
export function ruleFromRows({ sql: _, message, ...rule }: TeamRule, { columns, rows }: Rows, app: App): ReviewRule {
  for (const [, name = ''] of message.matchAll(PLACEHOLDER)) {
    if (!columns.includes(name)) throw new UserError(`Its message has {${name}}, which is no column of its query.`);
  }
  const problems = new Map<Element, Problem[]>();
  for (const row of rows) {
    const cell = (column: string): Cell => row[columns.indexOf(column)] ?? null;
    const element = elementNamed(columns.includes('element') ? cell('element') : (row[0] ?? null), cell('kind'), app);
    addTo(problems, element.owner ?? element, {
      message: message.replace(PLACEHOLDER, (_, column: string) => brief(String(cell(column) ?? ''), 200)),
      location: cell('location')?.toString() ?? (element.owner && element.name),
      documentation: element.documentation,
    });
  }
  return {
    ...rule,
    title: message.replace(PLACEHOLDER, '…'),
    practice: 'check-team-conventions',
    page: 'refguide/dev-best-practices',
    kinds: [...new Set([...problems.keys()].map(({ kind }) => kind))],
    check: (element: Element): Problem[] => problems.get(element) ?? [],
  };
}

function elementNamed(name: Cell, kind: Cell, app: App): Element {
  const namesakes = app.named(String(name));
  const element = namesakes.find((each) => each.kind === kind) ?? namesakes[0];
  if (element) return element;
  throw new UserError(
    `Its query gives "${brief(String(name))}", which is no element. Its first column, or the one named element, must hold a qualified name.`,
  );
}
