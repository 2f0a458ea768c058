import * as z from 'zod';
import type { Changes } from '../../code/index/index-run.ts';
import type { CodeStatus } from '../../code/status.ts';
import { countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { vectorsArgument } from '../knowledge/arguments.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import { openWorkspace, workspaceArgument } from './shared.ts';
import { emptyText, progressText, sizeText, skippedText, vectorShortfall } from './status-text.ts';

/** `changes` is absent while the run goes on. */
type Indexed = CodeStatus & { changes?: Changes; newlyEmbedded: number };

const input = {
  force: z.boolean().optional().describe('Redo every file'),
  workspace: workspaceArgument,
  vectors: vectorsArgument,
};
type Arguments = Input<typeof input>;

export const indexCodebase = defineOperation({
  tool: 'index_codebase',
  title: 'Index code',
  command: 'index',
  description: "Update the workspace's search index now, and list what is skipped. A search does not need this.",
  input,
  cliOnly: ['vectors'],
  example: 'index --force',
  readOnly: false,
  async run({ force = false, workspace, vectors = true }: Arguments, context: Context): Promise<Indexed> {
    const opened = await openWorkspace(workspace, force, context);
    const changes = await context.follow(opened.index({ force }));
    const backfill = changes && vectors ? opened.embeddings?.backfill() : undefined;
    const newlyEmbedded = backfill && (await context.follow(backfill));
    return { ...opened.status(), changes, newlyEmbedded: newlyEmbedded ?? 0 };
  },
  render(index: Indexed, _: Arguments, view: View): string {
    const { changes, workspace } = index;
    if (changes && index.chunks === 0) return emptyText(index);
    return [
      `The index of ${workspace} holds ${sizeText(index)}.`,
      changes ? changesText(changes) : `${progressText(index)} Searches are answered meanwhile.`,
      skippedText(index.skipped),
      changes && vectorShortfall(index, view),
    ]
      .filter(Boolean)
      .join('\n');
  },
});

function changesText({ indexed, chunks, removed }: Changes): string {
  if (indexed + removed === 0) return 'Nothing had changed.';
  const written = countOf(indexed, 'file or element', 'files or elements');
  return `This run indexed ${written} (${countOf(chunks, 'chunk')}) and removed ${removed.toLocaleString('en-US')}.`;
}
