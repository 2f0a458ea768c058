import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { messageOf, UserError } from '../../platform/errors.ts';
import { isRecord } from '../../platform/json.ts';
import { decodeTextStrictly } from '../../platform/text.ts';
import type { ClientSetup } from './clients.ts';

const NAME = 'mxpert';

/** A client's settings with mxpert's entry in them. All else stays as it was written, comments included. */
function withEntry(text: string, { file, section, entry }: ClientSetup): string {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  const servers = isRecord(settings) ? (settings[section] ?? {}) : undefined;
  if (error || !isRecord(servers)) {
    const fault = error
      ? `${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split('\n').length}`
      : `"${section}" is not an object`;
    throw new UserError(
      `${file} was left as it is: ${fault}. Mend it, or paste in what \`mxpert setup\` prints without --write.`,
    );
  }
  const indent = text.match(/^[ \t]+(?=")/m)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
  const old = servers[NAME];
  // What the user has added to the entry stays too, such as a token.
  const fields: [string[], unknown][] = isRecord(old)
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
}

/** Replaces the file in one step, so that a failure leaves the old one whole. */
export function writeEntry(setup: ClientSetup): void {
  const exists = existsSync(setup.file);
  const path = exists ? realpathSync(setup.file) : setup.file;
  if (exists && statSync(path).isDirectory())
    throw new UserError(`${setup.file} is a folder. Name the client's JSON file, such as .vscode/mcp.json.`);
  const staging = `${path}.${process.pid}.tmp`;
  try {
    const bytes = exists ? readFileSync(path) : Buffer.alloc(0);
    const merged = withEntry(decodeTextStrictly(bytes, setup.file), setup);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(staging, bytes.includes('\r') ? merged.replaceAll('\n', '\r\n') : merged, {
      mode: exists ? statSync(path).mode : 0o600,
    });
    renameSync(staging, path);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${path} cannot be written: ${messageOf(error)}. Close the client and try again.`);
  } finally {
    if (existsSync(staging)) rmSync(staging);
  }
}
