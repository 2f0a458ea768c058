import { yieldToEventLoop } from '../../../platform/event-loop.ts';
import { isProse } from '../../sources/languages.ts';
import type { Codebase } from '../codebase.ts';
import { type FileFacts, familyOf } from '../parsing/file-facts.ts';
import { isAuxiliary, productEntryPoints } from './entry-points.ts';
import { PossibleUses } from './possible-uses.ts';

export interface Withheld {
  path: string;
  reason: string;
}

/** Of the files that no entry point reaches: those that are dead, and those that something else may load. */
export async function findDeadFiles(codebase: Codebase): Promise<{ dead: string[]; withheld: Withheld[] }> {
  const { files, graph } = codebase;
  const code = [...files.values()].filter(({ language, isLeftOut }) => familyOf(language) && !isLeftOut);
  const product = productEntryPoints(codebase);
  const possibleUses = new PossibleUses(codebase, product);
  const entryPoints = new Set(product);
  const reasons = new Map<string, string>();
  for (const file of code) if (isAuxiliary(file, codebase)) entryPoints.add(file.path);
  const reachedAtOnce = graph.reachedFrom(entryPoints);
  for (const file of code.filter(({ path }) => !reachedAtOnce.has(path))) {
    await yieldToEventLoop();
    const mentioner = possibleUses.mentionerOf(file);
    const isStarted = mentioner !== undefined && startsWhatItNames(mentioner);
    const reason = isStarted ? undefined : possibleUses.about(file);
    if (isStarted) entryPoints.add(file.path);
    else if (reason) reasons.set(file.path, reason);
  }
  const live = graph.reachedFrom(entryPoints);
  const maybeUsed = graph.reachedFrom(reasons.keys());
  const dead: string[] = [];
  const withheld: Withheld[] = [];
  for (const { path, functions } of code) {
    const isPackageMarker = path.endsWith('__init__.py') && functions?.length === 0;
    if (live.has(path) || isPackageMarker) continue;
    const root = maybeUsed.get(path);
    if (root === undefined) dead.push(path);
    else withheld.push({ path, reason: reasons.get(path) ?? `${root} leads to it, and may be in use` });
  }
  return { dead, withheld };
}

/** A manifest, a shell script, a page, or a component in a language that has no import graph here. */
function startsWhatItNames({ path, language, functions, isLeftOut }: FileFacts): boolean {
  return !functions && !isLeftOut && (!isProse(language) || path.endsWith('.mdx'));
}
