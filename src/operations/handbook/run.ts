// Loaded on first use, unlike the operation's declaration.
import { join, resolve } from 'node:path';
import type { Section } from '../../app/handbook/content.ts';
import { mergeNotice } from '../../app/handbook/merge-notice.ts';
import { openingOf } from '../../app/handbook/opening.ts';
import type { UnreadPart } from '../../app/model/elements.ts';
import { reviewApp } from '../../app/rules/review/review.ts';
import { readReviewSettings } from '../../app/rules/review/settings.ts';
import { UserError } from '../../platform/errors.ts';
import { openApp } from '../app/project.ts';
import type { Context } from '../context.ts';
import { siteFiles } from '../explorer/static-site.ts';
import { INDEX } from './page-paths.ts';
import { markdownFiles } from './pages.ts';
import { type OutputFile, type Written, writeFiles } from './writer.ts';

interface HandbookRequest {
  project_path?: string;
  output?: string;
  format?: 'html' | 'markdown';
}

export interface HandbookResult {
  name: string;
  /** Its opening. */
  sections: Section[];
  incomplete: UnreadPart[];
  /** `start` is the file to open first. */
  written?: Written & { start: string };
}

export async function runHandbook(
  { project_path, output, format }: HandbookRequest,
  context: Context,
): Promise<HandbookResult> {
  if (format === 'html' && !output) throw new UserError('The HTML handbook is a folder of files. Add --output FOLDER.');
  const open = await openApp(project_path, context);
  const { name } = open.model.stored;
  // The review's baseline is not applied: a risk that a team has accepted is still news to its successor.
  const review = reviewApp(open, readReviewSettings(open.file, context.workspaces, context.settings).options);
  const result = { name, sections: openingOf(open, review), incomplete: review.incomplete };
  if (!output) return result;
  const folder = resolve(output);
  const notice = open.merge && mergeNotice(open.merge);
  const files: OutputFile[] = format === 'markdown' ? markdownFiles(open.links(), review, result.sections, notice) : [];
  if (format !== 'markdown') for await (const file of siteFiles(open, review)) files.push(file);
  const written = writeFiles(folder, files, `.mxpert-${format ?? 'html'}.json`);
  return { ...result, written: { ...written, start: join(folder, format === 'markdown' ? INDEX : 'index.html') } };
}
