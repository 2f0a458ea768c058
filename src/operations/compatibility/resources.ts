import type { Entry } from '../../knowledge/model/entry.ts';
import { ageInDays, STALE_DAYS } from '../../knowledge/model/entry-quality.ts';
import { maskEntry } from '../../knowledge/model/entry-secrets.ts';
import type { KnowledgeStatus } from '../../knowledge/model/status.ts';
import type { Analytics } from '../../knowledge/usage/analytics.ts';
import type { Context } from '../context.ts';
import { runLocallyOrRemotely } from '../invoke.ts';
import { analytics } from '../knowledge/analytics.ts';
import { entries as listEntries } from '../knowledge/entries.ts';
import { exportEntries } from '../knowledge/export.ts';
import { knowledgeStatus } from '../status.ts';

export interface Resource {
  uri: string;
  description: string;
  read(context: Context): Promise<object>;
}

const DAYS = 30;

const entriesOf = async (context: Context): Promise<Entry[]> =>
  (await runLocallyOrRemotely(exportEntries, {}, context)).reverse().map(maskEntry);
const analyticsOf = (context: Context): Promise<Analytics> => runLocallyOrRemotely(analytics, { days: DAYS }, context);
/** Without the fallback, since a resource has no place to say that its figures are not the team's. */
const statusOf = (context: Context): Promise<KnowledgeStatus> =>
  runLocallyOrRemotely({ ...knowledgeStatus, shared: {} }, {}, context);

/** A category stands for what was a file. */
function byCategory(entries: Entry[]): [string, Entry[]][] {
  return [...new Set(entries.map(({ category }) => category))].map((category) => [
    category,
    entries.filter((entry) => entry.category === category),
  ]);
}

function searchFigures({ total, topQuestions }: Analytics): object {
  const { questions, quality, latencyMs } = total;
  return {
    totalSearches: questions,
    hitRate: questions > 0 ? (quality.good + quality.strong) / questions : null,
    quality,
    latencyMs,
    topQueries: topQuestions,
  };
}

/** Mendix Expert's MCP resources, with the top-level keys that they had. */
export const RESOURCES: Resource[] = [
  {
    uri: 'mendix://knowledge/all',
    description: 'Every learned entry, by category',
    async read(context: Context): Promise<object> {
      return Object.fromEntries(
        byCategory(await entriesOf(context)).map(([category, items]) => [category, { topic: category, items }]),
      );
    },
  },
  {
    uri: 'mendix://stats/knowledge',
    description: 'How much is known',
    async read(context: Context): Promise<object> {
      const [entries, { pages, practices }] = [await entriesOf(context), await statusOf(context)];
      const counts = byCategory(entries).map(([category, { length }]) => [category, length]);
      return {
        filesLoaded: counts.length,
        totalEntries: entries.length,
        byFile: Object.fromEntries(counts),
        pages,
        practices,
      };
    },
  },
  {
    uri: 'mendix://stats/search',
    description: 'The size and use of the search index',
    async read(context: Context): Promise<object> {
      const { pages, practices, learned, words } = await statusOf(context);
      const indexedDocuments = pages + practices + learned;
      return {
        indexedDocuments,
        indexedTerms: words,
        averageTermsPerDocument: Math.round(words / indexedDocuments),
        analytics: searchFigures(await analyticsOf(context)),
      };
    },
  },
  {
    uri: 'mendix://stats/projects',
    description: 'The apps that this server has open',
    async read({ appThread }: Context): Promise<object> {
      const projects = (await appThread?.())?.opened ?? [];
      return {
        projectsLoaded: projects.length,
        totalModules: projects.reduce((sum, { modules }) => sum + modules, 0),
        projects,
        cacheStats: { size: projects.length },
      };
    },
  },
  {
    uri: 'mendix://analytics/search',
    description: 'Questions asked, and the gaps that they showed',
    async read(context: Context): Promise<object> {
      const figures = await analyticsOf(context);
      const { questions, quality } = figures.total;
      const missRate = questions > 0 ? (quality.partial + quality.weak + quality.none) / questions : 0;
      const suggestion = 'Research these questions, and save the answers with add_to_knowledge_base.';
      return {
        analytics: searchFigures(figures),
        knowledgeGaps: { missedQueries: figures.gaps.map(({ question }) => question), missRate, suggestion },
      };
    },
  },
  {
    uri: 'mendix://staleness/knowledge',
    description: 'Learned entries that are worth checking again',
    async read(context: Context): Promise<object> {
      const { total, entries } = await runLocallyOrRemotely(
        listEntries,
        { stale: true, offset: 0, limit: 100 },
        context,
      );
      const listed = entries.map((entry) => ({
        id: entry.id,
        title: entry.title,
        category: entry.category,
        ageDays: ageInDays(entry),
      }));
      return {
        count: total,
        maxAgeDays: STALE_DAYS,
        entries: listed,
        summary: `${total} unchanged for more than ${STALE_DAYS} days`,
      };
    },
  },
  {
    uri: 'mendix://maintenance/status',
    description: 'When the documentation was and will be harvested',
    async read(context: Context): Promise<object> {
      const { last, count, nextAt, intervalDays } = (await statusOf(context)).harvest;
      const dueTasks = nextAt !== null && Date.parse(nextAt) <= Date.now() ? ['harvest'] : [];
      const lastMaintenance = last?.finishedAt ?? null;
      const schedule = { harvest: { intervalDays, nextAt } };
      return {
        lastMaintenance,
        maintenanceCount: count,
        autoRunEnabled: nextAt !== null,
        tasksDue: dueTasks.length,
        dueTasks,
        schedule,
        lastRuns: { harvest: lastMaintenance },
      };
    },
  },
];
