#!/usr/bin/env node
import { constants } from 'node:os';
import { runCli } from './fronts/cli/cli.ts';
import type { Parts } from './operations/context.ts';
import { lazy } from './platform/lazy.ts';
import { setLogLevel } from './platform/log.ts';
import { readSettings } from './platform/settings.ts';

function createParts({ workspaces, serving }: Pick<Parts, 'workspaces' | 'serving'>): Parts {
  const settings = readSettings(process.env);
  setLogLevel(settings.logLevel);
  return {
    settings,
    workspaces,
    serving,
    code: lazy(async () => new (await import('./code/workspaces.ts')).CodeWorkspaces(settings, { serving })),
    knowledge: lazy(async () => (await import('./knowledge/open.ts')).openKnowledge(settings, { serving })),
    apps: lazy(async () => new (await import('./app/library.ts')).AppLibrary()),
  };
}

// Leaving through exit() lets leases and child processes be released.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
}
// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

process.exit(await runCli(process.argv.slice(2), createParts));
