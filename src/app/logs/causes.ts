// What the messages of a trace say went wrong.

export interface Cause {
  /** The class of the exception, with its package; empty if the log names none. */
  exception: string;
  message: string;
}

// Bounded: each repeat has a limit.
const EXCEPTION = /(?<![\w.$])((?:[a-z]\w{0,40}\.){0,12}[A-Z][\w$]{0,80}(?:Exception|Error))(?::\s|:?$)/g;
const FURTHER_LINE = /^\s*(Detail|Hint|Where|StatusCode|ReasonPhrase)\b/;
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
  return { exception: innermost?.[1] ?? '', message: [message, ...details].join(' ').trim() };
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

export function causeText({ exception, message }: Cause): string {
  return [exception, message].filter(Boolean).join(': ');
}
