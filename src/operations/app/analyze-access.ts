import * as z from 'zod';
import type { AccessReport } from '../../app/analysis/access/report.ts';
import { log } from '../../platform/log.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { cursorArgument, paginate, type View } from '../reply.ts';
import { elementText } from './access-element-text.ts';
import { levelNotice, roleText, summaryText } from './access-text.ts';
import { openApp } from './project.ts';
import { gapWarning, optionalName, paragraphs, projectPathArgument } from './shared.ts';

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
  render(result: AccessResult, { role, element, project_path, cursor }: Arguments, view: View): string {
    if (result.csv !== undefined) return result.csv;
    const ask = (question: { role?: string; element?: string }): string =>
      view.call('access', { ...question, project_path });
    const { title, body } = result.element
      ? elementText(result.element, result)
      : (role?.trim() ? roleText : summaryText)(result, ask);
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
