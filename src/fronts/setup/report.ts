import type { Trial } from './trial.ts';

export interface SetupFlags {
  write?: boolean;
  file?: string;
  skill?: boolean;
}

export interface SetupReport {
  /** What `--json` prints. */
  result: {
    client: string;
    file?: string;
    configuration: object;
    written: boolean;
    leftOut: string[];
    skillFile?: string;
    /** What was done about things that were there already. */
    notices?: string[];
    trial?: Trial;
  };
  /** Without --write this is only the configuration, ready to be pasted or redirected. */
  text: string;
  /** For stderr. */
  hints: string[];
}
