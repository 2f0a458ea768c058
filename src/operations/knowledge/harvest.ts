import * as z from 'zod';
import type { HarvestReport } from '../../knowledge/model/harvest-report.ts';
import { SOURCES } from '../../knowledge/model/sections.ts';
import { describeProgress, type Progress } from '../../platform/job.ts';
import { brief, countOf, grouped } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import { vectorsArgument } from './arguments.ts';
import { finishVectors, type VectorWork, vectorText } from './vector-work.ts';

type HarvestResult = { dryRun: boolean } & (
  | { running: true; progress: Progress }
  | ({ running: false; vectors?: VectorWork } & HarvestReport)
);

const SHOWN_PROBLEMS = 10;
const SHOWN_FOLDERS = 3;

const input = {
  sources: z.array(z.enum(SOURCES)).default([]).describe('Parts to read; default: all'),
  dryRun: z.boolean().default(false).describe('Only count what would change'),
  from: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe('A folder of Markdown, a git URL (add #branch to pick one) or a site'),
  prune: z
    .boolean()
    .default(false)
    .describe('Remove missing pages even when much of the source is gone, or all of a folder'),
  vectors: vectorsArgument,
};
type Arguments = Input<typeof input>;

export const harvest = defineOperation({
  tool: 'harvest',
  title: 'Fetch Mendix docs',
  command: 'harvest',
  description: 'Fetch or update the Mendix documentation. Search answers from the first pages while the rest arrives.',
  input,
  cliOnly: ['from', 'prune', 'vectors'],
  example: 'harvest --sources refGuide,releaseNotes',
  readOnly: false,
  destructive: true,
  openWorld: true,
  shared: {
    refusal: ({ from }: Arguments, serverUrl: string): string | undefined =>
      from &&
      `--from reads on this machine, while answers come from ${serverUrl}. Harvest there, or unset MXPERT_SERVER.`,
  },
  async run({ sources, dryRun, from, prune, vectors }: Arguments, context: Context): Promise<HarvestResult> {
    const job = (await context.knowledge()).harvest({ sources, dryRun, from, prune });
    const report = await context.follow(job);
    if (!report) return { dryRun, running: true, progress: job.progress };
    return { dryRun, running: false, ...report, vectors: dryRun ? undefined : await finishVectors(vectors, context) };
  },
  exitStatus: (result: HarvestResult): number => (!result.running && result.failed > 0 ? 2 : 0),
  render(result: HarvestResult, { sources, dryRun }: Arguments, view: View): string {
    if (result.running) {
      const later = dryRun
        ? `${view.call('harvest', { sources, dryRun })} again waits for its counts`
        : `${view.call('status')} shows how far it is, and search already answers from the pages that are in`;
      return `The harvest goes on in the background (${describeProgress(result.progress)}). ${later}.`;
    }
    const { problems, problemCount, vectors } = result;
    const shown = problems
      .slice(0, SHOWN_PROBLEMS)
      .map(({ where, what }) => `- ${brief(where, 200)}: ${brief(what, 300)}`);
    return [
      `${dryRun ? 'Dry run, nothing was changed. Read' : 'Harvested'} ${result.from}: ${countsText(result)}.`,
      ...(result.complete ? [] : [whyNothingWasRemoved(result)]),
      ...goneFolderLines(result),
      ...(vectors ? [vectorText(vectors)] : []),
      ...(problemCount > 0
        ? [
            `\n${countOf(problemCount, 'problem')}${problemCount > shown.length ? `, the first ${shown.length}` : ''}:`,
            ...shown,
          ]
        : []),
    ].join('\n');
  },
});

export function countsText(report: HarvestReport): string {
  const counts = ['added', 'updated', 'unchanged', 'removed', 'skipped', 'failed'] as const;
  return counts.map((name) => `${grouped(report[name])} ${name}`).join(', ');
}

export function goneFolderLines({ goneFolders = [] }: HarvestReport): string[] {
  const lines = goneFolders.slice(0, SHOWN_FOLDERS).map(({ folder, pages }) => {
    const prune = `mxpert harvest --prune --from "${folder}"`;
    return `The folder ${folder} is gone, so what was harvested from it (${countOf(pages, 'page')}) ranks behind other notes. \`${prune}\` removes it.`;
  });
  const more = goneFolders.length - lines.length;
  return more > 0 ? [...lines, `Also gone: ${countOf(more, 'more folder')}; \`--json\` lists all.`] : lines;
}

function whyNothingWasRemoved({ failed, kept }: HarvestReport): string {
  if (failed > 0)
    return 'The harvest is incomplete, so pages that are missing were kept. Mend what failed, and run it again.';
  return `${countOf(kept, 'page')} are gone from the source, so many that it may be half copied. They were kept; \`mxpert harvest --prune\` removes them.`;
}
