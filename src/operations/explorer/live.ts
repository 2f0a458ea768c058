// The explorer of a server: it follows the app's files, and has the views that need a database or git.

import { randomUUID } from 'node:crypto';
import { Repository } from '../../app/diff/repository.ts';
import type { SourceFile } from '../../app/mpr/app-files.ts';
import { stampOf } from '../../app/mpr/files.ts';
import type { AppOnDisk } from '../../app/open-app.ts';
import { readReviewSettings } from '../../app/rules/review/settings.ts';
import { findProject, openApp } from '../app/project.ts';
import { queryProject } from '../app/query-project.ts';
import { runReview } from '../app/review-run.ts';
import type { Context } from '../context.ts';
import { type Comparison, changedPicture, changesReply, compare } from './changes.ts';
import { Explorer } from './explorer.ts';
import { withLinks } from './links.ts';
import type { LiveRequest, QueryView, StateView } from './live-views.ts';
import type { Reply, ViewRequest } from './views.ts';

const MOST_COMMITS = 100;
const MOST_ROWS = 1000;

interface Session {
  revision: string;
  explorer: Explorer;
  /** These can change while the model stays the same. */
  sources: SourceFile[];
  /** Those of the review, and the state of a merge. */
  settings: string;
  comparison?: Comparison;
}

const sessions = new WeakMap<AppOnDisk, Session>();

export async function liveReply(request: ViewRequest | LiveRequest, path: string, context: Context): Promise<Reply> {
  const open = await openApp(path, context);
  const session = sessionOf(open, path, context);
  switch (request.view) {
    case 'state': {
      const data: StateView = { revision: session.revision };
      return { data, links: {} };
    }
    case 'commits':
      return { data: await new Repository((await findProject(path, context)).folder).log(MOST_COMMITS), links: {} };
    case 'query':
      return withLinks(await queryView(request.sql, path, context), open.model);
    case 'changes':
      session.comparison = await compare(request, path, context);
      return changesReply(session.comparison, open.model);
    case 'change': {
      const known = session.comparison;
      const isSame = known?.from === request.from && known.to === request.to;
      session.comparison = isSame ? known : await compare(request, path, context);
      return { data: changedPicture(session.comparison, request), links: {} };
    }
    default:
      return session.explorer.reply(request);
  }
}

function sessionOf(open: AppOnDisk, project_path: string, context: Context): Session {
  const known = sessions.get(open);
  const sources = open.sources();
  const review = readReviewSettings(open.file, context.workspaces, context.settings);
  const settings = JSON.stringify([review, review.baseline && stampOf(review.baseline), open.merge]);
  const hasSameSources = sources.length === known?.sources.length && sources.every((s, at) => s === known.sources[at]);
  if (known?.settings === settings && hasSameSources) return known;
  const explorer = new Explorer(open, () => runReview({ project_path }, context));
  const session = { revision: randomUUID(), explorer, sources, settings };
  sessions.set(open, session);
  return session;
}

async function queryView(sql: string, project_path: string, context: Context): Promise<QueryView> {
  const { columns, rows, total, examples, incomplete } = await queryProject.run({ sql, project_path }, context);
  const shown = rows.slice(0, MOST_ROWS).map((row) => columns.map((column) => row[column] ?? null));
  return { columns, rows: shown, total, examples, incomplete };
}
