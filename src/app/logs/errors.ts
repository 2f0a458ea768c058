// The distinct errors of a log, counted and masked.
import { MASK, maskText } from '../../platform/secrets/index.ts';
import { brief, lastPart } from '../../platform/text.ts';
import { type Cause, rootCauseOf } from './causes.ts';
import { type LogEntry, readEntries } from './entries.ts';
import { LEVELS, type Level } from './lines.ts';
import { signatureOf } from './signature.ts';
import { readTrace, type Trace } from './trace.ts';

/** Its `messages` are those of the first time, masked. Its frames are as logged, so that captions can be compared. */
export interface LoggedError extends Trace {
  count: number;
  level?: Level;
  node?: string;
  firstAt?: string;
  lastAt?: string;
  rootCause: Cause;
}

export interface LoggedErrors {
  /** The gravest first, and of those the most frequent. */
  errors: LoggedError[];
  /** How many distinct errors the log has, which may be more than `errors` holds. */
  total: number;
  /** How many entries it has, of any level. */
  entries: number;
}

const MOST_ERRORS = 200;

export function readErrors(text: string): LoggedErrors {
  const entries = readEntries(text);
  const problems = entries.filter(isProblem);
  const groups = new Map<string, LoggedError>();
  for (const { time, level, node, lines } of problems.length > 0 ? problems : entries) {
    const trace = readTrace(lines);
    const rootCause = rootCauseOf(trace.messages);
    const key = `${level} ${trace.frames.length > 0 ? '' : node} ${signatureOf(trace, rootCause)}`;
    const group = groups.get(key) ?? { ...trace, rootCause, count: 0, level, node, firstAt: time };
    groups.set(key, Object.assign(group, { count: group.count + 1, lastAt: time }));
  }
  const sorted = [...groups.values()].sort((a, b) => gravityOf(a) - gravityOf(b) || b.count - a.count);
  return { errors: sorted.slice(0, MOST_ERRORS).map(masked), total: groups.size, entries: entries.length };
}

function isProblem({ level, lines }: LogEntry): boolean {
  return !level || LEVELS.indexOf(level) <= LEVELS.indexOf('warning') || lines.some((line) => /^\s*at /.test(line));
}

/** Text without a level counts as an error if it has frames. Otherwise it is a heading, or what a user wrote around the log. */
function gravityOf({ level, frames, rootCause }: LoggedError): number {
  if (level) return LEVELS.indexOf(level);
  return frames.length > 0 || rootCause.exception ? LEVELS.indexOf('error') : LEVELS.length;
}

/** A session's id lets anyone act as its user. */
const SESSION_ID = /(session(?: with)?(?:[ _-]?id)?[ :='"[(<]{1,4})[\da-f-]{36}/gi;

function masked(error: LoggedError): LoggedError {
  const messages = maskText(error.messages).replace(SESSION_ID, `$1${MASK}`);
  return { ...error, node: error.node && maskText(error.node), messages, rootCause: rootCauseOf(messages) };
}

/** The classes that any failure may have. */
const GENERAL_EXCEPTION = /^(Microflow|Core|Mendix|WebUI|User)?(Runtime)?Exception$/;
// Bounded: each repeat has a limit.
const OF_ONE_TIME =
  /\[User '[^\]]{0,300}\]|\b[\da-f]{8}-[\da-f-]{27}\b|\b\d{6,30}\b|\b(?:Detail:|Content -) .{0,400}/gi;

/** What to look up in the documentation: the root cause, without the user, ids and values of this one time. */
export function questionAbout({ rootCause: { exception, message } }: LoggedError): string {
  const general = brief(message, 400).replace(OF_ONE_TIME, '').replaceAll(MASK, '').trim();
  const name = lastPart(exception);
  return brief(general !== '' && GENERAL_EXCEPTION.test(name) ? general : `${name} ${general}`, 300);
}

/** For a question that holds a stack trace or a log: what to look up in its place. */
export function questionInLog(text: string): string | undefined {
  const logged = readErrors(text).errors.find(
    ({ frames, firstAt, level, messages }) => frames.length > 0 || (firstAt && level) || /^Caused by: /m.test(messages),
  );
  return logged && (questionAbout(logged) || 'stack trace');
}
