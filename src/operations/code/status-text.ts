import type { CodeStatus } from '../../code/status.ts';
import { describeProgress } from '../../platform/job.ts';
import { brief, countOf, grouped } from '../../platform/text.ts';
import type { View } from '../reply.ts';

/** `12 files and 300 model elements in 900 chunks`. */
export function sizeText({ files, elements, chunks }: CodeStatus): string {
  const model = elements > 0 ? ` and ${countOf(elements, 'model element')}` : '';
  return `${countOf(files, 'file')}${model} in ${countOf(chunks, 'chunk')}`;
}

export function progressText({ progress }: CodeStatus): string | undefined {
  return progress && `Indexing goes on in the background (${describeProgress(progress)}).`;
}

export function skippedText(skipped: CodeStatus['skipped']): string | undefined {
  const groups = skipped.map(({ reason, count, examples }) => {
    const named = examples.map((path) => brief(path, 60)).join(', ');
    return `${grouped(count)} ${reason} (${named}${count > examples.length ? ', …' : ''})`;
  });
  return groups.length > 0 ? `Skipped: ${groups.join('; ')}.` : undefined;
}

/** Why a finished index holds nothing. */
export function emptyText({ workspace, files, skipped }: CodeStatus): string {
  const why =
    files > 0 ? 'its files are empty' : skipped.length > 0 ? 'everything in it is skipped' : 'it has no files';
  const fix =
    skipped.length > 0 ? '.gitignore, and excludePatterns and fileExtensions in mxpert.config.json' : '--workspace';
  return [`There is nothing to search in ${workspace}: ${why}.`, skippedText(skipped), `Check ${fix}.`]
    .filter(Boolean)
    .join(' ');
}

/** Undefined when every chunk has its vector. */
export function vectorShortfall({ vectors, chunks }: CodeStatus, view: View): string | undefined {
  if (vectors.state === 'off') return 'Keywords only: MXPERT_EMBEDDINGS is none.';
  if (vectors.state === 'no model') {
    const why = vectors.error
      ? brief(vectors.error, 400)
      : `The model is not here yet; ${view.call('index')} fetches it.`;
    return `Keywords only. ${why}`;
  }
  if (vectors.state === 'ready') return undefined;
  return `${countOf(chunks - vectors.embedded, 'chunk has', 'chunks have')} no vector yet, and only keywords find those.`;
}
