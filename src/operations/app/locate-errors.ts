import * as z from 'zod';
import type { ExplainedLog, Frame } from '../../app/logs/explain.ts';
import type { UnreadPart } from '../../app/model/elements.ts';
import type { AppOnDisk } from '../../app/open-app.ts';
import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import { UserError } from '../../platform/errors.ts';
import type { Context } from '../context.ts';
import type { AppTask, Input } from '../operation.ts';
import { openApp } from './project.ts';
import { projectPathArgument } from './shared.ts';

export interface LocatedErrors extends ExplainedLog {
  /** Those of all errors, each trace in its own order. */
  frames: Frame[];
  elements: string[];
  /** What the review has against those elements. */
  findings: ReviewFinding[];
  app?: { name: string; mendixVersion: string };
  /** Why the workspace gave no app. */
  noApp?: string;
  incomplete: UnreadPart[];
}

const input = { text: z.string(), project_path: projectPathArgument };

export const locateErrors: AppTask<typeof input, LocatedErrors> = {
  command: 'locate-errors',
  async run({ text, project_path }: Input<typeof input>, context: Context): Promise<LocatedErrors> {
    const { explainLog } = await import('../../app/logs/explain.ts');
    const { open, noApp } = await appFor(project_path, context);
    const log = explainLog(text, open);
    const elements = [...new Set(log.errors.flatMap((error) => error.elements))];
    return {
      frames: log.errors.flatMap((error) => error.frames),
      elements,
      findings: open && elements.length > 0 ? await findingsOn(elements, open, context) : [],
      ...log,
      app: open && { name: open.model.stored.name, mendixVersion: open.model.stored.mendixVersion },
      noApp,
      incomplete: open?.model.gaps ?? [],
    };
  },
};

/** An app that the caller asked for must open. That of the workspace is used if there is one. */
async function appFor(path: string | undefined, context: Context): Promise<{ open?: AppOnDisk; noApp?: string }> {
  try {
    return { open: await openApp(path, context) };
  } catch (error) {
    if (error instanceof UserError && !path?.trim()) return { noApp: error.message };
    throw error;
  }
}

/** A failure inside a Marketplace module is the team's trouble too, so no module is left out. */
async function findingsOn(elements: string[], open: AppOnDisk, context: Context): Promise<ReviewFinding[]> {
  const { reviewApp } = await import('../../app/rules/review/review.ts');
  const { readReviewSettings } = await import('../../app/rules/review/settings.ts');
  const { rules } = readReviewSettings(open.file, context.workspaces, context.settings).options;
  return reviewApp(open, { rules, includeMarketplace: true, elements: new Set(elements) }).findings;
}
