import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { isRecord, parseJson } from '../../platform/json.ts';
import { parseSetting, type Settings } from '../../platform/settings.ts';
import { decodeText } from '../../platform/text.ts';
import { readWorkspaceSettings, variableOf, WORKSPACE_FILE } from '../../platform/workspace-settings.ts';

/** Where Smart Coding MCP keeps its settings. */
const LEGACY_FILE = 'config.json';
export const SETTINGS_FILES = [WORKSPACE_FILE, LEGACY_FILE];

const number = (range: z.ZodNumber): z.ZodType<number> =>
  z.union([z.number(), z.string().trim().min(1).transform(Number)], 'expected a number').pipe(range);
const list = z
  .union([z.array(z.string()), z.string().transform((text) => text.split(/,(?![^{]*})/))], 'expected a list of texts')
  .transform((items) => items.map((item) => item.trim()).filter(Boolean))
  .pipe(z.array(z.string().max(1000)));

const SCHEMAS = {
  chunkSize: number(z.int().min(1).max(1000)).default(40),
  watchFiles: z.union([z.boolean(), z.string().trim().pipe(z.stringbool())], 'expected true or false').default(true),
  excludePatterns: list.default([]),
  fileExtensions: list
    .transform((items) => items.map((item) => item.replace(/^\*?\./, '').toLowerCase()))
    .refine((items) => items.length > 0, 'expected at least one extension')
    .optional(),
  maxResults: number(z.int().min(1).max(100)).default(5),
  maxFileSize: number(z.int().min(1).max(100_000_000)).default(1_048_576),
  semanticWeight: number(z.number().min(0).max(1)).default(0.7),
  exactMatchBoost: number(z.number().min(0)).default(1.5),
};

export type CodeSettings = { [Key in keyof typeof SCHEMAS]: z.output<(typeof SCHEMAS)[Key]> };

/** A `SMART_CODING_*` variable, then the workspace's file, then the home folder's, then the default. */
export function readCodeSettings(folder: string, settings: Settings, env: NodeJS.ProcessEnv): CodeSettings {
  const file = { ...readWorkspaceSettings(folder, settings), ...legacySettings(folder) };
  const entries = Object.entries<z.ZodType>(SCHEMAS).map(([key, schema]) => {
    const variable = variableOf(key);
    const inFile = parseSetting(schema, file[key], `${key} in the settings of ${folder}`);
    return [key, env[variable] ? parseSetting(z.prefault(schema, inFile), env[variable], variable) : inFile];
  });
  return Object.fromEntries(entries) as CodeSettings;
}

/** Many programs have a `config.json`. One that names none of the keys is not ours, and gets no warning. */
function legacySettings(folder: string): Record<string, unknown> {
  if (existsSync(join(folder, WORKSPACE_FILE))) return {};
  const path = join(folder, LEGACY_FILE);
  let text: string;
  try {
    text = decodeText(readFileSync(path));
  } catch {
    return {};
  }
  const file = Object.keys(SCHEMAS).some((key) => text.includes(`"${key}"`)) ? parseJson(text, path) : {};
  return isRecord(file) ? file : {};
}
