import { join } from 'node:path';
import { log } from './log.ts';
import { suggest } from './nearest.ts';
import { readSettingsFile, type Settings, WORKSPACE_KEYS, workspaceSettingsIn } from './settings.ts';
import { brief } from './text.ts';

export const WORKSPACE_FILE = 'mxpert.config.json';

/** A workspace's own settings over those of the home folder, unchecked. Its file is not trusted with anything else. */
export function readWorkspaceSettings(folder: string, { workspaceDefaults }: Settings): Record<string, unknown> {
  const path = join(folder, WORKSPACE_FILE);
  const file = readSettingsFile(path);
  for (const key of Object.keys(file).filter((name) => !WORKSPACE_KEYS.includes(name) && name !== '$schema')) {
    log('warn', `${path} cannot set "${brief(key)}". ${suggest(key, WORKSPACE_KEYS)}`);
  }
  return { ...workspaceDefaults, ...workspaceSettingsIn(file) };
}
