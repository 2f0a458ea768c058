/** Lines count from 0 here. */
export interface Definition {
  name: string;
  /** The line that names it. */
  line: number;
  /** Its last line. */
  end: number;
  /** A class, interface or other type, as against a function or a value. */
  isType: boolean;
}

/** What a chunker needs to know of a text's structure. */
export interface Outline {
  /** For each line, how much it hurts to start a chunk there. */
  costs: Uint16Array;
  definitions: Definition[];
}

/** Any boundary in the syntax tree or any heading costs less than this, and any other line at least this. */
export const BY_INDENTATION = 100;
const LAST_RESORT = 1000;

const LEADS_IN = /^\s*(\/\/|\/\*|\*|#(?!include)|@|--|\[[A-Z])/;
const CLOSES = /^\s*([)\]}{]|end\b|<\/|else\b|elif\b|catch\b|except\b|finally\b)/;
const MODIFIERS =
  '(?:(?:export|default|public|private|protected|internal|static|final|abstract|sealed|open|data|case|async|inline|override|suspend|local|partial|extern|unsafe|typedef|declare|enum|value|annotation|implicit|pub(?:\\(\\w+\\))?|@\\w+) +){0,6}';
const TYPE_WORDS =
  'class|struct|enum|union|trait|interface|protocol|object|module|defmodule|defprotocol|record|type|typealias|newtype|data|message|service|contract|actor';
const DECLARED = new RegExp(
  `^\\s*${MODIFIERS}(?:(${TYPE_WORDS})|def|defp|defmacro|fn|fun|func|function|sub|proc|@mixin|@function|# ?define) +(?:<[^>]*> *)?(?:\\w+[.:])*([A-Za-z_][\\w-]*)(?![\\w-]| +[*&]|;)`,
);
/** At the margin: a C function, a shell function, a Haskell signature, a constant or a style variable. */
const AT_MARGIN =
  /^(?:[A-Za-z][\w:<>*& ]*?[ *&:])?(?!if\b|for\b|while\b|switch\b)(\w+) ?\([^;]*$|^(\w+) :: |^(?:(?:export|pub) )?(?:const|val) (\w+)|^\$([\w-]+):/;
const LONGEST_DECLARATION = 200;

/** A comment or an annotation, which belongs to what follows it. */
export const leadsIn = (line: string | undefined): boolean => line !== undefined && LEADS_IN.test(line);

/** The less a line is indented the better a start it is, and better still after a blank line. */
export function costsByIndentation(lines: string[]): Uint16Array {
  const costs = new Uint16Array(lines.length);
  let afterBlank = false;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const indent = line.search(/\S/);
    const isPoorStart = indent < 0 || CLOSES.test(line) || (!afterBlank && leadsIn(lines[at - 1]));
    costs[at] = isPoorStart ? LAST_RESORT : BY_INDENTATION + 2 * Math.min(indent, 200) + Number(!afterBlank);
    afterBlank = indent < 0;
  }
  return costs;
}

/** Definitions as most languages write them, for those that have no grammar here. */
export function definitionsByPattern(lines: string[]): Definition[] {
  const definitions: Definition[] = [];
  const open: { definition: Definition; indent: number }[] = [];
  for (const [at, whole] of lines.entries()) {
    const line = whole.slice(0, LONGEST_DECLARATION);
    const indent = line.search(/\S/);
    if (indent < 0 || CLOSES.test(line)) continue;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    for (const { definition } of open) definition.end = at;
    const declared = DECLARED.exec(line);
    const name = declared?.[2] ?? AT_MARGIN.exec(line)?.slice(1).find(Boolean);
    if (name === undefined) continue;
    const definition = { name, line: at, end: at, isType: declared?.[1] !== undefined };
    definitions.push(definition);
    open.push({ definition, indent });
  }
  return definitions;
}

/** Markdown is cut at its headings, which are also what it defines. */
export function outlineByHeadings(lines: string[]): Outline {
  const outline: Outline = { costs: costsByIndentation(lines), definitions: [] };
  let isFenced = false;
  for (const [at, line] of lines.entries()) {
    if (/^ {0,3}(```|~~~)/.test(line)) isFenced = !isFenced;
    const [, marks, name] = (!isFenced && /^(#{1,6}) +(\S.{0,100})/.exec(line)) || [];
    if (marks && name) {
      outline.costs[at] = marks.length;
      outline.definitions.push({ name: name.trim(), line: at, end: at, isType: false });
    }
  }
  return outline;
}
