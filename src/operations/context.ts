import type { AppLibrary } from '../app/library.ts';
import type { CodeWorkspaces } from '../code/workspaces.ts';
import type { KnowledgeBase } from '../knowledge/knowledge-base.ts';
import type { Job } from '../platform/job.ts';
import type { Settings } from '../platform/settings.ts';

/** What lives as long as the process. A heavy part is loaded on first use, so that the handshake waits for none. */
export interface Parts {
  settings: Settings;
  /** Absolute paths; the first is the default. */
  workspaces: string[];
  /** A server stays to finish work in the background; a command ends with its reply. */
  serving: boolean;
  code(): Promise<CodeWorkspaces>;
  knowledge(): Promise<KnowledgeBase>;
  apps(): Promise<AppLibrary>;
}

export type CreateParts = (options: Pick<Parts, 'workspaces' | 'serving'>) => Parts;

/** What one call gets. */
export interface Context extends Parts {
  /** The folders that the client has open, as absolute paths. */
  roots(): Promise<string[]>;
  /** Shows a job's progress and waits for it as long as the caller can. Undefined means that it is still running. */
  follow<Result>(job: Job<Result>): Promise<Result | undefined>;
}
