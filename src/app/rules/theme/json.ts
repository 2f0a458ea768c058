import { printParseErrorCode, visit } from 'jsonc-parser';
import { inWords } from '../../../platform/text.ts';

/** A JSON value that knows its line, which `JSON.parse` does not tell. */
export interface Json {
  line: number;
  text?: string;
  items?: Json[];
  members?: Map<string, Json>;
}

export class JsonFault extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

const MAX_NESTING = 256;

/** Studio Pro reads these files with comments in them. */
export function parseJsonWithLines(source: string): Json | JsonFault {
  const values: Json[] = [];
  const open: Json[] = [{ line: 1, items: values }];
  let name = '';
  const add = (json: Json): void => {
    const parent = open.at(-1);
    parent?.items?.push(json);
    parent?.members?.set(name, json);
  };
  const begin = (json: Json): void => {
    if (open.length > MAX_NESTING) throw new JsonFault(`more than ${MAX_NESTING} levels`, json.line);
    add(json);
    open.push(json);
  };
  const end = (): void => void open.pop();
  try {
    visit(source, {
      onObjectBegin: (_offset: number, _length: number, line: number): void =>
        begin({ line: line + 1, members: new Map() }),
      onArrayBegin: (_offset: number, _length: number, line: number): void => begin({ line: line + 1, items: [] }),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(property: string): void {
        name = property;
      },
      onLiteralValue(value: unknown, _offset: number, _length: number, line: number): void {
        add({ line: line + 1, text: typeof value === 'string' ? value : undefined });
      },
      onError(code: number, _offset: number, _length: number, line: number): void {
        const fault = printParseErrorCode(code);
        // A raw tab in a text does no harm.
        if (fault !== 'InvalidCharacter') throw new JsonFault(inWords(fault), line + 1);
      },
    });
  } catch (error) {
    if (error instanceof JsonFault) return error;
    throw error;
  }
  return values[0] ?? new JsonFault('value expected', 1);
}

/** Every string that is, or is listed in, a member of this name, at any depth. */
export function stringsUnder(json: Json, name: string): Json[] {
  const inner = [...(json.items ?? []), ...(json.members?.values() ?? [])].flatMap((each) => stringsUnder(each, name));
  const member = json.members?.get(name);
  const own = member ? (member.items ?? [member]) : [];
  return [...own.filter(({ text }) => text !== undefined), ...inner];
}
