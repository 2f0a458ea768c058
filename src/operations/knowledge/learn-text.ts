import type { Learned } from '../../knowledge/learner.ts';
import { brief, countOf } from '../../platform/text.ts';
import type { View } from '../reply.ts';
import type { Found } from './learn-files.ts';

export interface LearnedEntry extends Learned {
  /** Of one entry among several: its file, or its place in the list. */
  from?: string;
  /** The fields that were not stored. */
  leftOut?: string[];
}

export interface LearnedSeveral {
  /** Nothing was refused. */
  success: boolean;
  results: LearnedEntry[];
  errors: Found['unreadable'];
  skipped: Found['skipped'];
}

const MOST_NAMED = 20;

export function oneText(learned: LearnedEntry, view: View): string {
  const { id, duplicate, version, similar, qualityScore, qualityReasons, vectorIndexed, retired, outdated } = learned;
  const remarks = remarksOn(learned);
  if (retired || outdated) return remarks.join('\n');
  if (duplicate) {
    const known = `This is already known, as ${id}. Nothing was changed; to change its details, pass that id in \`replaces\`.`;
    return [known, ...remarks].join('\n');
  }
  const close = similar.map(
    (other) => `- ${other.id}: "${brief(other.title, 120)}" (${Math.round(100 * other.similarity)}% alike)`,
  );
  return [
    `Stored ${version > 1 ? `version ${version} of` : 'as'} ${id}. It is found by ${vectorIndexed ? 'keyword and by meaning' : 'keyword; by meaning once it has a vector'}.`,
    ...remarks,
    `Quality ${qualityScore.toFixed(2)}: ${qualityReasons.map(({ reason }) => reason).join('; ')}.`,
    ...(close.length > 0
      ? [
          `Close to these. To correct one instead of adding to it, pass its id in \`replaces\`; ${view.call('forget', { id })} removes the new one.`,
          ...close,
        ]
      : []),
  ].join('\n');
}

export function severalText({ results, errors, skipped }: LearnedSeveral): string {
  const known = results.filter(({ duplicate }) => duplicate).length;
  return [
    `Stored ${countOf(results.length - known, 'entry', 'entries')}; ${known} already known, ${errors.length} refused.`,
    ...errors.map(({ entry, error }) => `- Refused ${entry}: ${error}`),
    ...skipped.map(({ file, reason }) => `- Skipped ${file}: ${reason}`),
    ...results.flatMap((learned) => remarksOn(learned).map((remark) => `- ${learned.from}: ${remark}`)),
  ].join('\n');
}

/** All that makes what is stored differ from what was handed in. */
function remarksOn({ id, title, retired, outdated, conflict, masked, leftOut }: LearnedEntry): string[] {
  const places = masked?.map(({ field, lines }) =>
    field === 'content' ? `line${lines.length > 1 ? 's' : ''} ${listOf(lines)} (content)` : `the ${field}`,
  );
  return [
    retired && `Retired ${retired}: ${id} says this already, and now has the retired text in its history.`,
    outdated && `${id} has been corrected since it said this, and stays as it is.`,
    conflict && `Conflict in ${id}, "${brief(title)}". ${conflict}`,
    places && `Masked secrets in ${listOf(places)}. On the command line, --keep-secrets stores the text as it is.`,
    leftOut && `These fields were not understood, and are left out: ${listOf(leftOut.map((name) => brief(name, 40)))}.`,
  ].filter((remark) => typeof remark === 'string');
}

function listOf(items: (string | number)[]): string {
  const more = items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : '';
  return items.slice(0, MOST_NAMED).join(', ') + more;
}
