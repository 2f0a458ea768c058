import { findNodeAtLocation, type JSONPath, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { UserError } from './errors.ts';
import { brief } from './text.ts';

export type JsonObject = Record<string, unknown>;

const DEEPEST = 256;
const MERGE_MARKER = /^(<{7}|={7}|>{7}|\|{7})/;
/** People write comments as members too, and repeat their names. */
const COMMENT_NAME = /^(\/\/|#|[_$]*comments?$)/i;

const SINGLE_BACKSLASH = 'has a single backslash. Write \\\\ or / in a path';
const OPEN_TEXT = 'has a text without its closing quote, or with a raw tab or line break';
/** No message quotes the text at the fault, which may be a token. */
const FAULTS: Record<string, string> = {
  InvalidSymbol: 'has something that is no JSON. Put names and texts in straight double quotes',
  InvalidEscapeCharacter: SINGLE_BACKSLASH,
  InvalidUnicode: SINGLE_BACKSLASH,
  InvalidCharacter: OPEN_TEXT,
  UnexpectedEndOfString: OPEN_TEXT,
  UnexpectedEndOfComment: 'starts a comment that never ends',
  PropertyNameExpected: 'needs a name in double quotes',
  ValueExpected: 'needs a value',
  ColonExpected: 'needs a colon',
  CommaExpected: 'needs a comma before it',
  CloseBraceExpected: 'needs a closing }',
  CloseBracketExpected: 'needs a closing ]',
  EndOfFileExpected: 'goes on after the end of the value',
};

export function isRecord(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isCommentName(name: string): boolean {
  return COMMENT_NAME.test(name);
}

/**
 * Parses JSON from outside, which may have comments and trailing commas. An error starts with `what`, and names the line.
 * A name that stands twice in an object is refused, since one of its values would be lost.
 */
export function parseJson(text: string, what: string): unknown {
  const refuse = (line: number, fault: string): never => {
    throw new UserError(`${what} is not valid JSON: line ${line + 1} ${fault}.`);
  };
  // The objects and arrays that are open, innermost last. The outermost collects the result.
  const open: { names: Set<string>; members: [string, unknown][]; name: string }[] = [];
  const begin = (): void => {
    if (open.length > DEEPEST) throw new UserError(`${what} is nested deeper than the limit of ${DEEPEST} levels.`);
    open.push({ names: new Set(), members: [], name: '' });
  };
  const end = (): [string, unknown][] => open.pop()?.members ?? [];
  const add = (value: unknown): void => {
    const parent = open.at(-1);
    parent?.members.push([parent.name, value]);
  };

  begin();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: (): void => add(Object.fromEntries(end())),
      onArrayEnd: (): void => add(end().map(([, value]) => value)),
      onLiteralValue: add,
      onObjectProperty(name: string, _offset: number, _length: number, line: number): void {
        const parent = open.at(-1);
        if (!parent) return;
        if (parent.names.has(name) && !isCommentName(name)) refuse(line, `has "${brief(name)}" a second time`);
        parent.names.add(name);
        parent.name = name;
      },
      onError(code: number, offset: number, length: number, line: number): void {
        const token = text.slice(offset, offset + length + 1);
        if (MERGE_MARKER.test(token)) refuse(line, 'is the marker of a merge conflict. Resolve the conflict');
        if (token.startsWith('```')) refuse(line, 'is the fence of a Markdown code block. Remove it');
        if (token.includes('\0')) refuse(line, 'has a NUL character. Save it as UTF-8');
        refuse(line, FAULTS[printParseErrorCode(code)] ?? 'has a number that JSON does not allow');
      },
    },
    { allowTrailingComma: true },
  );
  return end()[0]?.[1];
}

/** The line, from 1, of a value in a text that `parseJson` has read. */
export function lineOfValue(text: string, path: JSONPath): number {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const offset = (root && findNodeAtLocation(root, path))?.offset ?? 0;
  return text.slice(0, offset).split('\n').length;
}
