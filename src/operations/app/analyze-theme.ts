import { basename } from 'node:path';
import * as z from 'zod';
import type { Model, ThemeReport } from '../../app/rules/theme/analyze.ts';
import { UserError } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { existingPath } from '../../platform/paths.ts';
import type { Context } from '../context.ts';
import { cursorArgument } from '../cursor.ts';
import { defineOperation, type Input } from '../operation.ts';
import { paginate, paragraphs, type View } from '../reply.ts';
import { findProject, type Project } from './project.ts';
import { gapWarning, projectPathArgument } from './shared.ts';
import { findingsText, headingOf, overviewOf } from './theme-text.ts';

const input = {
  project_path: projectPathArgument.describe('App folder; default: the workspace'),
  detailed: z.boolean().optional().describe('Every finding'),
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

const THEME_FOLDER = /[\\/](theme([\\/]web)?|themesource)$/i;

export const analyzeTheme = defineOperation({
  tool: 'analyze_theme',
  title: 'Grade the theme',
  command: 'theme',
  route: 'POST /analyze-theme',
  description: "Grade a Mendix app's theme: SCSS, contrast, design properties, classes on pages.",
  input,
  // Mendix Expert's tool can leave out the fixes, which every finding here has.
  aliases: ({ fix_suggestions: _, ...rest }: JsonObject): JsonObject => rest,
  example: 'theme --detailed',
  readOnly: true,
  async run({ project_path }: Arguments, context: Context): Promise<ThemeReport> {
    const project = await findThemedProject(project_path, context);
    const { analyzeTheme: analyze } = await import('../../app/rules/theme/analyze.ts');
    return analyze(project.folder, await modelOf(project, context));
  },
  render(report: ThemeReport, { project_path, detailed = false, cursor }: Arguments, view: View): string {
    const call = (at?: string): string => view.call('theme', { project_path, detailed: detailed || !at, cursor: at });
    return paginate(
      {
        head: paragraphs(headingOf(report), gapWarning(report.incomplete)),
        body: paragraphs(overviewOf(report, detailed), findingsText(report.findings, detailed, call(), view)),
        cursor,
        next: call,
      },
      view,
    );
  },
});

/** People name the theme's own folder as often as the app's. */
async function findThemedProject(path: string | undefined, context: Context): Promise<Project> {
  const named = await findProject(path, context);
  if (named.mpr || existingPath('theme', named.folder)) return named;
  const folder = named.folder.replace(THEME_FOLDER, '');
  const around = await findProject(folder, context);
  return around.folder === folder ? around : named;
}

/** A theme is worth judging even when its model cannot be read. */
async function modelOf({ mpr, noApp }: Project, context: Context): Promise<Model> {
  if (noApp) return { fault: noApp.message };
  if (/\.mpk$/i.test(mpr)) throw new UserError('A theme is read from folders. Unpack the .mpk, and name that folder.');
  try {
    return { app: await (await context.apps()).openAfterSave(mpr), file: basename(mpr) };
  } catch (error) {
    if (error instanceof UserError) return { fault: error.message };
    throw error;
  }
}
