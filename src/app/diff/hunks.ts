import { structuredPatch } from 'diff';

/** Past this many edits the search for the shortest diff takes seconds, and nobody reads the result line by line. */
const MOST_EDITS = 2000;

export const marked = (mark: '+' | '-', text: string): string[] => text.split('\n').map((line) => mark + line);

/** The hunks of a unified diff. */
export function diffLines(before: string, after: string): string[] {
  const options = { context: 2, maxEditLength: MOST_EDITS };
  const patch = structuredPatch('', '', `${before}\n`, `${after}\n`, '', '', options);
  if (!patch) return [...marked('-', before), ...marked('+', after)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}
