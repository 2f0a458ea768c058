import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { PartsOptions } from '../../operations/context.ts';
import { UserError } from '../../platform/errors.ts';
import { meaningsOfPath } from '../../platform/paths.ts';
import { brief } from '../../platform/text.ts';

const VARIABLE = /\$[{\w]|%\w+%/;

/** A server leaves out a workspace that it cannot use, since a client shows nothing of a server that has ended. */
export function workspaceOptions(
  named: string[] | undefined,
  { serving, http }: { serving: boolean; http?: boolean },
): Omit<PartsOptions, 'serving'> {
  if (!named) return { workspaces: http ? [] : [resolve('.')], isWorkspaceAssumed: true, workspaceFaults: [] };
  return {
    workspaces: existingWorkspaces(serving ? named.filter(pathOf) : named),
    isWorkspaceAssumed: false,
    workspaceFaults: named.filter((given) => !pathOf(given)).map(faultOf),
  };
}

export function existingWorkspaces(named: string[]): string[] {
  return named.map((given) => {
    const path = pathOf(given);
    if (path === undefined) throw new UserError(faultOf(given));
    return path;
  });
}

function pathOf(given: string): string | undefined {
  return given.trim() === '' ? undefined : meaningsOfPath(given, '.').find(existsSync);
}

function faultOf(given: string): string {
  if (given.trim() === '') return '--workspace is empty. Name a folder or an .mpr file.';
  const cause = VARIABLE.test(given) ? ': its variable was not filled in' : '';
  return `The workspace ${brief(given, 300)} does not exist${cause}. Give --workspace a folder or an .mpr file.`;
}
