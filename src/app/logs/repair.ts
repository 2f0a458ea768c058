// Undoes what an export, a mail, a chat or a web page did to the lines of a log.
import { stripVTControlCharacters } from 'node:util';
import { decodeHTMLStrict } from 'entities/decode';
import { unwrapExport } from './exports.ts';
import { readLine } from './lines.ts';
import { withoutPrefixes } from './prefixes.ts';

/** How a line break or a tab is left by a JSON string, by syslog and by a web page. */
const WRITTEN_BREAK =
  /(?:\\r)?\\n(?=\\[nrt]| {0,8}at |Caused by|Advanced stack|Nanoflow stack)(?:\\t)?|#012(?:#011)?|<br ?\/?>/g;
// Bounded: each repeat has a limit.
const LINE_START =
  /at [\w.$/<>-]{3,300}(?: \[\d{1,9} of \d{1,9}\])?(?: \(\w{0,40} ?: ?'|\([\w$]{1,100}\.(?:java|scala|kt)\b|\((?:Native Method|Unknown Source))|Caused by: |Advanced stacktrace:|Nanoflow stack:|\d{4}-\d\d-\d\d[ T][\d:.,Z+]{8,24} {1,3}(?:\[[^\]\n]{1,80}\] {1,3})?[A-Z]{4,8} {1,3}- /g;
const MARKDOWN_FENCE = /^ {0,8}(?:```|~~~)\w{0,20} {0,8}$/gm;
/** A frame up to its caption or its file, in which any space may have become a line break. */
// Bounded: each repeat has a limit.
const FRAME_START =
  /\bat\s{1,20}\w{1,200}\.[\w.$/<>-]{1,400}(?:\s{1,20}\[\d{1,9}\s{1,20}of\s{1,20}\d{1,9}\])?(?:\s{1,20}\(\w{0,40}\s{0,20}:\s{0,20}'|\()/g;

export function repairedLines(text: string): string[] {
  const bare = withoutPrefixes(plain(text.replace(/^\uFEFF/, ''))).replace(MARKDOWN_FENCE, '');
  // A ticket system may have escaped the text twice.
  const decoded = decodeHTMLStrict(plain(unwrapExport(bare)).replaceAll('&amp;', '&'))
    .replaceAll('\u00A0', ' ')
    .replace(/[\u200B\u00AD]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(WRITTEN_BREAK, '\n');
  // An export or a web page may hold lines that have a prefix themselves.
  return (decoded === bare ? bare : withoutPrefixes(decoded))
    .replace(FRAME_START, (start) => start.replace(/\s+/g, ' '))
    .split('\n')
    .flatMap(withBreaksRestored);
}

function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/\r\n?/g, '\n');
}

/** A chat or a form may have joined the lines of a trace. A log's own prefix stays with the first of them. */
function withBreaksRestored(line: string): string[] {
  const starts = [...line.matchAll(LINE_START)].map(({ index }) => index);
  const [first] = starts;
  if (first === undefined) return [line];
  if (readLine(line.slice(0, first)).body.trim() === '') starts.shift();
  return [0, ...starts].map((start, at) => line.slice(start, starts[at]));
}
