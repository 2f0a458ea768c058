// What the repeats of one error have in common.
import { brief } from '../../platform/text.ts';
import { type Cause, causeText } from './causes.ts';
import type { Trace } from './trace.ts';

/** What differs between two times that one thing goes wrong: numbers, ids, users, and the value of a database key. */
// Bounded: each repeat has a limit.
const VARYING =
  /\b[\da-f]{8}-[\da-fx-]{27}\b|\b\d\w{0,40}|\b(?:user|session)(?: id)? '[^'\n]{0,200}'|=\([^)\n]{0,200}\)/gi;
// Bounded: each repeat has a limit.
const QUOTED_VALUE = /'[^'$\n]{0,200}'|"[^"$\n]{0,200}"/g;

/** The numbers and quoted values that say what went wrong, and so may not vary. */
const CODES = [
  // `SQLSTATE 42P01`, `StatusCode - 401`, `errno=13`
  /(?:status|(?:status|error|exit|response|sql|http|\()[ _]?code|(?:^|["{,] ?)code|state|errno|hresult)(?: is| was| of)?[ :='"[(-]{1,5}\d\w{0,9}\b/gi,
  // `Error 1205`, `HTTP/1.1 503`, `responded with 401`
  /\b(?:error|msg|http(?:\/[\d.]{1,3})?)(?:[ :[(-]{1,3}\d\w{2,9}| #\d{3,4})\b/gi,
  /\b(?:service|response|returned|got|with)[ :[(]{1,3}[45]\d\d\b(?! [a-z]{2})/g,
  // `404 - file not found`, `(503) Service Unavailable`
  /^[45]\d\d\b|\b[45]\d\d(?=(?:[:)\]] ?| - )[A-Z][a-z]| (?:Bad|Unauthorized|Forbidden|Not|Conflict|Too|Internal|Service|Gateway))/gm,
  // `ORA-00942`. A name such as `INV-1042` is more often a record's, unless it heads the message.
  /\b(?:ORA|PLS|TNS|HTTP|ERR)-\d{1,6}|^[A-Z]{2,8}-\d{1,6}:/gm,
  // `"error":"invalid_client"`
  /(?:error|code)" ?: ?"[a-z_.]{1,60}"/gi,
];

/** Equal for repeats. Where frames tell the place, the values that the message quotes may differ too. */
export function signatureOf({ frames, messages }: Trace, rootCause: Cause): string {
  const heading = brief(messages.split('\n', 1)[0] ?? '', 500);
  const codes = CODES.flatMap((code) => `${heading}\n${rootCause.message}`.match(code) ?? []);
  const cause = causeText(rootCause).replace(VARYING, '#');
  const flows = frames.filter(({ kind }) => kind === 'flow');
  if (flows.length > 0) return JSON.stringify([codes, flows, cause.replace(QUOTED_VALUE, '#')]);
  return JSON.stringify([codes, frames.slice(0, 5), heading.replace(VARYING, '#'), cause]);
}
