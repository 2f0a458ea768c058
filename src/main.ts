#!/usr/bin/env node
import { runCli } from './fronts/cli/cli.ts';
import type { KnowledgeBase } from './knowledge/knowledge-base.ts';
import { startUpkeep } from './knowledge/upkeep.ts';
import type { Parts } from './operations/context.ts';
import { lazy } from './platform/lazy.ts';
import { setLogLevel } from './platform/log.ts';
import { readSettings } from './platform/settings.ts';

let opened: KnowledgeBase | undefined;

function createParts({ workspaces, serving }: Pick<Parts, 'workspaces' | 'serving'>): Parts {
  const settings = readSettings(process.env);
  setLogLevel(settings.logLevel);
  const knowledge = lazy(async () => {
    opened = await (await import('./knowledge/open.ts')).openKnowledge(settings, { serving });
    return opened;
  });
  return {
    settings,
    workspaces,
    serving,
    knowledge,
    apps: lazy(async () => new (await import('./app/library.ts')).AppLibrary()),
    startUpkeep: (): void => startUpkeep(knowledge),
  };
}

// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

const status = await runCli(process.argv.slice(2), createParts);
await opened?.leave();
process.exit(status);
