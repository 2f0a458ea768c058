import * as z from 'zod';
import type { SearchResult } from '../../code/workspace.ts';
import { Deadline } from '../../platform/deadline.ts';
import { upTo } from '../arguments.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { cursorArgument, type View } from '../reply.ts';
import { searchText } from './search-text.ts';
import { openWorkspace, workspaceArgument } from './shared.ts';

const MOST_RESULTS = 100;
/** A longer query is not repeated in the call for the next page. */
const LONGEST_ECHO = 300;

const input = {
  query: z
    .string()
    .refine(
      (text) => text.length <= 4000,
      'It is longer than the limit of 4,000 characters. Keep the part that matters.',
    )
    .trim()
    .refine((text) => text !== '', 'It is empty. Say what the code does, or give a name.')
    .describe('What the code does, a name, or exact text'),
  maxResults: z.int().min(1).max(MOST_RESULTS).optional().describe('Default 5'),
  path: upTo(1000).trim().optional().describe('Glob, such as src/**/*.ts, *.mpr or MyModule.*'),
  workspace: workspaceArgument,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

const offsetOf = (cursor: Arguments['cursor']): number => Math.min(Number(cursor ?? 0), MOST_RESULTS);

export const search = defineOperation({
  tool: 'semantic_search',
  title: 'Search code',
  command: 'search',
  route: 'POST /code-search',
  description:
    "Search the workspace's code and its Mendix model (microflows, pages, entities) by meaning or name. Indexes by itself and stays current.",
  input,
  positional: ['query'],
  flags: { maxResults: '--limit' },
  example: 'search where do we send the reset mail --limit 10',
  readOnly: true,
  async run({ query, maxResults, path, workspace, cursor }: Arguments, context: Context): Promise<SearchResult> {
    const opened = await openWorkspace(workspace, false, context);
    const request = { query, limit: maxResults, path, offset: offsetOf(cursor) };
    // A command waits for the whole index. A server answers from what is ready.
    if (!context.serving) return opened.search(request, context.follow);
    const deadline = new Deadline('answer');
    return opened.search(request, (job) => deadline.wait(job.done), deadline);
  },
  render(result: SearchResult, { query, path, workspace, cursor }: Arguments, view: View): string {
    const offset = offsetOf(cursor);
    const next = (shown: number): string => {
      const rest = { maxResults: result.results.length - shown, cursor: String(offset + shown) };
      return [query, path, workspace].join('').length > LONGEST_ECHO
        ? `the same search with cursor "${rest.cursor}"`
        : view.call('search', { query, path, workspace, ...rest });
    };
    return searchText(result, { path, offset, next }, view);
  },
});
