import { lstatSync, readFileSync } from 'node:fs';
import { type JSONPath, stripComments } from 'jsonc-parser';
import { codeOf, messageOf, UserError } from './errors.ts';
import { isCommentName, isRecord, type JsonObject, lineOfValue, parseJson } from './json.ts';
import { log } from './log.ts';
import { editDistance, isSameName, suggest } from './nearest.ts';
import { brief, decodeText } from './text.ts';

/** A setting that a file may hold. */
export interface FileKey {
  key: string;
  /** Another name for it. */
  variable?: string;
  /** Going on without it would drop a safeguard, so a misspelt name stops the start. */
  vital?: boolean;
}

export interface SettingsFile {
  /** By key, however the file spells it. */
  values: JsonObject;
  /** Such as `token in /home/a/config.json, line 3,`. */
  placeOf(key: string): string;
}

/** Reads a settings file. A missing one is empty; one that cannot be read is an error that names its line. */
export function readSettingsFile(path: string, keys: FileKey[]): SettingsFile {
  const text = readIfPresent(path);
  const file = stripComments(text).trim() === '' ? {} : parseJson(text, path);
  const placeAt = (at: JSONPath): string => `${brief(at.join('.'))} in ${path}, line ${lineOfValue(text, at)},`;
  if (!isRecord(file)) throw new UserError(`${path}, line ${lineOfValue(text, [])}, must hold one JSON object.`);

  const spellings = new Map<string, string>();
  for (const [name, value] of Object.entries(file)) {
    if (isCommentName(name) || name === '$schema' || value === null) continue;
    const key = keyNamed(name, keys)?.key;
    if (key === undefined) {
      refuseMisplacedVitalKey([name], value, keys, placeAt);
      const names = keys.map((each) => each.key);
      warnOnce(`${path} has no setting "${brief(name)}". ${suggest(name, names)}`);
      continue;
    }
    const earlier = spellings.get(key);
    if (earlier !== undefined && JSON.stringify(file[earlier]) !== JSON.stringify(value))
      throw new UserError(`${placeAt([name])} is also set as ${earlier}. Keep one of them.`);
    refuseGarbledText([name], value, placeAt);
    spellings.set(key, name);
  }
  return {
    values: Object.fromEntries([...spellings].map(([key, name]) => [key, file[name]])),
    placeOf: (key: string): string => placeAt([spellings.get(key) ?? key]),
  };
}

/** A workspace's file is read at the start, and again for each use. */
const warned = new Set<string>();

function warnOnce(message: string): void {
  if (!warned.has(message)) log('warn', message);
  warned.add(message);
}

function readIfPresent(path: string): string {
  try {
    // A link that leads nowhere is present, and cannot be read.
    if (!lstatSync(path, { throwIfNoEntry: false })) return '';
    const text = decodeText(readFileSync(path));
    if (text.trim() === '') warnOnce(`${path} is empty, so it sets nothing.`);
    return text;
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return '';
    throw new UserError(`${path} cannot be read: ${messageOf(error)}.`, { cause: error });
  }
}

function keyNamed(name: string, keys: FileKey[]): FileKey | undefined {
  return keys.find(({ key, variable = key }) => isSameName(name, key) || isSameName(name, variable));
}

/** Catches `"tokn"`, and a token inside the `"env"` block that was copied from a client's settings. */
function refuseMisplacedVitalKey(
  at: string[],
  value: unknown,
  keys: FileKey[],
  placeAt: (at: JSONPath) => string,
): void {
  const name = (at.at(-1) ?? '').toLowerCase();
  const isNear = (known: string): boolean =>
    editDistance(name, known.toLowerCase(), 1) <= 1 || name.startsWith(`${known.toLowerCase()}.`);
  const meant = keys.find(({ key, variable = key, vital }) => vital && (isNear(key) || isNear(variable)));
  if (meant) throw new UserError(`${placeAt(at)} is no setting. Write "${meant.key}" at the top level, or remove it.`);
  if (!isRecord(value)) return;
  for (const [inner, innerValue] of Object.entries(value))
    refuseMisplacedVitalKey([...at, inner], innerValue, keys, placeAt);
}

/** `"C:\notes"` is valid JSON with a line break in it, and a file in a Windows code page loses its accents. */
function refuseGarbledText(at: JSONPath, value: unknown, placeAt: (at: JSONPath) => string): void {
  if (typeof value === 'string') {
    if (/\p{Cc}/u.test(value))
      throw new UserError(`${placeAt(at)} has a control character. In a path, write \\\\ or / for a backslash.`);
    if (value.includes('\uFFFD')) throw new UserError(`${placeAt(at)} is not UTF-8. Save the file as UTF-8.`);
  }
  const members = Array.isArray(value) ? [...value.entries()] : Object.entries(isRecord(value) ? value : {});
  for (const [name, member] of members) refuseGarbledText([...at, name], member, placeAt);
}
