import { addTo } from '../../platform/groups.ts';
import type { FileFacts } from './parsing/file-facts.ts';

export interface FunctionPlace {
  path: string;
  name: string;
  line: number;
  length: number;
}

/** Groups of functions that are the same but for names, those that repeat most lines first. */
export function findDuplicates(files: FileFacts[]): FunctionPlace[][] {
  const counts = new Map<string, number>();
  for (const { functions = [] } of files)
    for (const { shape } of functions) if (shape) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  const groups = new Map<string, FunctionPlace[]>();
  for (const { path, functions = [] } of files) {
    let outer = { end: 0, copies: 0 };
    for (const { shape = '', name, line, length } of functions) {
      const copies = counts.get(shape) ?? 0;
      // A function inside a duplicate is repeated because that one is.
      const isInside = line + length <= outer.end;
      if (copies < 2 || (isInside && copies === outer.copies)) continue;
      if (!isInside) outer = { end: line + length, copies };
      addTo(groups, shape, { path, name, line, length });
    }
  }
  const repeated = (group: FunctionPlace[]): number => (group.length - 1) * (group[0]?.length ?? 0);
  return [...groups.values()].filter((group) => group.length > 1).sort((a, b) => repeated(b) - repeated(a));
}
