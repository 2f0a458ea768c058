import { join, resolve } from 'node:path';
import type * as z from 'zod';
import { type Declared, SETTINGS, type Setting } from './declared-settings.ts';
import { UserError } from './errors.ts';
import { log } from './log.ts';
import { defaultHome } from './paths.ts';
import { chooseServices, type Services } from './services.ts';
import { readSettingsFile } from './settings-file.ts';
import { brief } from './text.ts';
import { WORKSPACE_KEYS, workspaceSettingsIn } from './workspace-settings.ts';

export type Settings = Declared & {
  home: string;
  models: string;
  services: Services;
  /** The workspace settings in the home folder's file, unchecked. A workspace's own file wins over them. */
  workspaceDefaults: Record<string, unknown>;
};

/** The environment, then `config.json` in the home folder, then the default. A bad value that is not vital gets a warning. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const home = resolve(env.MXPERT_HOME?.trim() || defaultHome(env));
  const settings = Object.entries<Setting>(SETTINGS).map(([key, setting]) => ({ key, ...setting }));
  const file = readSettingsFile(join(home, 'config.json'), [...settings, ...WORKSPACE_KEYS]);
  const declared = Object.fromEntries(
    settings.map(({ key, variable, schema, vital }) => {
      const [value, name] = env[variable] ? [env[variable], variable] : [file.values[key], file.placeOf(key)];
      const fault = vital ? schema.safeParse(value ?? undefined).error?.issues[0] : undefined;
      if (fault) throw new UserError(`${name} cannot be used: ${fault.message}.`);
      return [key, parseSetting(schema, value, name)];
    }),
  ) as Declared;
  // A relative folder in the file must mean the same wherever a client starts the server.
  const models = env.MXPERT_MODELS?.trim()
    ? resolve(declared.models ?? '')
    : resolve(home, declared.models ?? 'models');
  return {
    ...declared,
    home,
    models,
    services: chooseServices(declared),
    workspaceDefaults: workspaceSettingsIn(file),
  };
}

/** A bad value gets a warning and the schema's default. */
export function parseSetting<Value>(schema: z.ZodType<Value>, value: unknown, name: string): Value {
  const parsed = schema.safeParse(value ?? undefined);
  if (parsed.success) return parsed.data;
  log(
    'warn',
    `${name} cannot be ${brief(JSON.stringify(value))} (${parsed.error.issues[0]?.message}). Using the default.`,
  );
  return schema.parse(undefined);
}
