export interface Problem {
  /** A file or an address. */
  where: string;
  what: string;
}

/** A folder that notes were harvested from, and that is no longer there. */
export interface GoneFolder {
  folder: string;
  pages: number;
}

export interface HarvestReport {
  /** What was read. */
  from: string;
  added: number;
  updated: number;
  unchanged: number;
  removed: number;
  /** Drafts, and files that hold no page. */
  skipped: number;
  /** Pages that could not be read. */
  failed: number;
  /** Every page was read, so that pages gone from the source could be removed. */
  complete: boolean;
  /** Pages that the source no longer has, but that were kept. */
  kept: number;
  /** The first failures and warnings. */
  problems: Problem[];
  problemCount: number;
  /** Absent when there is none. */
  goneFolders?: GoneFolder[];
}

export interface HarvestRecord {
  finishedAt: string;
  /** Names the place, if all of it was asked for. Only such harvests count for the schedule. */
  whole?: string;
  report?: HarvestReport;
  error?: string;
}
