// What the messages of a trace say went wrong.

export interface Cause {
  /** The class of the exception, with its package; empty if the log names none. */
  exception: string;
  message: string;
}

// Bounded: each repeat has a limit.
const EXCEPTION = /(?<![\w.$])((?:[a-z]\w{0,40}\.){0,12}[A-Z][\w$]{0,80}(?:Exception|Error))(?::\s|:?$)/g;
const FURTHER_LINE = /^(Detail|Hint|Where)\b/;
/** What a service answered to a REST call. It follows the trace, and its content often has the real reason. */
const RESPONSE_LINE = /^(StatusCode|ReasonPhrase|Content) - ./;
const LONGEST_LINE = 4000;

/** The last of the `Caused by` chain or, without one, the innermost exception that the messages name. */
export function rootCauseOf(messages: string): Cause {
  const lines = withoutSuppressed(messages.split('\n')).map((line) => line.slice(0, LONGEST_LINE).trim());
  const lastCause = lines.findLastIndex((line) => line.startsWith('Caused by:'));
  const named = lastCause >= 0 ? lastCause : lines.findIndex((line) => line.search(EXCEPTION) >= 0);
  const at = Math.max(named, 0);
  const line = (lines[at] ?? '').replace(/^Caused by: ?/, '');
  // A wrapper's message starts with the class and message of what it wraps.
  const innermost = [...line.matchAll(EXCEPTION)].at(-1);
  const message = innermost ? line.slice(innermost.index + innermost[0].length) : line;
  const details = lines.slice(at + 1, at + 4).filter((next) => FURTHER_LINE.test(next));
  const response = lines.filter((next) => RESPONSE_LINE.test(next) && !message.includes(next.split(' - ')[1] ?? ''));
  const parts = [message, ...details, ...response.slice(0, 3)];
  return { exception: innermost?.[1] ?? '', message: parts.join(' ').trim() };
}

/** An exception that was suppressed, such as one from closing a stream, has indented causes of its own. */
function withoutSuppressed(lines: string[]): string[] {
  let isSuppressed = false;
  return lines.filter((line) => {
    if (/^\s*Suppressed: /.test(line)) isSuppressed = true;
    else if (line.startsWith('Caused by:')) isSuppressed = false;
    return !isSuppressed;
  });
}

/** The line of an expression that the runtime quotes when it cannot evaluate it; empty if there is none. */
export function failedExpressionOf(messages: string): string {
  const [, quoted = ''] = messages.match(/error occurred on line \d{1,5}, character \d{1,6}\s([^\n]{1,2000})/) ?? [];
  return quoted.trim().replace(/\^$/, '').trim();
}

/** The constraint of the retrieve that the runtime quotes when a query fails, with values for its variables; empty if none. */
export function failedXPathOf(messages: string): string {
  return messages.match(/ \/\/\w{1,200}\.\w{1,200}(\[[^\n]{1,4000})/)?.[1] ?? '';
}

export function causeText({ exception, message }: Cause): string {
  return [exception, message].filter(Boolean).join(': ');
}
