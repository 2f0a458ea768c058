// What becomes of the entry that a client's file has for mxpert already.
import { parseArgs } from 'node:util';
import type { JsonObject } from '../../platform/json.ts';
import type { ClientSetup } from './clients.ts';
import type { ServerEntry } from './entry.ts';

/** The clients' names for the address of a server, and for what is sent to it. */
const REMOTE_FIELDS = [
  'url',
  'httpUrl',
  'serverUrl',
  'headers',
  'http_headers',
  'env_http_headers',
  'bearer_token_env_var',
];

/** Some clients write these fields empty into every entry, which then still starts a command. */
export function remoteFieldsOf(old: JsonObject): string[] {
  const present = REMOTE_FIELDS.filter((field) => field in old);
  return present.some((field) => Object.keys(old[field] ?? '').length > 0) ? present : [];
}

export const isSwitchedOff = (old: JsonObject): boolean => old.disabled === true || old.enabled === false;

/** The fields to write over an old entry, so that it starts this server on the workspaces that it had. */
export function fieldsOver(old: JsonObject, { entry, namesWorkspace }: ClientSetup): ServerEntry {
  const saved = namesWorkspace ? [] : workspaceArguments(old.args);
  return {
    ...entry,
    ...(saved.length > 0 && { args: [...entry.args.slice(0, entry.args.indexOf('serve') + 1), ...saved] }),
    ...('type' in old && { type: 'stdio' }),
    ...(old.disabled === true && { disabled: false }),
    ...(old.enabled === false && { enabled: true }),
  };
}

function workspaceArguments(args: unknown): string[] {
  const { workspace = [] } = parseArgs({
    args: Array.isArray(args) ? args.map(String) : [],
    options: { workspace: { type: 'string', multiple: true } },
    strict: false,
  }).values;
  return workspace.flatMap((folder) => (typeof folder === 'string' ? ['--workspace', folder] : []));
}
