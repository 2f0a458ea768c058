import type { UnreadPart } from '../model/elements.ts';
import { MODULE_PROTECTED, SOURCE_TOO_LARGE } from '../mpr/app-files.ts';

/**
 * The gaps that may hide a finding, and so rule out a score and a pass. A sound app has the other two kinds for good: a
 * protected module, which no tool can read, and a script too large to be anything but a bundled library.
 */
export function blockingGaps(gaps: UnreadPart[]): UnreadPart[] {
  const isProtectedModule = ({ why }: UnreadPart): boolean => why === MODULE_PROTECTED;
  const isBundledScript = ({ what, why }: UnreadPart): boolean =>
    what.startsWith('javascriptsource/') && why === SOURCE_TOO_LARGE;
  return gaps.filter((gap) => !isProtectedModule(gap) && !isBundledScript(gap));
}
