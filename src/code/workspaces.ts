import type { Settings } from '../platform/settings.ts';

/** The workspaces that this process has indexed. */
export class CodeWorkspaces {
  constructor(
    readonly settings: Settings,
    readonly options: { serving: boolean },
  ) {}
}
