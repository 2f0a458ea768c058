import type { AppLibrary, OpenedApp } from '../app/library.ts';
import type { CodeWorkspaces } from '../code/workspaces.ts';
import type { KnowledgeBase } from '../knowledge/knowledge-base.ts';
import type { Job } from '../platform/job.ts';
import type { JsonObject } from '../platform/json.ts';
import type { Settings } from '../platform/settings.ts';
import type { TeamServer } from './team-server.ts';

/** The settings and services that live as long as the process. A heavy part is loaded on first use, so that the handshake waits for none. */
export interface Parts {
  settings: Settings;
  /** Absolute paths; the first is the default. In a call's context they include the client's roots. */
  workspaces: string[];
  /** No --workspace was given, so the only one is the folder that the process happened to start in. */
  isWorkspaceAssumed: boolean;
  /** What is wrong with each --workspace that a server had to leave out. */
  workspaceFaults: string[];
  /** A server stays to finish work in the background; a command ends with its reply. */
  serving: boolean;
  /** Present when MXPERT_SERVER names one. */
  teamServer?(): Promise<TeamServer>;
  /** Starts what a server does by itself, such as harvesting when that is due. */
  startMaintenance(): void;
  code(): Promise<CodeWorkspaces>;
  knowledge(): Promise<KnowledgeBase>;
  apps(): Promise<AppLibrary>;
  /** Present on a server's main thread. */
  appThread?(): Promise<AppRunner>;
}

/** Runs app tasks away from the main thread. */
export interface AppRunner {
  /** The apps that it has open, as of its last reply. */
  readonly opened: OpenedApp[];
  run(request: { command: string; input: JsonObject } & Pick<Context, 'access' | 'workspaces'>): Promise<unknown>;
}

export type PartsOptions = Pick<Parts, 'workspaces' | 'isWorkspaceAssumed' | 'workspaceFaults' | 'serving'>;
export type CreateParts = (options: PartsOptions) => Parts;

/** The user at this machine reaches anything. A caller over HTTP reaches the named workspaces, to write or only to read. */
export type Access = 'owner' | 'write' | 'read';

/** What one call of an operation gets: the process's parts, and what belongs to its caller. */
export interface Context extends Parts {
  access: Access;
  /** The folders that the client has open, as absolute paths. */
  roots?(): Promise<string[]>;
  /** Shows a job's progress and waits for it as long as the caller can. Undefined means that it is still running. */
  follow<Result>(job: Job<Result>): Promise<Result | undefined>;
}
