import { join } from 'node:path';
import { UserError } from './errors.ts';
import { isRecord, type JsonObject } from './json.ts';
import { log } from './log.ts';
import { type FileKey, readSettingsFile, type SettingsFile } from './settings-file.ts';

export const WORKSPACE_FILE = 'mxpert.config.json';

/** How a workspace is indexed and reviewed: all that its own file may set. */
export const WORKSPACE_KEYS: FileKey[] = [
  { key: 'review', vital: true },
  { key: 'chunkSize' },
  { key: 'watchFiles' },
  { key: 'excludePatterns', vital: true },
  { key: 'fileExtensions' },
  { key: 'maxResults' },
  { key: 'maxFileSize' },
  { key: 'semanticWeight' },
  { key: 'exactMatchBoost' },
];

const VARIABLE_PREFIX = 'SMART_CODING_';

/** The variable that overrides a setting of code search. */
export const variableOf = (key: string): string => VARIABLE_PREFIX + key.replace(/[A-Z]/g, '_$&').toUpperCase();

/** Smart Coding MCP had more variables than code search has settings. */
export function warnOfUnknownVariables(env: NodeJS.ProcessEnv): void {
  const known = WORKSPACE_KEYS.filter(({ key }) => key !== 'review').map(({ key }) => variableOf(key));
  const unknown = Object.keys(env).filter((name) => name.startsWith(VARIABLE_PREFIX) && !known.includes(name));
  if (unknown.length > 0) log('warn', `No effect in mxpert, and can be removed: ${unknown.join(', ')}.`);
}

/** A workspace's own settings over those of the home folder, unchecked. Its file is not trusted with anything else. */
export function readWorkspaceSettings(
  folder: string,
  { workspaceDefaults }: { workspaceDefaults: JsonObject },
): JsonObject {
  return {
    ...workspaceDefaults,
    ...workspaceSettingsIn(readSettingsFile(join(folder, WORKSPACE_FILE), WORKSPACE_KEYS)),
  };
}

/** A `review` of the wrong shape is refused here, since a review without it could pass what should fail. */
export function workspaceSettingsIn({ values, placeOf }: SettingsFile): JsonObject {
  const { review = {} } = values;
  if (!isRecord(review)) throw new UserError(`${placeOf('review')} must be an object.`);
  if (!isRecord(review.rules ?? {})) throw new UserError(`${placeOf('review')} must have an object as its "rules".`);
  return Object.fromEntries(Object.entries(values).filter(([name]) => WORKSPACE_KEYS.some(({ key }) => key === name)));
}
