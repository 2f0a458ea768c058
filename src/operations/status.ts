import type { KnowledgeStatus, VectorStatus } from '../knowledge/status.ts';
import { describeProgress } from '../platform/job.ts';
import { countOf } from '../platform/text.ts';
import { VERSION } from '../platform/version.ts';
import type { Context } from './context.ts';
import { countsText } from './knowledge/harvest.ts';
import { vectorText } from './knowledge/vector-work.ts';
import { defineOperation, type Input } from './operation.ts';
import type { View } from './reply.ts';

export type Status = { version: string; home: string } & KnowledgeStatus;

const input = {};
type Arguments = Input<typeof input>;

export const status = defineOperation({
  tool: 'get_status',
  command: 'status',
  route: 'GET /status',
  description: 'What is held, how far a harvest or the embedding is, and what is missing.',
  input,
  example: 'status --json',
  readOnly: true,
  async run(_: Arguments, { knowledge, settings }: Context): Promise<Status> {
    return { version: VERSION, home: settings.home, ...(await (await knowledge()).status()) };
  },
  render(held: Status, _: Arguments, view: View): string {
    const versions = held.mendixVersions.length > 0 ? `, for Mendix ${held.mendixVersions.join(', ')}` : '';
    return [
      `mxpert ${held.version}, with its data in ${held.home}`,
      `- Store: ${held.store}.${held.readOnly ? ` ${held.readOnly}` : ''}`,
      `- Documentation: ${held.pages > 0 ? countOf(held.pages, 'page') + versions : `none yet; ${view.call('harvest')} fetches it`}.`,
      `- Built-in practices: ${held.practices}.`,
      `- Learned entries: ${held.learned}${held.stale > 0 ? `, of which ${held.stale} are stale (\`mxpert entries --stale\`)` : ''}.`,
      `- Search: ${vectorText(held.vectors)}`,
      ...embeddingLines(held.vectors),
      `- Harvest: ${harvestText(held, view)}${held.harvest.nextAt && !held.harvest.running ? ` A running server starts the next at ${held.harvest.nextAt}.` : ''}`,
      `- Categories: ${held.categories.slice(0, 60).join(', ')}.`,
    ].join('\n');
  },
});

const PROVIDERS = { local: 'the local model', openai: 'OpenAI', azure: 'Azure OpenAI' };
const PLACES = { cache: 'on this machine', pgvector: 'in pgvector', pinecone: 'in Pinecone' };

function embeddingLines({ provider, model, keptIn, providerError }: VectorStatus): string[] {
  if (provider === null) return [];
  const caveats =
    provider === 'local' ? '' : ' Questions, entries and pages are sent to it, and quality labels are approximate.';
  const outage = providerError ? ` It is down, so search is on keywords. ${providerError}` : '';
  return [`- Embeddings: ${PROVIDERS[provider]} (${model}), with the vectors ${PLACES[keptIn]}.${caveats}${outage}`];
}

function harvestText({ harvest: { running, progress, last } }: Status, view: View): string {
  if (running) return progress ? `running (${describeProgress(progress)}).` : 'running in another process.';
  if (!last) return 'none has finished.';
  if (!last.report) return `failed at ${last.finishedAt}; ${view.call('harvest')} tries again. ${last.error}`;
  return `${last.report.complete ? 'finished' : 'ended incomplete'} at ${last.finishedAt}, from ${last.report.from}: ${countsText(last.report)}.`;
}
