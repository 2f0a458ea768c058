import * as z from 'zod';
import type { AccessReport } from '../../app/analysis/access/report.ts';
import { log } from '../../platform/log.ts';
import type { Context } from '../context.ts';
import { cursorArgument } from '../cursor.ts';
import { defineOperation, type Input } from '../operation.ts';
import { paginate, paragraphs, type View } from '../reply.ts';
import { elementText } from './access-element-text.ts';
import { type AccessText, type Ask, levelNotice } from './access-phrases.ts';
import { roleText } from './access-role-text.ts';
import { summaryText } from './access-summary-text.ts';
import { openApp } from './project.ts';
import { gapWarning, optionalName, projectPathArgument } from './shared.ts';

const input = {
  role: optionalName.describe('A user or module role'),
  element: optionalName.describe('An entity, attribute, page or flow'),
  format: z.enum(['text', 'csv']).optional().describe('csv has one right a row'),
  project_path: projectPathArgument,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

export interface AccessResult extends AccessReport {
  /** With the format `csv`. */
  csv?: string;
}

export const analyzeAccess = defineOperation({
  tool: 'analyze_access',
  title: 'Who can do what',
  command: 'access',
  description:
    'Who can do what in a Mendix app: what a role opens, runs, reads, writes and deletes, or who can use an element. Also what flows and services reach past the access rules.',
  input,
  cliOnly: ['format'],
  example: 'access --role Anonymous',
  readOnly: true,
  async run({ role, element, format, project_path }: Arguments, context: Context): Promise<AccessResult> {
    const { model } = await openApp(project_path, context);
    const report = (await import('../../app/analysis/access/report.ts')).analyzeAccess(model, { role, element });
    if (format !== 'csv') return report;
    // A warning among the rows would be read as one of them.
    for (const warning of [levelNotice(report), gapWarning(report.incomplete)]) if (warning) log('warn', warning);
    return { ...report, csv: (await import('../../app/analysis/access/csv.ts')).accessCsv(report) };
  },
  render(result: AccessResult, asked: Arguments, view: View): string {
    const { role, element, project_path, cursor } = asked;
    if (result.csv !== undefined) return result.csv;
    const { title, body } = textOf(result, asked, view);
    return paginate(
      {
        head: paragraphs(levelNotice(result), `# ${title}`, gapWarning(result.incomplete)),
        body,
        cursor,
        next: (next) => view.call('access', { role, element, project_path, cursor: next }),
      },
      view,
    );
  },
});

/** What the head of a reply may take, with a warning. */
const HEAD_BYTES = 1200;

function textOf(report: AccessReport, { role, project_path, cursor }: Arguments, view: View): AccessText {
  if (report.element) return elementText(report.element, report);
  const ask: Ask = (question) => view.call('access', { ...question, project_path });
  if (!role?.trim()) return summaryText(report, ask);
  const full = roleText(report, ask);
  if (cursor || Buffer.byteLength(full.body) <= view.budget - HEAD_BYTES) return full;
  const condensed = roleText(report, ask, view.call('access', { role, project_path, cursor: '0' }));
  // A cursor counts in the full text, so a condensed one must be the only page.
  return Buffer.byteLength(condensed.body) <= view.budget - HEAD_BYTES ? condensed : full;
}
