// A log or a pasted trace, split into its entries.
import { stripVTControlCharacters } from 'node:util';
import { unwrapExport } from './exports.ts';
import { type Level, type LogLine, readLine } from './lines.ts';

export interface LogEntry {
  /** A pasted trace has none of these three. */
  time?: string;
  level?: Level;
  node?: string;
  /** Without their prefixes. */
  lines: string[];
}

/** How a line break or a tab is left by a JSON string, by syslog and by a web page. */
const WRITTEN_BREAK =
  /(?:\\r)?\\n(?=\\[nrt]| {0,8}at |Caused by|Advanced stack|Nanoflow stack)(?:\\t)?|#012(?:#011)?|<br ?\/?>/g;
// Bounded: each repeat has a limit.
const LINE_START =
  /at [\w.$/<>-]{3,300}(?: \[\d{1,9} of \d{1,9}\])?(?: \(\w{0,40} ?: ?'|\([\w$]{1,100}\.(?:java|scala|kt)\b|\((?:Native Method|Unknown Source))|Caused by: |Advanced stacktrace:|Nanoflow stack:|\d{4}-\d\d-\d\d[ T][\d:.,Z+]{8,24} {1,3}(?:\[[^\]\n]{1,80}\] {1,3})?[A-Z]{4,8} {1,3}- /g;

const FRAME_LINE = /^\s*(at \S|\.\.\. \d+ (more|common))|" in nanoflow "/;
const TRACE_LINE = /^\s*(Caused by|Suppressed:|Advanced stacktrace|Nanoflow stack|Detail:|Hint:|Position:|\^|-{4}|$)/;
const EXCEPTION_LINE = /^(?:[a-z]\w{0,40}\.){1,12}[\w$]{0,80}(?:Exception|Error)\b/;
const CLIENT_ERROR_LINE = /^(An error (has )?occurred|Uncaught )/;

export function readEntries(text: string): LogEntry[] {
  const entries: LogEntry[] = [];
  let previous = '';
  for (const line of linesOf(text).map(readLine)) {
    const entry = entries.at(-1);
    const { time, level, node, body } = line;
    if (entry && continues(entry, previous, line)) entry.lines.push(body);
    else if (body.trim() !== '' || level) entries.push({ time, level, node, lines: [body] });
    if (body.trim() !== '') previous = body;
  }
  return entries;
}

function linesOf(text: string): string[] {
  const plain = unwrapExport(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  return stripVTControlCharacters(plain)
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00A0', ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(WRITTEN_BREAK, '\n')
    .split('\n')
    .flatMap(withBreaksRestored);
}

/** A chat or a form may have joined the lines of a trace. A log's own prefix stays with the first of them. */
function withBreaksRestored(line: string): string[] {
  const starts = [...line.matchAll(LINE_START)].map(({ index }) => index);
  const [first] = starts;
  if (first === undefined) return [line];
  if (readLine(line.slice(0, first)).body.trim() === '') starts.shift();
  return [0, ...starts].map((start, at) => line.slice(start, starts[at]));
}

function continues(entry: LogEntry, previous: string, { time, level, node, isLaterPart, body }: LogLine): boolean {
  if (isLaterPart || FRAME_LINE.test(body) || TRACE_LINE.test(body)) return true;
  const followsFrame = FRAME_LINE.test(previous);
  if (!level) {
    if (entry.level) return true;
    return !CLIENT_ERROR_LINE.test(body) && !(followsFrame && EXCEPTION_LINE.test(body));
  }
  // Some clouds put the whole prefix before every line of a trace.
  if (level !== entry.level || node !== entry.node) return false;
  if (/error occurred on line \d+, character \d+$/.test(previous)) return true;
  // An exception on a line of its own belongs to the heading just before it, unless that has its exception already.
  const hasException = (line: string): boolean => EXCEPTION_LINE.test(line) || line.startsWith('Caused by');
  return (
    EXCEPTION_LINE.test(body) && !followsFrame && isSameMoment(entry.time, time) && !entry.lines.some(hasException)
  );
}

/** Two lines that were written together may lie on either side of a full second. A missing time says nothing. */
function isSameMoment(first: string | undefined, second: string | undefined): boolean {
  if (!first || !second) return true;
  const secondsInHour = (time: string): number => {
    const [, minutes, seconds] = time.split(/:| [AP]M/);
    return Number(minutes) * 60 + Number(seconds);
  };
  return (secondsInHour(second) - secondsInHour(first) + 3600) % 3600 <= 1;
}
