import * as z from 'zod';
import { runCli } from './fronts/cli/cli.ts';
import type { KnowledgeBase } from './knowledge/knowledge-base.ts';
import { startUpkeep } from './knowledge/upkeep.ts';
import type { Parts, PartsOptions } from './operations/context.ts';
import { prepareHome } from './platform/home.ts';
import { lazy } from './platform/lazy.ts';
import { configureLog } from './platform/log.ts';
import { folderOf } from './platform/paths.ts';
import { readSettings } from './platform/settings.ts';
import { readWorkspaceSettings } from './platform/workspace-settings.ts';

// Compiling a schema costs a start more than it saves later.
z.config({ jitless: true });

let opened: KnowledgeBase | undefined;

function createParts(options: PartsOptions): Parts {
  const { serving } = options;
  const settings = readSettings(process.env);
  const { server } = settings;
  configureLog(settings);
  prepareHome(settings.home);
  // A workspace's file that cannot be read stops the start, as the home folder's does.
  for (const workspace of options.workspaces) readWorkspaceSettings(folderOf(workspace), settings);
  const knowledge = lazy(async () => {
    opened = await (await import('./knowledge/open.ts')).openKnowledge(settings, { serving });
    return opened;
  });
  return {
    settings,
    ...options,
    knowledge,
    code: lazy(async () => new (await import('./code/workspaces.ts')).CodeWorkspaces(settings, { serving })),
    apps: lazy(async () => new (await import('./app/library.ts')).AppLibrary()),
    teamServer:
      server === undefined
        ? undefined
        : lazy(async () => new (await import('./operations/team-server.ts')).TeamServer(server, settings)),
    startUpkeep: (): void => startUpkeep(knowledge),
  };
}

// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

runCli(process.argv.slice(2), createParts).then(async (status) => {
  await opened?.leave();
  process.exit(status);
});
