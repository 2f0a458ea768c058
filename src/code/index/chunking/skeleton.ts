import { leadsIn } from './outline.ts';

/** How a language marks the body of a function. */
export type Bodies = 'braces' | 'indentation';

const OPENS_BRACES = /(\)[^()={]*|=> *)\{\s*$/;
const ENDS_PARAMETERS = /\)\s*$/;
const DEFINES_FUNCTION = /^\s*(async )?def /;
const CONTINUES = /^\s*[)}>\]]/;
/** These have parentheses too, but may hold declarations. */
const NO_FUNCTION = /\b(class|record|struct|interface|enum|impl|trait|mod|if|try)\b/;
const LONGEST_HEADER = 300;

/**
 * The text with the bodies of short functions left blank, line for line. Such a function is never cut, so its body adds
 * nothing to an outline, and bodies are most of what a parser spends its time on. They are told by their layout alone.
 */
export function skeletonOf(lines: string[], bodies: Bodies, chunkSize: number): string {
  const indents = lines.map((line) => line.search(/\S/));
  const kept = [...lines];
  for (let at = 0; at < lines.length; at++) {
    const header = headerOf(lines, indents, at, bodies, chunkSize);
    if (header === undefined) continue;
    const indent = indents[at] ?? 0;
    const limit = Math.min(lines.length, startWithComments(lines, header, chunkSize) + chunkSize - 1);
    let [last, next] = [at, at + 1];
    for (; next < limit; next++) {
      const own = indents[next] ?? -1;
      if (own > indent) last = next;
      else if (own >= 0) break;
    }
    const isClosed = bodies === 'indentation' || (indents[next] === indent && lines[next]?.[indent] === '}');
    if (last === at || (next >= limit && limit < lines.length) || !isClosed) continue;
    kept.fill('', at + 1, last + 1);
    // An indented body cannot be empty, and its last line is where the function ends.
    if (bodies === 'indentation') kept[last] = `${lines[at]?.slice(0, indent)} pass`;
    at = last;
  }
  return kept.join('\n');
}

/** Where the header starts, if a function's body starts after this line. */
function headerOf(lines: string[], indents: number[], at: number, bodies: Bodies, most: number): number | undefined {
  const line = lines[at] ?? '';
  if (line.length > LONGEST_HEADER || !line.endsWith(bodies === 'braces' ? '{' : ':')) return undefined;
  const isAlone = indents[at] === line.length - 1;
  const end = at - Number(isAlone);
  // Parameters that have lines of their own are indented, and what closes them is not.
  let start = end;
  while (start > 0 && end - start < most && (indents[start] !== indents[at] || CONTINUES.test(lines[start] ?? '')))
    start--;
  const first = lines[start] ?? '';
  if (bodies === 'indentation') return DEFINES_FUNCTION.test(first) ? start : undefined;
  const opens = (isAlone ? ENDS_PARAMETERS : OPENS_BRACES).test(lines[end] ?? '');
  return opens && !NO_FUNCTION.test(first) ? start : undefined;
}

/** The comment above a function counts towards its length. */
function startWithComments(lines: string[], header: number, most: number): number {
  let start = header;
  while (header - start < most && leadsIn(lines[start - 1])) start--;
  return start;
}
