// Globs are translated for RE2, which matches in linear time. As JavaScript regular expressions, a few wildcards backtrack for ever.
import { RE2JS } from 're2js';
import { UserError } from '../../platform/errors.ts';
import { brief } from '../../platform/text.ts';

const MOST_WILDCARDS = 32;
/** `**` as a whole name, the start of a group, a set of characters, or one character. */
// Bounded: a glob has at most 1,000 characters.
const TOKEN = /(?<=^|[/{,])\*\*(?:\/|(?=$|[,}]))|[?*+@!]?\(|\[[!^]?\]?(?:\[:\w+:\]|[^\]/])*\]|./gsu;
const REPEATS: Record<string, string> = { '?(': '?', '*(': '*', '+(': '+' };

interface Group {
  opener: string;
  /** The expressions of the alternatives that have ended, and of the one being read. */
  ended: string[];
  current: string;
}

/** The RE2 expression for a glob whose separator is `/`. A bracket that is never closed stands for itself. */
export function globExpression(glob: string): string {
  const tokens = glob.match(TOKEN) ?? [];
  if (tokens.filter((token) => token.length > 1 || '*?{'.includes(token)).length > MOST_WILDCARDS)
    throw new UserError(`The glob ${brief(glob)} is over the limit of ${MOST_WILDCARDS} wildcards and groups.`);
  const outer: Group[] = [];
  let group: Group = { opener: '', ended: [], current: '' };
  const leave = (expression: string): void => {
    group = outer.pop() ?? group;
    group.current += expression;
  };
  for (const token of tokens) {
    const [separator, closer] = group.opener === '{' ? ',}' : '|)';
    if (token === '!(') {
      throw new UserError(
        `The glob ${brief(glob)} has !(…), which is not supported. Start a glob with ! to leave out what it matches.`,
      );
    } else if (token === '{' || token.endsWith('(')) {
      outer.push(group);
      group = { opener: token, ended: [], current: '' };
    } else if (group.opener && token === separator) {
      group.ended.push(group.current);
      group.current = '';
    } else if (group.opener && token === closer) leave(closedGroup(group));
    else group.current += tokenExpression(token);
  }
  while (group.opener) leave(literalGroup(group));
  return group.current;
}

function closedGroup(group: Group): string {
  const { opener, ended, current } = group;
  // `(marketing)` and `{id}` are names of folders.
  if (ended.length === 0 && opener.length === 1) return literalGroup(group) + (opener === '{' ? '\\}' : '\\)');
  return `(?:${[...ended, current].join('|')})${REPEATS[opener] ?? ''}`;
}

function literalGroup({ opener, ended, current }: Group): string {
  return [...opener].map(tokenExpression).join('') + [...ended, current].join(opener === '{' ? ',' : '\\|');
}

function tokenExpression(token: string): string {
  if (token === '**/') return '(?:.*/)?';
  if (token === '**') return '.*';
  if (token === '*') return '[^/]*';
  if (token === '?') return '[^/]';
  return token.startsWith('[') && token.length > 1 ? setExpression(token) : RE2JS.quote(token);
}

/** `[id]` is as often the name of a folder as a set, so it matches both. */
function setExpression(token: string): string {
  const set = token.replace(/^\[[!^](.+)\]$/s, '[^$1/]');
  try {
    RE2JS.compile(set);
    return `(?:${set}|${RE2JS.quote(token)})`;
  } catch {
    // No set, as `[z-a]` is none.
    return RE2JS.quote(token);
  }
}
