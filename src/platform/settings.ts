import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { codeOf, messageOf } from './errors.ts';
import { LOG_LEVELS, log } from './log.ts';
import { suggest } from './nearest.ts';
import { defaultHome } from './paths.ts';
import { brief, decodeText } from './text.ts';

interface Setting {
  variable: string;
  schema: z.ZodType;
  meaning: string;
}

const text = z.string().trim().min(1);
const onOff = z.union([z.boolean(), z.coerce.string().pipe(z.stringbool())], 'expected 1 or 0');
const weight = z.union([z.number(), text.transform(Number)], 'expected a number').pipe(z.number().min(0).max(100));

/** Each can also stand in `config.json` in the home folder, under its key or its variable's name. */
export const SETTINGS = {
  models: {
    variable: 'MXPERT_MODELS',
    schema: text.optional(),
    meaning: 'Where the model is kept, or a folder that holds your own copy. Default: `models` in the home folder.',
  },
  offline: {
    variable: 'MXPERT_OFFLINE',
    schema: onOff.default(false),
    meaning: 'With `1`, no connection is made except to loopback.',
  },
  docs: {
    variable: 'MXPERT_DOCS',
    schema: text.optional(),
    meaning: 'The folder, git URL or site that `harvest` reads. Default: the official documentation.',
  },
  embeddings: {
    variable: 'MXPERT_EMBEDDINGS',
    schema: text
      .toLowerCase()
      .pipe(z.enum(['local', 'auto', 'none']))
      .default('local'),
    meaning: '`local` (the default, and what `auto` picks), or `none` to search on keywords alone.',
  },
  keywordWeight: {
    variable: 'MXPERT_KEYWORD_WEIGHT',
    schema: weight.default(0.4),
    meaning: 'The weight of the keyword ranking in hybrid search. Default: 0.4.',
  },
  vectorWeight: {
    variable: 'MXPERT_VECTOR_WEIGHT',
    schema: weight.default(0.6),
    meaning: 'The weight of the vector ranking in hybrid search. Default: 0.6.',
  },
  modelHub: {
    variable: 'HF_ENDPOINT',
    schema: z.url({ protocol: /^https?$/ }).default('https://huggingface.co'),
    meaning: 'The model hub, or a mirror of it.',
  },
  logLevel: {
    variable: 'LOG_LEVEL',
    schema: text.toLowerCase().pipe(z.enum(LOG_LEVELS)).default('info'),
    meaning: '`debug`, `info` (the default), `warn` or `error`. Logs go to stderr.',
  },
} satisfies Record<string, Setting>;

type Declared = { [Key in keyof typeof SETTINGS]: z.output<(typeof SETTINGS)[Key]['schema']> };
export type Settings = Declared & {
  home: string;
  models: string;
  /** The workspace settings in the home folder's file, unchecked. A workspace's own file wins over them. */
  workspaceDefaults: Record<string, unknown>;
};

/** How a workspace is indexed and reviewed: all that its own file may set. */
export const WORKSPACE_KEYS = [
  'review',
  'chunkSize',
  'watchFiles',
  'excludePatterns',
  'fileExtensions',
  'maxResults',
  'maxFileSize',
  'semanticWeight',
  'exactMatchBoost',
];

/** The environment, then `config.json` in the home folder, then the default. A bad value gets a warning. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const home = resolve(env.MXPERT_HOME?.trim() || defaultHome(env));
  const path = join(home, 'config.json');
  const file = readSettingsFile(path);
  warnOfUnknownKeys(file, path);
  const declared = Object.fromEntries(
    Object.entries<Setting>(SETTINGS).map(([key, { variable, schema }]) => [
      key,
      env[variable]
        ? parseSetting(schema, env[variable], variable)
        : parseSetting(schema, file[key] ?? file[variable], `${key} in ${path}`),
    ]),
  ) as Declared;
  // A relative folder in the file must mean the same wherever a client starts the server.
  const models = env.MXPERT_MODELS?.trim()
    ? resolve(declared.models ?? '')
    : resolve(home, declared.models ?? 'models');
  return { ...declared, home, models, workspaceDefaults: workspaceSettingsIn(file) };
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

/** The JSON object in a file. A missing file is an empty object; so is a broken one, after a warning. */
export function readSettingsFile(path: string): Record<string, unknown> {
  try {
    const parsed = z
      .record(z.string(), z.unknown())
      .safeParse(JSON.parse(decodeText(readFileSync(path)).trim() || '{}'));
    if (parsed.success) return parsed.data;
    log('warn', `${path} must hold one JSON object. Using the defaults.`);
  } catch (error) {
    const absent = codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
    if (!absent) log('warn', `${path} cannot be read: ${messageOf(error)}. Using the defaults.`);
  }
  return {};
}

export function workspaceSettingsIn(file: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(file).filter(([key]) => WORKSPACE_KEYS.includes(key)));
}

function warnOfUnknownKeys(file: Record<string, unknown>, path: string): void {
  const variables = Object.values<Setting>(SETTINGS).map(({ variable }) => variable);
  for (const key of Object.keys(file)) {
    if (Object.hasOwn(SETTINGS, key) || variables.includes(key) || WORKSPACE_KEYS.includes(key)) continue;
    log(
      'warn',
      `${path} has no setting "${brief(key)}". ${suggest(key, [...Object.keys(SETTINGS), ...WORKSPACE_KEYS])}`,
    );
  }
}
