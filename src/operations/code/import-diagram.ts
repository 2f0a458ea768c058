import type { CodeHealth } from '../../code/health/analyze.ts';
import { folderOf } from '../../code/sources/paths.ts';
import { mermaidText } from '../mermaid.ts';
import { fence } from '../reply.ts';

const MOST_FOLDERS = 16;
const MOST_ARROWS = 50;

/** A Mermaid picture of the imports between folders, which are merged from the deepest up until few enough are left. */
export function folderDiagram(imports: CodeHealth['imports']): string {
  const folders = [...new Set(imports.flatMap(({ from, to }) => [folderOf(from), folderOf(to)]))];
  const cutAt = (depth: number, folder: string): string => folder.split('/').slice(0, depth).join('/');
  const countAt = (depth: number): number => new Set(folders.map((folder) => cutAt(depth, folder))).size;
  let depth = folders.reduce((deepest, folder) => Math.max(deepest, folder.split('/').length), 1);
  while (depth > 1 && countAt(depth) > MOST_FOLDERS && countAt(depth - 1) > 2) depth--;
  const arrows = new Map<string, { ends: string[]; count: number }>();
  for (const { from, to } of imports) {
    const ends = [from, to].map((path) => cutAt(depth, folderOf(path)));
    const key = ends.join('\0');
    if (ends[0] !== ends[1]) arrows.set(key, { ends, count: (arrows.get(key)?.count ?? 0) + 1 });
  }
  if (arrows.size === 0) return '';
  const shown = [...arrows.values()].sort((a, b) => b.count - a.count).slice(0, MOST_ARROWS);
  const nodes = [...new Set(shown.flatMap(({ ends }) => ends))];
  const lines = [
    'flowchart LR',
    ...nodes.map((folder, at) => `  n${at}["${mermaidText(folder || '.')}"]`),
    ...shown.map(({ ends, count }) => `  ${ends.map((folder) => `n${nodes.indexOf(folder)}`).join(` -->|${count}| `)}`),
  ];
  const lead = shown.length < arrows.size ? `, the ${shown.length} strongest of ${arrows.size} links` : '';
  return `Imports between folders${lead}:\n${fence(lines.join('\n'), 'mermaid')}`;
}
