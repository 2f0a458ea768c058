import type { Hit } from '../../code/retrieval/searcher.ts';
import type { SearchResult } from '../../code/workspace.ts';
import { brief, countOf, startWithin } from '../../platform/text.ts';
import { fence, type View } from '../reply.ts';
import { emptyText, progressText, skippedText, vectorShortfall } from './status-text.ts';

export interface ResultPage {
  path: string | undefined;
  offset: number;
  /** The call that goes on after the first `shown` results. */
  next(shown: number): string;
}

/** The least that is worth showing of a result, in bytes. */
const LEAST_SNIPPET = 300;
const LONGEST_LINE = 400;

export function searchText(
  { query, results, index, byMeaningOnly }: SearchResult,
  page: ResultPage,
  view: View,
): string {
  if (index.chunks === 0 && !index.progress) return emptyText(index);
  const notes = [
    byMeaningOnly && 'None of these has a word of the query: they are only the nearest in meaning.',
    index.progress && `This answer comes from part of the index. ${progressText(index)}`,
    !index.progress && vectorShortfall(index, view),
    skippedText(index.skipped.filter(({ reason }) => reason === 'unreadable' || reason === 'too large')),
  ].filter(Boolean);
  const where = page.path ? ` in paths like ${brief(page.path, 200)}` : '';
  const found = results.length > 0 ? countOf(results.length, 'result') : 'No results';
  const head = [`${found} for "${brief(query, 200)}"${where}, in ${index.workspace}.`, ...notes].join('\n');

  const reply = (shown: number, bytes: number): string => {
    const hits = results.slice(0, shown).map((hit, at) => hitText(hit, page.offset + at + 1, bytes, view));
    const more = shown < results.length ? [`${results.length - shown} more: ${page.next(shown)}`] : [];
    return [head, ...hits, ...more].join('\n\n');
  };
  // Snippets shrink before any result is dropped.
  let [shown, bytes] = [results.length, view.budget];
  while (shown > 1 || bytes > LEAST_SNIPPET) {
    if (Buffer.byteLength(reply(shown, bytes)) <= view.budget) break;
    if (bytes > LEAST_SNIPPET) bytes = Math.floor(bytes * 0.85);
    else shown--;
  }
  return reply(shown, bytes);
}

function hitText(hit: Hit, rank: number, bytes: number, view: View): string {
  const { path, startLine, endLine, score, element, kind, language, translation } = hit;
  const part = translation ? `the ${translation} texts` : `lines ${startLine}-${endLine}`;
  const relevance = `relevance ${Math.round(score * 100)}%`;
  const heading = element
    ? `### ${rank}. ${kind} ${element} (${relevance})\n${path}, ${part} of ${view.call('describe', { name: element })}`
    : `### ${rank}. ${path}:${startLine}-${endLine} (${relevance})`;
  const { text, from, to } = excerpt(hit, bytes);
  const cut =
    text === hit.content ? '' : `\nShortened to lines ${from}-${to}; the ${element ? 'element' : 'file'} has the rest.`;
  return `${heading}\n${fence(text, language)}${cut}`;
}

/** The lines around the best one that fit. */
function excerpt({ content, startLine, bestLine }: Hit, bytes: number): { text: string; from: number; to: number } {
  const isWhole = Buffer.byteLength(content) <= bytes;
  const longest = Math.max(Math.min(bytes, LONGEST_LINE), content.includes('\n') ? 0 : bytes);
  const lines = content
    .split('\n')
    .map((line) => (isWhole || Buffer.byteLength(line) <= longest ? line : `${startWithin(line, longest)}…`));
  const best = bestLine - startLine;
  let [first, last] = [0, lines.length - 1];
  while (first < last && Buffer.byteLength(lines.slice(first, last + 1).join('\n')) > bytes) {
    // What follows a line tends to say more than what comes before it.
    if (last - best > 2 * (best - first)) last--;
    else first++;
  }
  return { text: lines.slice(first, last + 1).join('\n'), from: startLine + first, to: startLine + last };
}
