import { breaksIn } from './sheet.ts';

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
const BLANK = /\s+|\/\/.*|\/\*[\s\S]*?\*\//y;
const TOKEN = /"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[\s\S]/y;

export function parseJson(source: string): Json | JsonFault {
  let [at, line, token] = [0, 1, ''];
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const text = pattern.exec(source)?.[0] ?? '';
    at += text.length;
    return text;
  };
  const advance = (): void => {
    for (let blank = take(BLANK); blank; blank = take(BLANK)) line += breaksIn(blank);
    token = take(TOKEN);
  };
  const expect = (holds: boolean, what: string): void => {
    if (!holds)
      throw new JsonFault(`expected ${what}, found ${token ? token.slice(0, 40) : 'the end of the file'}`, line);
  };
  const each = (close: string, read: () => void): void => {
    advance();
    for (let more = token !== close; more; ) {
      read();
      more = token === ',';
      expect(more || token === close, `a comma or ${close}`);
      if (more) advance();
    }
  };
  const isString = (): boolean => token.length > 1 && token.startsWith('"');
  const value = (depth: number): Json => {
    expect(depth < MAX_NESTING, `at most ${MAX_NESTING} levels`);
    const json: Json = { line };
    if (token === '[') {
      json.items = [];
      each(']', () => json.items?.push(value(depth + 1)));
    } else if (token === '{') {
      json.members = new Map();
      each('}', () => {
        expect(isString(), 'a name in double quotes');
        const name = unquoted(token);
        advance();
        expect(token === ':', 'a colon');
        advance();
        json.members?.set(name, value(depth + 1));
      });
    } else if (isString()) json.text = unquoted(token);
    else expect(/^(-?\d|true|false|null)/.test(token), 'a value');
    advance();
    return json;
  };
  try {
    advance();
    const json = value(0);
    expect(token === '', 'the end of the file');
    return json;
  } catch (error) {
    if (error instanceof JsonFault) return error;
    throw error;
  }
}

const unquoted = (token: string): string => String(JSON.parse(token.replace(/\p{Cc}/gu, ' ')));

/** Every string that is, or is listed in, a member of this name, at any depth. */
export function stringsUnder(json: Json, name: string): Json[] {
  const inner = [...(json.items ?? []), ...(json.members?.values() ?? [])].flatMap((each) => stringsUnder(each, name));
  const member = json.members?.get(name);
  const own = member ? (member.items ?? [member]) : [];
  return [...own.filter(({ text }) => text !== undefined), ...inner];
}
