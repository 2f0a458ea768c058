// The pages that only a server has, since they need a database or git.
import type { Change } from '../../app/diff/changes.ts';
import type { Commit } from '../../app/diff/repository.ts';
import type { UnreadPart } from '../../app/model/elements.ts';
import type { Picture } from '../../app/render/pictures/picture.ts';
import type { Cell } from '../../platform/csv.ts';
import type { FindingGroup, Target } from './views.ts';

export interface Revisions {
  from: string;
  /** Absent for the working copy. */
  to?: string;
}

export type LiveRequest =
  | { view: 'state' | 'commits' }
  | { view: 'query'; sql: string }
  | ({ view: 'changes' } & Revisions)
  | ({ view: 'change' } & Revisions & Target);

export interface LiveViews {
  state: StateView;
  commits: Commit[];
  query: QueryView;
  changes: ChangesView;
  change: Picture;
}

export interface StateView {
  /** Changes whenever the app's files do, or a merge begins or ends. */
  revision: string;
}

export interface QueryView {
  columns: string[];
  /** The first of `total`. Without a statement, these are the tables. */
  rows: Cell[][];
  total: number;
  examples?: Record<string, string>;
  incomplete: UnreadPart[];
}

export interface ChangesView {
  from: string;
  to: string;
  /** Each element that both sides of an open merge changed, with its three states. */
  conflicts: string;
  /** The changes to rights, and those that can lose data, as lines of a diff. */
  consequences: string;
  findings: FindingGroup[];
  /** `isDrawn` says that the view `change` has its picture. That of a domain model goes by its module. */
  changes: (Pick<Change, 'kind' | 'name' | 'change' | 'text' | 'previousName'> & { isDrawn: boolean })[];
  incomplete: UnreadPart[];
}
