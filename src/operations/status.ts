import type { CodeStatus } from '../code/status.ts';
import type { KnowledgeStatus } from '../knowledge/model/status.ts';
import { describeProgress } from '../platform/job.ts';
import { workspaceFolderOf } from '../platform/paths.ts';
import { countOf } from '../platform/text.ts';
import { VERSION } from '../platform/version.ts';
import type { VectorStatus } from '../search/vectors/status.ts';
import { sizeText } from './code/status-text.ts';
import type { Context } from './context.ts';
import { runLocallyOrRemotely } from './invoke.ts';
import { countsText, goneFolderLines } from './knowledge/harvest.ts';
import { vectorText } from './knowledge/vector-work.ts';
import { defineOperation, type Input } from './operation.ts';
import type { View } from './reply.ts';

export interface Status extends KnowledgeStatus {
  version: string;
  home: string;
  /** The team's server, if the knowledge is there. */
  server?: string;
  /** The default workspace's code index, if it has one. */
  code?: CodeStatus;
  /** What is wrong, each with its fix. */
  notices: string[];
}

const input = {};
type Arguments = Input<typeof input>;

/** The part of the status that is the team's, where there is one. */
export const knowledgeStatus = defineOperation({
  command: 'status',
  route: 'GET /status',
  description: 'What is held, how far a harvest or the indexing is, and what is wrong.',
  input,
  example: 'status --json',
  readOnly: true,
  shared: { hasFallback: true },
  async run(_: Arguments, { knowledge }: Context): Promise<KnowledgeStatus & { notices?: string[] }> {
    return (await knowledge()).status();
  },
  render: (): string => '',
});

export const status = defineOperation({
  ...knowledgeStatus,
  tool: 'get_status',
  title: 'Status',
  isUncounted: true,
  shared: undefined,
  async run(_: Arguments, context: Context): Promise<Status> {
    const {
      settings,
      workspaces: [workspace],
      teamServer,
    } = context;
    const { notices = [], ...held } = await runLocallyOrRemotely(knowledgeStatus, {}, context);
    const problems = await (await import('./diagnosis.ts')).diagnose(settings, teamServer ? undefined : held.vectors);
    const code = workspace === undefined ? undefined : (await context.code()).status(workspaceFolderOf(workspace));
    return {
      ...held,
      version: VERSION,
      home: settings.home,
      server: (await teamServer?.())?.url,
      code,
      notices: [...context.workspaceFaults, ...notices, ...(held.damage ? [held.damage] : []), ...problems],
    };
  },
  render(held: Status, _: Arguments, view: View): string {
    const versions = held.mendixVersions.length > 0 ? `, for Mendix ${held.mendixVersions.join(', ')}` : '';
    return [
      `mxpert ${held.version}, with its data in ${held.home}`,
      ...held.notices.map((notice) => `- **Problem:** ${notice}`),
      ...(held.server ? [`- Team server: ${held.server}.`] : []),
      `- Store: ${held.store}.${held.readOnly ? ` ${held.readOnly}` : ''}`,
      `- Documentation: ${held.pages > 0 ? countOf(held.pages, 'page') + versions : `none yet; ${view.call('harvest')} fetches it`}.`,
      `- Built-in practices: ${held.practices}.`,
      `- Learned entries: ${held.learned}${held.stale > 0 ? `, of which ${held.stale} are stale (\`mxpert entries --stale\`)` : ''}.`,
      ...entryLines(held),
      `- Search: ${vectorText(held.vectors)}`,
      ...embeddingLines(held.vectors),
      `- Harvest: ${harvestText(held, view)}${held.harvest.nextAt && !held.harvest.running ? ` A running server starts the next at ${held.harvest.nextAt}.` : ''}`,
      `- Code: ${held.code ? `${sizeText(held.code)} (${held.code.state}).` : 'this workspace is indexed at its first search.'}`,
      `- Categories: ${held.categories.slice(0, 60).join(', ')}.`,
    ].join('\n');
  },
});

const PROVIDERS = { local: 'the local model', openai: 'OpenAI', azure: 'Azure OpenAI' };
const PLACES = { cache: 'on this machine', pgvector: 'in pgvector', pinecone: 'in Pinecone' };

function entryLines({ withSecrets, datedAhead }: Status): string[] {
  const entries = (count: number): string => countOf(count, 'entry', 'entries');
  const secrets = `- Secrets: in ${entries(withSecrets)}. Answers and \`mxpert entries\` mask them; the store and \`mxpert export\` hold them whole. \`mxpert forget\` removes an entry with its history.`;
  const dates = `- Dated in the future: ${entries(datedAhead)}, first in \`mxpert entries\`. A correction dates an entry anew.`;
  return [...(withSecrets > 0 ? [secrets] : []), ...(datedAhead > 0 ? [dates] : [])];
}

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
  const outcome = `${last.report.complete ? 'finished' : 'ended incomplete'} at ${last.finishedAt}, from ${last.report.from}: ${countsText(last.report)}.`;
  return [outcome, ...goneFolderLines(last.report)].join(' ');
}
