import { EVENT_ID, FAILSAFE_SCHEMA, load, parseEvents, SCALAR_STYLE } from 'js-yaml';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { messageOf, UserError } from '../../platform/errors.ts';
import { grouped } from '../../platform/text.ts';

export type Fields = Record<string, unknown>;

export interface SplitFile {
  /** Every scalar is a string, so that a title of 9.10 stays what it is. */
  fields: Fields;
  body: string;
  /** The front matter did not parse, and only its plain `key: value` lines were read. */
  broken: boolean;
}

const MOST_CHARACTERS = 50_000;
/** Aliases of aliases multiply: twelve can repeat a value 81 times at most. */
const MOST_ALIASES = 12;

const OPENING = /^(---|\+\+\+)[ \t]*\n/;
const YAML_CLOSING = /^(?:---|\.\.\.)[ \t]*(?:\n|$)/m;
const TOML_CLOSING = /^\+\+\+[ \t]*(?:\n|$)/m;
const PROSE_FIELD = /^(title|description|summary|source|content|problem|solution|question|answer)$/i;
const mapping = z.record(z.string(), z.unknown());

/** Throws a `UserError` for front matter that is past a limit. */
export function splitFrontMatter(text: string): SplitFile {
  const plain = { fields: {}, body: text, broken: false };
  const [opening, marks] = text.trimStart().match(OPENING) ?? [];
  if (opening === undefined) return plain;
  const rest = text.trimStart().slice(opening.length);
  const closing = (marks === '---' ? YAML_CLOSING : TOML_CLOSING).exec(rest);
  if (!closing) return splitUnclosed(rest) ?? plain;

  const block = rest.slice(0, closing.index);
  const body = rest.slice(closing.index + closing[0].length);
  const lines = block.split('\n').map((line) => line.trim());
  const firstLine = lines.find((line) => line !== '' && !line.startsWith('#'));
  // Prose or a heading between two rules is no front matter.
  if (firstLine === undefined) return block.trim() === '' ? { ...plain, body } : plain;
  const isFields = /^["']?[\w-]+["']?\s*[:=]/.test(firstLine);
  if (block.length > MOST_CHARACTERS) {
    if (!isFields) return plain;
    throw new UserError(`Its front matter is over the limit of ${grouped(MOST_CHARACTERS)} characters. Shorten it.`);
  }
  const fields = parseFields(block, marks === '---' ? 'yaml' : 'toml');
  if (fields) return { fields: marks === '---' ? withWholeProse(fields, block) : fields, body, broken: false };
  return isFields ? { fields: plainFields(block.split('\n')), body, broken: true } : plain;
}

/** YAML ends `title: Fix for ticket #204817` at the `#`. In prose without quotes, the rest of the line is text too. */
function withWholeProse(fields: Fields, yaml: string): Fields {
  const whole = { ...fields };
  const events = yaml.includes('#') ? parseEvents(yaml, {}) : [];
  for (const [at, key] of events.entries()) {
    const value = events[at + 1];
    if (key.type !== EVENT_ID.SCALAR || value?.type !== EVENT_ID.SCALAR || value.style !== SCALAR_STYLE.PLAIN) continue;
    const name = yaml.slice(key.valueStart, key.valueEnd);
    const isTopLevel = key.valueStart === 0 || yaml[key.valueStart - 1] === '\n';
    if (!isTopLevel || !PROSE_FIELD.test(name) || typeof fields[name] !== 'string') continue;
    const end = Math.max(value.valueEnd, yaml.indexOf(':', key.valueEnd) + 1);
    const text = (fields[name] + yaml.slice(end, yaml.indexOf('\n', end))).trim();
    // `description: # optional` is a template's comment.
    if (!text.startsWith('# ')) whole[name] = text;
  }
  return whole;
}

/** Without a closing line, front matter ends at the first line that is no field. */
function splitUnclosed(rest: string): SplitFile | undefined {
  const lines = rest.split('\n');
  const end = lines.findIndex((line) => !/^(?:[\w-]+:|[ \t]+\S|#[^\s#])/.test(line));
  const fields = end > 0 ? plainFields(lines.slice(0, end)) : {};
  return Object.keys(fields).length > 0 ? { fields, body: lines.slice(end).join('\n'), broken: true } : undefined;
}

/** The fields of front matter or of a site's configuration; undefined when the text does not parse as a mapping. */
export function parseFields(source: string, format: 'yaml' | 'toml'): Fields | undefined {
  let json: string;
  try {
    // `json` lets a key repeat, as Hugo does.
    const parsed =
      format === 'yaml'
        ? load(source, { schema: FAILSAFE_SCHEMA, json: true, maxAliases: MOST_ALIASES })
        : parseToml(source);
    // Writing JSON turns TOML's numbers and booleans into strings, and fails on an alias that holds itself.
    json = JSON.stringify(parsed, (_, value) => (typeof value === 'object' ? value : String(value)));
  } catch (error) {
    if (!/maxAliases|circular|recursive/.test(messageOf(error))) return undefined;
    throw new UserError(`Its YAML has over ${MOST_ALIASES} aliases, or an alias inside itself. Write the values out.`);
  }
  return mapping.safeParse(JSON.parse(json)).data;
}

function plainFields(lines: string[]): Fields {
  const pairs = lines.flatMap((line) => {
    const [start, key] = line.match(/^([\w-]+)[ \t]*[:=]/) ?? [];
    const value = start === undefined ? '' : line.slice(start.length).trim();
    return value === '' ? [] : [[key, value.replace(/^["']|["']$/g, '')]];
  });
  return Object.fromEntries(pairs);
}
