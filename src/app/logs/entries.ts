// A log or a pasted trace, split into its entries.
import { type Level, type LogLine, readLine } from './lines.ts';
import { repairedLines } from './repair.ts';

export interface LogEntry {
  /** A pasted trace has none of these three. */
  time?: string;
  level?: Level;
  node?: string;
  isBare?: boolean;
  /** Without their prefixes. */
  lines: string[];
}

const FRAME_LINE = /^\s*(at \S|\.\.\. \d+ (more|common))|" in nanoflow "/;
const TRACE_LINE = /^\s*(Caused by|Suppressed:|Advanced stacktrace|Nanoflow stack|Detail:|Hint:|Position:|\^|-{4}|$)/;
const EXCEPTION_LINE = /^(?:[a-z]\w{0,40}\.){1,12}[\w$]{0,80}(?:Exception|Error)\b/;
const CLIENT_ERROR_LINE = /^(An error (has )?occurred|Uncaught )/;

export function readEntries(text: string): LogEntry[] {
  const entries: LogEntry[] = [];
  let previous = '';
  for (const line of repairedLines(text).map(readLine)) {
    const entry = entries.at(-1);
    const { time, level, node, isBare, body } = line;
    if (entry && (isOfDatabase(entry, previous, line) || continues(entry, previous, line))) entry.lines.push(body);
    else if (body.trim() !== '' || level) entries.push({ time, level, node, isBare, lines: [body] });
    if (body.trim() !== '') previous = body;
  }
  return entries;
}

/** PostgreSQL's `ERROR: relation…` looks like a buildpack's line, but starts in lower case or follows a line that leads to it. */
function isOfDatabase(entry: LogEntry, previous: string, { isBare, node, body }: LogLine): boolean {
  if (!isBare || entry.isBare || entry.level === 'info') return false;
  const isLedTo = previous.trimEnd().endsWith(':') || /(?:SQLException\b|\bquery failed$)/i.test(previous);
  return isLedTo || (!node && /^[a-z]+ /.test(body));
}

function continues(entry: LogEntry, previous: string, { time, level, node, isLaterPart, body }: LogLine): boolean {
  if (isLaterPart || FRAME_LINE.test(body) || TRACE_LINE.test(body)) return true;
  const followsFrame = FRAME_LINE.test(previous);
  if (!level) {
    if (entry.level) return !(entry.isBare && entry.level !== 'error' && body.startsWith('Exception in thread'));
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
