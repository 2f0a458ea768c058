import type { ThemeReport } from '../../app/rules/theme/analyze.ts';
import type { Answer } from '../../knowledge/answer/answer.ts';
import { DETAIL_LEVELS } from '../../knowledge/model/choices.ts';
import type { KnowledgeCounts } from '../../knowledge/model/status.ts';
import type { Analytics } from '../../knowledge/usage/analytics.ts';
import { UserError } from '../../platform/errors.ts';
import { isRecord, type JsonObject } from '../../platform/json.ts';
import { brief } from '../../platform/text.ts';
import { VERSION } from '../../platform/version.ts';
import { analyzeProject } from '../app/analyze-project.ts';
import { analyzeTheme } from '../app/analyze-theme.ts';
import { analytics } from '../knowledge/analytics.ts';
import { ask } from '../knowledge/ask.ts';
import { beastMode } from '../knowledge/beast-mode.ts';
import { harvest } from '../knowledge/harvest.ts';
import { type LearnResult, learn } from '../knowledge/learn.ts';
import { practice } from '../knowledge/practice.ts';
import type { Operation } from '../operation.ts';
import { type Status, status } from '../status.ts';
import { BATCH_KEYS, batchIn, FIELD_ALIASES } from './entry-fields.ts';

type ResultOf<Declared> = Declared extends Operation<infer _Shape, infer Result> ? Result : never;

/** How a route also takes Mendix Expert's request, and what it adds to the result for that server's clients. */
export interface OldRoute<Result = unknown> {
  /** Method and path. Where no operation has it, it is one more way to `operation`. */
  route: string;
  operation: Operation;
  request?(body: unknown): unknown;
  fields?(result: Result, input: JsonObject): object;
  /** Added to the error of a refused request. */
  failure?: object;
}

const oldRoute = <Result>(route: OldRoute<Result>): OldRoute => route;
const OLD_LEVELS = new Map([
  ['brief', 3],
  ['standard', 5],
  ['detailed', 10],
]);
const TIP = 'Save what you find out with POST /learn.';

/** Changes an object's fields, and leaves anything else to be refused. */
const changing =
  (change: (body: JsonObject) => JsonObject) =>
  (body: unknown): unknown =>
    isRecord(body) ? change(body) : body;

/** Mendix Expert ignored fields that it did not know, and took any limit. */
const knownTo = ({ input }: Operation, body: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(body).filter(([name]) => Object.hasOwn(input, name)));
const oldLimit = (limit: unknown): unknown => (Number(limit) > 0 ? Math.min(50, Number(limit)) : (limit ?? 10));

const SEARCH_ROUTES = [
  oldRoute({
    route: 'POST /search',
    operation: ask,
    request: changing(({ query, ...rest }) =>
      query === undefined ? rest : { topic: query, ...knownTo(ask, rest), limit: oldLimit(rest.limit) },
    ),
  }),
  oldRoute<Answer>({
    route: 'POST /query',
    operation: ask,
    request: changing(({ query, detail_level, ...rest }) => ({
      topic: query,
      limit: OLD_LEVELS.get(String(detail_level)),
      detail_level: DETAIL_LEVELS.find((level) => level === detail_level),
      ...rest,
    })),
    fields: ({ results }: Answer, { limit }: JsonObject): object =>
      limit === OLD_LEVELS.get('brief')
        ? { results: results.map((result) => ({ ...result, summary: brief(result.content, 200) })) }
        : {},
  }),
  oldRoute<Answer>({
    route: 'POST /best-practice',
    operation: practice,
    fields: ({ query, results }: Answer): object => ({
      scenario: query,
      recommendations: results.map(({ title, content, category }) => ({ title, content, category })),
      specificBestPractices: results.filter(({ origin }) => origin === 'practice'),
    }),
  }),
];

function learnRequest(body: unknown): unknown {
  const batch = batchIn(body);
  if (batch?.length === 0) throw new UserError('The list of entries is empty. Send one entry, or a list of them.');
  return { entries: batch ?? body };
}

function learnFields(result: LearnResult): object {
  const results = 'results' in result ? result.results : [result];
  const message =
    'results' in result
      ? `Stored ${results.length}, refused ${result.errors.length}.`
      : result.duplicate
        ? 'Already known.'
        : 'Stored.';
  // A list of one got the reply to a single entry.
  const only = 'results' in result && results.length === 1 && result.errors.length === 0 ? results[0] : {};
  return { ...only, message, searchableNow: results.length > 0, tip: 'Find it with POST /search.' };
}

function analyticsReport({ calls, topQuestions, days }: Analytics): object {
  const countOf = (...commands: string[]): number =>
    calls
      .filter(({ command }) => commands.includes(command))
      .reduce((sum, { count, failures }) => sum + count - failures, 0);
  const sessions = calls.find(({ command }) => command === 'serve');
  const tools = calls.filter((call) => call !== sessions);
  const topics = topQuestions.map(({ question, count }) => ({ topic: question, count }));
  const overview = {
    totalToolCalls: tools.reduce((sum, { count }) => sum + count, 0),
    totalSessions: sessions?.count ?? 0,
    avgSessionMinutes: sessions ? Math.round(sessions.ms / sessions.count / 60_000) : 0,
    totalErrors: tools.reduce((sum, { failures }) => sum + failures, 0),
    knowledgeAdditions: countOf('learn'),
    projectsAnalyzed: countOf('app'),
  };
  return {
    overview,
    topTools: tools.slice(0, 5).map(({ command, count }) => ({ tool: command, count })),
    allToolUsage: Object.fromEntries(tools.map(({ command, count }) => [command, count])),
    topTopics: topics,
    topSearchTerms: topics.map(({ topic, count }) => ({ term: topic, count })),
    // Scenarios are counted with the other questions.
    topBestPractices: [],
    recentTrend: days.slice(-7).map(({ day, questions }) => ({ date: day, calls: questions })),
    lastUpdated: new Date().toISOString(),
  };
}

export const OLD_ROUTES: OldRoute[] = [
  ...SEARCH_ROUTES,
  oldRoute<LearnResult>({
    route: 'POST /learn',
    operation: learn,
    request: learnRequest,
    fields: learnFields,
    failure: {
      success: false,
      acceptedFormats: ['one entry', 'a list', ...BATCH_KEYS.map((key) => `a list under "${key}"`)],
      fieldAliases: FIELD_ALIASES,
    },
  }),
  oldRoute<ResultOf<typeof analyzeProject>>({
    route: 'POST /analyze',
    operation: analyzeProject,
    fields: ({ name, modules }: ResultOf<typeof analyzeProject>, { project_path = '.' }: JsonObject): object => ({
      project_path,
      analysis: {
        path: project_path,
        name,
        type: 'mpr',
        loadedAt: new Date().toISOString(),
        modules: modules.map((module) => ({
          name: module.name,
          entities: module.entities.length,
          microflows: module.microflows.length,
        })),
      },
    }),
  }),
  oldRoute<ThemeReport>({
    route: 'POST /analyze-theme',
    operation: analyzeTheme,
    fields(
      { grade, score, categoryScores, findings, ...analysis }: ThemeReport,
      { project_path = '.' }: JsonObject,
    ): object {
      const advice = (wanted: string, priority: string): object[] =>
        findings
          .filter(({ severity }) => severity === wanted)
          .map(({ message, fix }) => ({ priority, issue: message, recommendation: fix }));
      const recommendations = {
        critical: advice('error', 'HIGH'),
        important: advice('warning', 'MEDIUM'),
        suggestions: advice('info', 'LOW'),
      };
      return {
        project_path,
        scores: { overall: score, grade, ...categoryScores },
        recommendations,
        summary: `Grade ${grade}, ${score} of 100.`,
        analysis,
      };
    },
  }),
  oldRoute({
    route: 'GET /beast-mode',
    operation: beastMode,
    fields: (): object => ({ name: 'Beast Mode', description: beastMode.description, tip: TIP, stats: { tiers: 5 } }),
  }),
  oldRoute<ResultOf<typeof harvest>>({
    route: 'POST /harvest',
    operation: harvest,
    fields(result: ResultOf<typeof harvest>, { sources }: JsonObject): object {
      const { added = 0, updated = 0, unchanged = 0, failed = 0 } = result.running ? {} : result;
      const message = result.running
        ? 'The harvest goes on in the background: see GET /harvest-status.'
        : 'The harvest has finished.';
      return {
        success: true,
        sources,
        message,
        results: {
          newEntries: added,
          updatedEntries: updated,
          errors: failed,
          pagesScanned: added + updated + unchanged,
        },
      };
    },
  }),
  oldRoute<Status>({
    route: 'GET /status',
    operation: status,
    fields: ({ pages, practices, learned, categories }: Status): object => ({
      status: 'online',
      initialized: true,
      knowledge: { totalEntries: pages + practices + learned, filesLoaded: categories.length },
      capabilities: ['search', 'best-practice', 'learn', 'harvest', 'analyze', 'analyze-theme', 'beast-mode'],
      exampleQueries: ['Why avoid commits inside a loop?', 'How do I call a REST service?'],
    }),
  }),
  oldRoute<Status>({
    route: 'GET /harvest-status',
    operation: status,
    fields: ({ harvest: { running, last, count, nextAt, intervalDays } }: Status): object => ({
      status: running ? 'running' : 'idle',
      lastHarvest: last?.finishedAt ?? null,
      nextScheduledHarvest: nextAt,
      totalHarvests: count,
      lastResults: last?.report ?? (last ? { error: last.error } : null),
      harvestIntervalDays: intervalDays,
    }),
  }),
  oldRoute<Analytics>({
    route: 'GET /analytics',
    operation: analytics,
    request: changing(({ detailed: _, ...rest }) => rest),
    fields: (result: Analytics): object => ({ serverVersion: VERSION, report: analyticsReport(result) }),
  }),
];

/** What `/health` held. */
export function oldHealthFields(held: KnowledgeCounts): object {
  return {
    initialized: true,
    vectorSearchAvailable: held.vectors.modelReady && held.vectors.embedded > 0,
    storage: held.store,
    entries: held.pages + held.practices + held.learned,
  };
}
