// One line of a log: what the runtime, a cloud or a browser puts before the message.

/** The gravest first. */
export const LEVELS = ['critical', 'error', 'warning', 'info', 'debug', 'trace'] as const;
export type Level = (typeof LEVELS)[number];

export interface LogLine {
  time?: string;
  level?: Level;
  /** The log node. */
  node?: string;
  /** Whether it is numbered as a later line of one message, as in `(2/75)`. */
  isLaterPart: boolean;
  /** Whether it has a level and no time, as in a buildpack's `ERROR: text`. */
  isBare?: boolean;
  body: string;
}

const OTHER_LEVEL_NAMES: Record<string, Level> = { fatal: 'critical', severe: 'error', warn: 'warning' };

export function levelOf(word: string): Level | undefined {
  const name = word.trim().toLowerCase();
  return Object.hasOwn(OTHER_LEVEL_NAMES, name) ? OTHER_LEVEL_NAMES[name] : LEVELS.find((level) => level === name);
}

const LONGEST_PREFIX = 400;
/** A part of what precedes the level: a date, a time, `[APP/PROC/WEB/0]`, `OUT`, or the script that a browser names. */
const STAMP_WORD =
  /^(\[[^\]]*\]|\d[\d:.,/TZ+-]*|[AP]M|UTC|APP|OUT|ERR|[|-]|Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec|[\w.-]+\.js[?:][\d:]+)$/;
// Bounded: it sees a prefix alone.
const TIME = /(\d{1,4}[-/]\d\d?[-/]\d{1,4}[ T]|[A-Z][a-z]{2} {1,2}\d\d? )?\d\d?:\d\d:\d\d( [AP]M)?/;
// Bounded: it sees a prefix alone.
const RUNTIME_LEVEL = /^(?:\S+\s+){0,3}?([A-Z]{4,8}) +- /;
const BARE_LEVEL = /^\[?([A-Za-z]{4,8})\]?:?\s/;
const BUILDPACK_LEVEL = /^([A-Z]{4,8}):\s/;
const NODE = /^([\w.-]{1,60}(?: [\w-]{1,20}){0,2}):(?: |$)/;
const NO_NODE = /^(Caused by|Advanced stacktrace)$|\.\w{0,60}(Exception|Error)$|(^|[ -])\d{3,}$/;
const PART = /^\((\d{1,5})\/\d{1,5}\) ?/;

export function timeIn(prefix: string): string | undefined {
  return prefix.match(TIME)?.[0];
}

export function readLine(line: string): LogLine {
  if (/^\s*at /.test(line)) return { isLaterPart: false, body: line };
  const stamp = prefixOf(line.slice(0, LONGEST_PREFIX));
  const time = timeIn(stamp);
  const afterStamp = line.slice(stamp.length).trimStart();
  const start = afterStamp.slice(0, LONGEST_PREFIX);
  const bare = time ? null : start.match(BUILDPACK_LEVEL);
  const isBare = levelOf(bare?.[1] ?? '') !== undefined;
  const found = start.match(RUNTIME_LEVEL) ?? (time ? start.match(BARE_LEVEL) : bare);
  const level = levelOf(found?.[1] ?? '') ?? levelOf(stamp.match(/\[([A-Z]{4,8})\]/)?.[1] ?? '');
  if (!level) {
    const isPrefixed = time !== undefined || /\.js[?:]|\[Client\]/.test(stamp);
    return { time, isLaterPart: false, body: isPrefixed ? afterStamp : line };
  }
  const afterLevel = found && levelOf(found[1] ?? '') ? afterStamp.slice(found[0].length).trimStart() : afterStamp;
  const named = afterLevel.match(NODE);
  // A buildpack names no node, so several words before a colon start its message.
  const node = named && !NO_NODE.test(named[1] ?? '') && !(isBare && named[1]?.includes(' ')) ? named : null;
  const rest = afterLevel.slice(node?.[0].length ?? 0);
  const part = rest.match(PART);
  const body = rest.slice(part?.[0].length ?? 0);
  return { time, level, node: node?.[1], isLaterPart: Number(part?.[1]) > 1, isBare, body };
}

function prefixOf(start: string): string {
  let end = 0;
  let endOfTime = 0;
  for (const { 0: word, index } of start.matchAll(/\S+/g)) {
    // A bare number after the time starts the message, as in `404 - file not found`.
    if (!STAMP_WORD.test(word) || (endOfTime > 0 && /^\d+:?$/.test(word))) break;
    end = index + word.length;
    if (word.includes(':')) endOfTime = end;
  }
  return start.slice(0, end);
}
