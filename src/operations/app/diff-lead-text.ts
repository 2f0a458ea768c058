// What a diff leads with: conflicts, then rights, then what can lose data.
import type { Conflict } from '../../app/diff/conflicts.ts';
import type { DataLoss } from '../../app/diff/data-loss.ts';
import type { RightChange, RightsDiff } from '../../app/diff/rights.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief, countOf } from '../../platform/text.ts';
import { paragraphs } from '../reply.ts';
import { xpathText } from './access-phrases.ts';

/** Above this, each side is shown by its changes to the base. */
const MOST_WHOLE_LINES = 30;
const MOST_LINES = 15;
const MOST_NAMES = 8;

export function conflictsText(conflicts: Conflict[] | undefined): string {
  if (!conflicts) return '';
  if (conflicts.length === 0)
    return 'No element is known to have changed on both sides: the conflict is in the files that hold them.';
  return paragraphs(
    `${countOf(conflicts.length, 'element')} in conflict. Mine is HEAD, so in a rebase it is the branch that you rebase onto.`,
    ...conflicts.map(conflictText),
  );
}

function conflictText({ kind, name, base, mine, theirs, mineDiff, theirsDiff }: Conflict): string {
  const side = (label: string, text: string | null | undefined, diff?: string): string => {
    if (!text) return `--- ${label}: ${text === null ? 'does not exist' : 'git does not have this side'}`;
    const asChanges = base && diff && (mine === theirs || text.split('\n').length > MOST_WHOLE_LINES);
    return asChanges ? `--- ${label}, as changes to the base\n${diff}` : `--- ${label}\n${text}`;
  };
  return [
    `=== conflict in ${kind} ${name}`,
    side('base', base),
    side('mine', mine, mineDiff),
    side('theirs', theirs, theirsDiff),
    ...(mineDiff && mineDiff === theirsDiff ? ['The two differ in a value that is not shown, such as a secret.'] : []),
  ].join('\n');
}

export function rightsText({ settings, changes }: RightsDiff): string {
  if (settings.length + changes.length === 0) return '';
  const groups = [
    ...groupBy(
      changes,
      (each) => `${each.change} ${each.role} ${isOnData(each) ? each.element : each.access}`,
    ).values(),
  ];
  const lines = groups.map(rightLine);
  const rest =
    lines.length > MOST_LINES
      ? [`And ${lines.length - MOST_LINES} more such lines, which \`mxpert diff --json\` lists.`]
      : [];
  return ['Rights that change:', ...settings.map((line) => `! ${line}`), ...lines.slice(0, MOST_LINES), ...rest].join(
    '\n',
  );
}

const isOnData = ({ access }: RightChange): boolean => !['open', 'run', 'manage'].includes(access);

/** The changes of one role to one entity, or to all that it opens, runs or manages. */
function rightLine(group: RightChange[]): string {
  const [first] = group;
  if (!first) return '';
  const { change, role, anonymous, access, element } = first;
  const who = role.startsWith('(') ? 'Anyone, without signing in,' : `${role}${anonymous ? ' (anonymous)' : ''}`;
  const start = change === 'granted' ? `+ ${who} can now` : `- ${who} can no longer`;
  if (!isOnData(first))
    return `${start} ${access === 'manage' ? 'manage users with' : access} ${some(group.map((each) => each.element))}`;
  const scopes = [...groupBy(group, scopeOf)].map(([scope, all]) => {
    const rights = all.map((each) => `${each.access} ${some(each.members)}`.trim());
    return `${rights.join('; ')}${scope}`;
  });
  return `${start}, on ${element}: ${scopes.join('; ')}`;
}

function scopeOf({ access, xpath, path }: RightChange): string {
  const limit = xpath && brief(xpathText(xpath), 160);
  if (path) return ` (past the rules, by ${path}${limit ? `, limited to ${limit}` : ''})`;
  if (limit) return ` (where ${limit})`;
  return access === 'create' ? '' : ' (every object)';
}

function some(names: string[]): string {
  const more = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function dataLossText(losses: DataLoss[]): string {
  if (losses.length === 0) return '';
  return [
    `${countOf(losses.length, 'change')} can lose data:`,
    ...losses.map(({ element, message }) => `! ${element} ${message}`),
  ].join('\n');
}
