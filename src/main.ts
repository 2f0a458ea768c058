import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import * as z from 'zod';
import { runCli } from './fronts/cli/cli.ts';
import type { KnowledgeBase } from './knowledge/knowledge-base.ts';
import { startMaintenance } from './knowledge/maintenance.ts';
import type { AppThreadData } from './operations/app-thread.ts';
import type { Parts, PartsOptions } from './operations/context.ts';
import { prepareHome } from './platform/home.ts';
import { lazy } from './platform/lazy.ts';
import { configureLog, log } from './platform/log.ts';
import { workspaceFolderOf } from './platform/paths.ts';
import { readSettings, type Settings } from './platform/settings.ts';
import { readWorkspaceSettings, warnOfUnknownVariables } from './platform/workspace-settings.ts';

// Compiling a schema costs a start more than it saves later.
z.config({ jitless: true });

let opened: KnowledgeBase | undefined;

function createParts(options: PartsOptions): Parts {
  const settings = readSettings(process.env);
  configureLog(settings);
  prepareHome(settings.home);
  warnOfUnknownVariables(process.env);
  for (const fault of options.workspaceFaults) log('warn', fault);
  // A workspace's file that cannot be read stops the start, as the home folder's does.
  for (const workspace of options.workspaces) readWorkspaceSettings(workspaceFolderOf(workspace), settings);
  const appThread = lazy(async () => new (await import('./operations/app-thread.ts')).AppThread({ settings, options }));
  return { ...partsFor(options, settings), appThread: options.serving ? appThread : undefined };
}

function partsFor(options: PartsOptions, settings: Settings): Parts {
  const { serving } = options;
  const { server } = settings;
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
    startMaintenance: (): void => startMaintenance(knowledge),
  };
}

// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

async function runCommand(): Promise<void> {
  const status = await runCli(process.argv.slice(2), createParts);
  await opened?.flush();
  process.exit(status);
}

async function runAppThread({ settings, options }: AppThreadData): Promise<void> {
  configureLog(settings);
  const { answerAppRequests } = await import('./operations/app-worker.ts');
  if (parentPort) answerAppRequests(parentPort, partsFor(options, settings));
}

void (isMainThread ? runCommand() : runAppThread(workerData));
