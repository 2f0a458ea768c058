// Puts mxpert's entry into a client's settings. All else stays as it was written, comments included.
import { parse as parseEditableToml, patch } from '@decimalturn/toml-patch';
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml, stringify, TomlError } from 'smol-toml';
import { isRecord, type JsonObject } from '../../platform/json.ts';
import type { ClientSetup } from './clients.ts';
import type { ServerEntry } from './entry.ts';
import { fieldsOver, isSwitchedOff, remoteFieldsOf } from './old-entry.ts';

const NAME = 'mxpert';

/** The settings cannot be edited safely. The message says why. */
export class BadSettings extends Error {}

interface Format {
  print(configuration: JsonObject): string;
  parse(text: string): unknown;
  /** `old` is mxpert's entry as the text has it. */
  edit(text: string, section: string, entry: ServerEntry, old: JsonObject | undefined): string;
}

const json: Format = {
  print: (configuration: JsonObject): string => JSON.stringify(configuration, null, 2),
  parse(text: string): unknown {
    const errors: ParseError[] = [];
    const settings: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [error] = errors;
    if (!error) return settings ?? {};
    throw new BadSettings(
      `${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split('\n').length}`,
    );
  },
  edit(text: string, section: string, entry: ServerEntry, old: JsonObject | undefined): string {
    const indent = text.match(/^[ \t]+(?=")/m)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
    const fields: [string[], unknown][] = old
      ? Object.entries(entry).flatMap(([key, value]): [string[], unknown][] =>
          isRecord(value) && isRecord(old[key])
            ? Object.entries(value).map(([name, one]) => [[key, name], one])
            : [[[key], value]],
        )
      : [[[], entry]];
    return fields.reduce(
      (merged, [path, value]) =>
        applyEdits(merged, modify(merged, [section, NAME, ...path], value, { formattingOptions })),
      text,
    );
  },
};

const toml: Format = {
  print: (configuration: JsonObject): string => stringify(configuration).trimEnd(),
  parse(text: string): unknown {
    try {
      return parseToml(text);
    } catch (error) {
      // The parser's message quotes the line, which may hold a key.
      throw error instanceof TomlError ? new BadSettings(`invalid TOML on line ${error.line}`) : error;
    }
  },
  edit(text: string, section: string, entry: ServerEntry, old: JsonObject | undefined): string {
    const isInlineTable = text.split('\n').some((line) => line.split('=')[0]?.trim() === section);
    // A new entry gets a table of its own at the end, as Codex itself writes it.
    if (!old && !isInlineTable)
      return `${`${text.trimEnd()}\n\n`.trimStart()}${toml.print({ [section]: { [NAME]: entry } })}\n`;
    const settings = parseEditableToml(text);
    settings[section][NAME] = entry;
    return patch(text, settings);
  },
};

const FORMATS = { json, toml };

export const configurationOf = ({ section, entry }: ClientSetup): JsonObject => ({ [section]: { [NAME]: entry } });

export const printConfiguration = (setup: ClientSetup): string => FORMATS[setup.format].print(configurationOf(setup));

export interface Merged {
  text: string;
  /** As it then stands: what the user has added to it stays, such as a token. */
  entry: ServerEntry;
  /** Its fields that were written. Only these may be shown. */
  own: ServerEntry;
  wasSwitchedOff: boolean;
}

export function withEntry(text: string, setup: ClientSetup): Merged {
  const { format, section } = setup;
  const settings = FORMATS[format].parse(text);
  const servers = isRecord(settings) ? (settings[section] ?? {}) : undefined;
  if (!isRecord(servers)) throw new BadSettings(`"${section}" is not an object`);
  const old = isRecord(servers[NAME]) ? servers[NAME] : undefined;
  const remote = remoteFieldsOf(old ?? {}).join(', ');
  // These fields may hold the only copy of a token, so they are the user's to remove.
  if (remote)
    throw new BadSettings(
      `its "${NAME}" entry is for a server over HTTP, and cannot also start one unless you remove ${remote}`,
    );
  const own = fieldsOver(old ?? {}, setup);
  const env = { ...(isRecord(old?.env) ? (old.env as ServerEntry['env']) : {}), ...own.env };
  const entry = { ...old, ...own, ...(Object.keys(env).length > 0 && { env }) };
  const edited = FORMATS[format].edit(text, section, format === 'json' ? own : entry, old);
  FORMATS[format].parse(edited);
  return { text: edited, entry, own, wasSwitchedOff: isSwitchedOff(old ?? {}) };
}
