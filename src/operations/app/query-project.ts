import * as z from 'zod';
import type { UnreadPart } from '../../app/model/elements.ts';
import type { SecurityLevel } from '../../app/model/project/security.ts';
import type { Cell } from '../../platform/csv.ts';
import { UserError } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { cursorArgument } from '../cursor.ts';
import { defineOperation, type Input } from '../operation.ts';
import { fence, paginate, paragraphs, type View } from '../reply.ts';
import { levelNotice } from './access-phrases.ts';
import { openCatalog } from './project.ts';
import { gapWarning, projectPathArgument } from './shared.ts';

const input = {
  sql: z.string().optional().describe('One SQLite SELECT'),
  format: z.enum(['text', 'csv']).optional().describe('The form of the rows'),
  project_path: projectPathArgument,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

export interface QueryResult {
  columns: string[];
  rows: Record<string, Cell>[];
  total: number;
  incomplete: UnreadPart[];
  /** Set if the statement names a table of access rules, which apply in full only at Production level. */
  securityLevel?: SecurityLevel;
  /** Without `sql` the rows are the tables, and these are statements by the question that they answer. */
  examples?: Record<string, string>;
  /** With the format `csv`. */
  csv?: string;
}

const RULE_TABLES = /\b(permissions|access_rules)\b/i;

export const queryProject = defineOperation({
  tool: 'query_project',
  title: 'Query the app',
  command: 'query',
  route: 'POST /query-project',
  description:
    'Answer a question about all elements of a Mendix app with SQL: documents, entities, activities, widgets, texts, references, endpoints, outgoing calls. Call without sql for the tables and examples.',
  input,
  positional: ['sql'],
  cliOnly: ['format'],
  example: 'query "SELECT flow, method, url FROM calls_out" --format csv',
  readOnly: true,
  async run({ sql = '', format, project_path }: Arguments, context: Context): Promise<QueryResult> {
    if (!sql.trim()) {
      if (format === 'csv') throw new UserError('--format csv is for the rows of a statement. Give one.');
      return tablesAndExamples();
    }
    const runner = (await context.apps()).sql;
    runner.prepare();
    const catalog = await openCatalog(project_path, context);
    const { columns, rows } = await runner.run(catalog.file, sql);
    const { gaps, unreadLibraries } = catalog.summary;
    const result = resultOf(columns, rows, /\blibraries\b/i.test(sql) ? [...gaps, ...unreadLibraries] : gaps);
    if (RULE_TABLES.test(sql)) result.securityLevel = catalog.summary.securityLevel;
    if (format !== 'csv') return result;
    // A warning among the rows would be read as one of them.
    for (const warning of [levelNotice(result), gapWarning(result.incomplete)]) if (warning) log('warn', warning);
    return { ...result, csv: (await import('../../platform/csv.ts')).csvOf(result.columns, rows) };
  },
  render(result: QueryResult, { sql, project_path, cursor }: Arguments, view: View): string {
    const { columns, rows, total, incomplete, examples, csv } = result;
    if (csv !== undefined) return csv;
    if (examples) return tablesText(rows, examples);
    const heading = lineOf(columns);
    return paginate(
      {
        head: paragraphs(levelNotice(result), gapWarning(incomplete), `${countOf(total, 'row')}.`),
        body: rows.map((row) => lineOf(columns.map((column) => row[column] ?? null))).join('\n'),
        cursor,
        wrap: (part) => (total > 0 ? fence(`${heading.slice(0, LONGEST_HEADING)}\n${part}`) : ''),
        next: (next) => nextCall({ sql, project_path, cursor: next }, view),
      },
      view,
    );
  },
});

const LONGEST_HEADING = 1000;
const LONGEST_REPEATED_SQL = 500;

function nextCall({ sql = '', project_path, cursor }: Arguments, view: View): string {
  const isShort = sql.length <= LONGEST_REPEATED_SQL;
  return `${view.call('query', { sql: isShort ? sql : undefined, project_path, cursor })}${isShort ? '' : ', with the same sql'}`;
}

function resultOf(names: string[], rows: Cell[][], incomplete: UnreadPart[]): QueryResult {
  // A join can give two columns one name, and a row needs a key for each.
  const columns: string[] = [];
  for (const name of names) {
    let unique = name;
    for (let number = 2; columns.includes(unique); number++) unique = `${name}_${number}`;
    columns.push(unique);
  }
  const keyed = rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index] ?? null])));
  return { columns, rows: keyed, total: rows.length, incomplete };
}

async function tablesAndExamples(): Promise<QueryResult> {
  const { PUBLIC_TABLES } = await import('../../app/catalog/schema.ts');
  const { EXAMPLES } = await import('../../app/catalog/examples.ts');
  const rows = PUBLIC_TABLES.map(({ name, columns, note }) => [name, columns.join(', '), note]);
  return { ...resultOf(['table', 'columns', 'note'], rows, []), examples: EXAMPLES };
}

function tablesText(tables: QueryResult['rows'], examples: Record<string, string>): string {
  const statements = Object.entries(examples).map(([question, sql]) => `-- ${question}\n${sql}`);
  return paragraphs(
    '# The catalog of a Mendix app',
    'SQLite, one SELECT a call. Names are qualified (Module.Name), and booleans are 0 and 1. Marketplace modules and excluded documents are in it, System is not.',
    tables.map(({ table, columns, note }) => `- ${table}(${columns})${note ? `: ${note}` : ''}`).join('\n'),
    fence(statements.join('\n'), 'sql'),
  );
}

function lineOf(cells: Cell[]): string {
  return cells
    .map((cell) =>
      String(cell ?? 'NULL')
        .replace(/\r\n?|\n/g, '\\n')
        .replaceAll('|', '\\|'),
    )
    .join(' | ');
}
