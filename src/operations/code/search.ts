import { join } from 'node:path';
import * as z from 'zod';
import type { OpenMerge } from '../../app/diff/merge.ts';
import type { Hit } from '../../code/retrieval/searcher.ts';
import type { SearchResult } from '../../code/workspace.ts';
import { Deadline } from '../../platform/deadline.ts';
import { numericFingerprint } from '../../platform/hash.ts';
import { upTo } from '../arguments.ts';
import type { Context } from '../context.ts';
import { checkCursor, cursorArgument, readCursor, writeCursor } from '../cursor.ts';
import { mergeAt } from '../notices.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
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

const offsetOf = (cursor: Arguments['cursor']): number => Math.min(readCursor(cursor).position, MOST_RESULTS);
type Result = SearchResult & { merge?: OpenMerge };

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
  async run({ query, maxResults, path, workspace, cursor }: Arguments, context: Context): Promise<Result> {
    const opened = await openWorkspace(workspace, false, context);
    const deadline = new Deadline('answer');
    // A command waits for the whole index. A server answers from what is ready.
    const find = (offset: number, limit: number | undefined): Promise<SearchResult> =>
      context.serving
        ? opened.search({ query, path, offset, limit }, (job) => deadline.wait(job.done), deadline)
        : opened.search({ query, path, offset, limit }, context.follow);
    const [given, offset] = [readCursor(cursor), offsetOf(cursor)];
    const result = await find(offset, maxResults);
    if (given.check !== undefined) {
      const { results } = await find(0, offset + result.results.length);
      checkCursor(given, checkOf(results.slice(0, offset)));
    }
    const merge = await mergeBehind(result, context);
    return { ...(merge && { merge }), ...result };
  },
  render(result: SearchResult, { query, path, workspace, cursor }: Arguments, view: View): string {
    const { results, index } = result;
    const offset = offsetOf(cursor);
    // While the index grows the order changes at every call, as the reply says, and a check would refuse each next page.
    const isGrowing = index.progress !== undefined || index.vectors.state === 'partial';
    const before = offset > 0 ? readCursor(cursor).check : 0;
    const next = (shown: number): string => {
      const check = isGrowing || before === undefined ? undefined : before + checkOf(results.slice(0, shown));
      const rest = { maxResults: results.length - shown, cursor: writeCursor({ position: offset + shown, check }) };
      return [query, path, workspace].join('').length > LONGEST_ECHO
        ? `the same search with maxResults ${rest.maxResults} and cursor "${rest.cursor}"`
        : view.call('search', { query, path, workspace, ...rest });
    };
    return searchText(result, { path, offset, next }, view);
  },
});

/** A sum, so that a page can add its results to those of the pages before it. */
function checkOf(hits: Hit[]): number {
  const places = hits.map(({ path, element, translation, startLine }) =>
    [path, element, translation, startLine].join(),
  );
  return places.reduce((sum, place) => sum + (numericFingerprint(place) % 2 ** 32), 0);
}

/** The open merge of an app that results come from or, without results, of the app that may only seem to lack them. */
async function mergeBehind({ results, index }: SearchResult, context: Context): Promise<OpenMerge | undefined> {
  const paths = results.length > 0 ? results.filter(({ element }) => element).map(({ path }) => path) : ['.'];
  const merges = await Promise.all([...new Set(paths)].map((path) => mergeAt(join(index.workspace, path), context)));
  return merges.find((merge) => merge?.conflicted) ?? merges.find(Boolean);
}
