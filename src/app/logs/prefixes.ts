// What a tool or a mail program puts before every line of a log, whatever the line holds.
import { readLine, timeIn } from './lines.ts';

/** The outermost first. */
const PREFIXES = [
  // A quoted mail.
  /^>(?: ?>)* ?/,
  // grep's file name and line number, and `cat -n`. `09:14:07` and `401: Unauthorized` start with no line number.
  /^[\w./-]{1,200}\.(?:log|txt|out)(?:\.\d{1,3})?(?::(?! \S)|-(?=\d))/,
  /^\d{1,7}[:-](?! \S|\d)|^\d{1,7}[:-](?=\d{1,4}[-/:]\d\d?[-/:]\d)|^ {1,6}\d{1,7}\t/,
  // journald, syslog and Heroku: a time, a host, and a program with its process.
  /^(?:[A-Z][a-z]{2} [ \d]\d [\d:.]{8,15} |\d{4}-[\d:.TZ+-]{14,30} )?(?:[\w.-]{1,80} )?[\w./@-]{1,80}\[[a-z.]{0,20}\d{1,9}\]:(?: |$)/,
  /^[A-Z][a-z]{2} [ \d]\d [\d:.]{8,15} [a-z\d][\w.-]{0,80} [a-z][\w./@-]{0,80}:(?: |$)/,
  // Kubernetes: a node's own file, and `kubectl logs --prefix`.
  /^\d{4}-[\d:.TZ+-]{14,32} std(?:out|err) [FP](?: |$)/,
  /^\[pod\/[\w./-]{1,320}\] ?/,
  // Docker Compose and Swarm.
  /^[a-z][\w.@-]{0,120} {1,60}\| ?/,
];
const OF_A_LOG = /\bat \w|Exception|Error|ERROR|WARN|CRITICAL|INFO|"level"/;

export function withoutPrefixes(text: string): string {
  const lines = PREFIXES.reduce(without, text.split('\n'));
  const other = prefixOfFrames(lines);
  return (other ? without(lines, other) : lines).join('\n');
}

/** A table's row or a message may start like a prefix, so one counts only if it comes before a log's text somewhere. */
function without(lines: string[], prefix: RegExp): string[] {
  if (!lines.some((line) => prefix.test(line) && OF_A_LOG.test(line))) return lines;
  return lines.map((line) => {
    const [found = ''] = line.match(prefix) ?? [];
    const rest = line.slice(found.length);
    const time = timeIn(found);
    if (!time) return rest;
    const own = readLine(rest);
    return own.level && !own.time ? `${time} ${rest}` : rest;
  });
}

/** Any other tool's prefix: what a frame has before its tab, if most lines start so but for their digits. */
function prefixOfFrames(lines: string[]): RegExp | undefined {
  const [before] = lines.find((line) => line.includes('\tat '))?.match(/^[^\t]{1,200}(?=\tat )/) ?? [];
  if (!before || readLine(before).body.trim() === '' || readLine(before).level) return undefined;
  const escaped = before.trimEnd().replace(/\W/g, '\\$&');
  const prefix = new RegExp(`^${escaped.replace(/\d+/g, '\\d{1,20}')} ?`);
  const prefixed = lines.filter((line) => prefix.test(line));
  return prefixed.length > lines.length / 2 && prefixed.some((line) => !line.includes('\tat ')) ? prefix : undefined;
}
