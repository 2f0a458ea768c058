import type { ModelDiff } from '../../app/diff/changes.ts';
import type { Conflict } from '../../app/diff/conflicts.ts';
import type { DataLoss } from '../../app/diff/data-loss.ts';
import type { RightsDiff } from '../../app/diff/rights.ts';
import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import { upTo } from '../arguments.ts';
import type { Context } from '../context.ts';
import { cursorArgument } from '../cursor.ts';
import { defineOperation, type Input } from '../operation.ts';
import { fence, paginate, paragraphs, type View } from '../reply.ts';
import { conflictsText, dataLossText, rightsText } from './diff-lead-text.ts';
import { openSides, type Side } from './diff-sides.ts';
import { changesText, findingsText, type SideFacts, summaryOf } from './diff-text.ts';
import { gapWarning, projectPathArgument } from './shared.ts';

const side = upTo(4000)
  .trim()
  .refine((text) => !text.startsWith('-'), 'A revision cannot start with "-". Write a path that does as ./-name.');

const input = {
  from: side
    .refine(Boolean, 'Give a git revision, such as HEAD, or the path of an app.')
    .describe('Git revision or app path'),
  to: side.optional().describe('Likewise; default: the working copy'),
  project_path: projectPathArgument,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

export interface ProjectDiff extends ModelDiff {
  from: SideFacts;
  to: SideFacts;
  rights: RightsDiff;
  dataLoss: DataLoss[];
  /** Present while the later side is half merged. */
  conflicts?: Conflict[];
  /** The review findings that the changes bring in. */
  findings: ReviewFinding[];
}

export const diffProject = defineOperation({
  tool: 'diff_project',
  title: 'Compare app versions',
  command: 'diff',
  description:
    'What changed in a Mendix model: rights granted or taken away, data at risk, new review findings, and each element. In a merge, its conflicts.',
  input,
  positional: ['from', 'to'],
  example: 'diff HEAD~1 HEAD',
  readOnly: true,
  showsConflicts: true,
  async run(request: Arguments, context: Context): Promise<ProjectDiff> {
    return compareSides(await openSides(request, context), context);
  },
  render(diff: ProjectDiff, { from, to, project_path, cursor }: Arguments, view: View): string {
    const head = paragraphs(summaryOf(diff, diff.from, diff.to), gapWarning(diff.incomplete));
    const conflicts = conflictsText(diff.conflicts);
    const changes =
      diff.changes.length > 0 &&
      paragraphs(
        rightsText(diff.rights),
        dataLossText(diff.dataLoss),
        findingsText(diff.findings, diff),
        changesText(diff.changes),
      );
    if (!conflicts && !changes) return head;
    return paginate(
      {
        head,
        body: paragraphs(conflicts, changes),
        cursor,
        next: (next: string): string => view.call('diff', { from, to, project_path, cursor: next }),
        wrap: (part: string): string => fence(part, 'diff'),
      },
      view,
    );
  },
});

export async function compareSides(
  { before, after }: { before: Side; after: Side },
  context: Context,
): Promise<ProjectDiff> {
  const { diffApps, matchApps } = await import('../../app/diff/changes.ts');
  const { newFindings } = await import('../../app/diff/new-findings.ts');
  const { readReviewSettings } = await import('../../app/rules/review/settings.ts');
  const { diffRights } = await import('../../app/diff/rights.ts');
  const { dataLosses } = await import('../../app/diff/data-loss.ts');
  const { conflictsIn } = await import('../../app/diff/conflicts.ts');
  const diff = diffApps(before.app, after.app);
  const matching = matchApps(before.app, after.app);
  const isSame = diff.changes.length === 0;
  const rights = isSame
    ? { settings: [], changes: [] }
    : diffRights(before.app.model, after.app.model, matching.renames);
  const { merge } = after.app;
  const conflicts = merge?.conflicted ? await conflictsIn(after.app, after.file, merge) : undefined;
  const findings = newFindings(
    before.app,
    after.app,
    diff.changes,
    readReviewSettings(after.file, context.workspaces, context.settings).options,
  );
  return {
    from: factsOf(before),
    to: factsOf(after),
    conflicts,
    rights,
    dataLoss: dataLosses(matching),
    ...diff,
    findings,
  };
}

function factsOf({ label, commit, app }: Side): SideFacts {
  const { mendixVersion, format } = app.model.stored;
  return { label, commit, mendixVersion, format };
}
