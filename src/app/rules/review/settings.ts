import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { isCommentName } from '../../../platform/json.ts';
import { suggest } from '../../../platform/nearest.ts';
import { isInside, workspaceFolderOf } from '../../../platform/paths.ts';
import type { Settings } from '../../../platform/settings.ts';
import { brief } from '../../../platform/text.ts';
import { readWorkspaceSettings, WORKSPACE_FILE } from '../../../platform/workspace-settings.ts';
import type { App } from '../../model/app.ts';
import { SEVERITIES } from '../rule.ts';
import { RULES } from './checks/index.ts';
import type { ReviewOptions, RuleSettings } from './review.ts';
import type { ReviewRule } from './rule.ts';
import { TEAM_RULE_ID, type TeamRule, teamRuleSchema } from './team-rules.ts';

export interface ReviewSettings {
  options: ReviewOptions;
  teamRules: TeamRule[];
  /** An absolute path. */
  baseline?: string;
  /** What was wrong with the settings, and so left at its default. */
  faults: string[];
  /** False if a setting was not understood: it may have been meant to make the review stricter. */
  isValid: boolean;
}

const KEYS = ['rules', 'queries', 'includeMarketplace', 'excludeModules', 'baseline'];
const table = z.record(z.string(), z.unknown());
const level = z.union([z.boolean(), z.enum([...SEVERITIES, 'on', 'off'])]);
const A_LEVEL = '"off", "error", "warning" or "info"';

/** The settings for an app: those beside it, or else those of the workspace that it is in. */
export function readReviewSettings(appFile: string, workspaces: string[], settings: Settings): ReviewSettings {
  const appFolder = dirname(appFile);
  const root = rootOf(appFile, workspaces);
  const folder = existsSync(join(appFolder, WORKSPACE_FILE)) ? appFolder : root;
  const { baseline, ...parsed } = parseReviewSettings(readWorkspaceSettings(folder, settings).review);
  if (baseline === undefined) return parsed;
  const path = resolve(folder, baseline.replaceAll('\\', '/'));
  const exists = existsSync(path);
  const isAllowed = isInside(exists ? realpathSync.native(path) : path, root);
  if (isAllowed && exists) return { ...parsed, baseline: path };
  const fault = isAllowed
    ? `names ${brief(baseline)}, which does not exist yet`
    : 'must be a file inside the workspace';
  return { ...parsed, faults: [...parsed.faults, `review.baseline ${fault}.`] };
}

/** A fault for each excluded module that the app does not have. */
export function unknownModules({ excludeModules = [] }: ReviewOptions, { modules }: App): string[] {
  const names = modules.map(({ name }) => name);
  return excludeModules
    .filter((given) => !names.some((name) => name.toLowerCase() === given.toLowerCase()))
    .map((given) => `review.excludeModules names "${brief(given)}", which is no module. ${suggest(given, names)}`);
}

/** The workspace folder that an app is in, or else the app's own. */
export function rootOf(appFile: string, workspaces: string[]): string {
  const real = workspaces
    .filter((path) => existsSync(path))
    .map((path) => realpathSync.native(workspaceFolderOf(path)));
  return real.find((workspace) => isInside(appFile, workspace)) ?? dirname(appFile);
}

/** Each bad value is named and left out by itself, so that one slip does not undo the rest. */
export function parseReviewSettings(given: unknown): ReviewSettings {
  const faults: string[] = [];
  const read = <Value>(schema: z.ZodType<Value>, value: unknown, path: string, wanted: string): Value | undefined => {
    const parsed = schema.optional().safeParse(value);
    if (!parsed.success) faults.push(`${path} must be ${wanted}.`);
    return parsed.data;
  };
  const refuseOthers = (object: object, path: string, known: string[]): void => {
    for (const key of Object.keys(object).filter((each) => !known.includes(each) && !isCommentName(each))) {
      faults.push(`${path} has no "${brief(key)}". ${suggest(key, known)}`);
    }
  };
  const readRule = ({ id, limits = {} }: ReviewRule, value: unknown): RuleSettings => {
    const path = `review.rules.${id}`;
    const fields = table.safeParse(value).data ?? { severity: value };
    refuseOthers(fields, path, ['severity', ...Object.keys(limits)]);
    const chosen = read(level, fields.severity, path, A_LEVEL);
    const numbers = Object.entries(limits).map(([name, usual]) => [
      name,
      read(z.int().min(0), fields[name], `${path}.${name}`, 'a whole number, 0 or more') ?? usual,
    ]);
    return {
      off: chosen === false || chosen === 'off',
      severity: SEVERITIES.find((severity) => severity === chosen),
      limits: Object.fromEntries(numbers),
    };
  };
  const readTeamRule = ([id, value]: [string, unknown]): TeamRule[] => {
    const path = `review.queries.${brief(id)}`;
    const { data, error } = teamRuleSchema.safeParse(value);
    if (!TEAM_RULE_ID.test(id))
      faults.push(`${path} must be named in lower-case words with hyphens, such as no-open-pages.`);
    else if (RULES.some((rule) => rule.id === id)) faults.push(`${path} has the name of a built-in rule.`);
    else if (data) return [{ ...data, id }];
    else
      faults.push(...error.issues.map((issue) => `${[path, ...issue.path].join('.')}: ${brief(issue.message, 200)}.`));
    return [];
  };

  const review = read(table, given, 'review', 'an object') ?? {};
  refuseOthers(review, 'review', KEYS);
  const rules = read(table, review.rules, 'review.rules', 'an object') ?? {};
  refuseOthers(
    rules,
    'review.rules',
    RULES.map(({ id }) => id),
  );
  const options = {
    rules: Object.fromEntries(
      RULES.filter(({ id }) => id in rules).map((rule) => [rule.id, readRule(rule, rules[rule.id])]),
    ),
    includeMarketplace: read(z.boolean(), review.includeMarketplace, 'review.includeMarketplace', 'true or false'),
    excludeModules: read(z.array(z.string()), review.excludeModules, 'review.excludeModules', 'a list of names'),
  };
  const queries = Object.entries(read(table, review.queries, 'review.queries', 'an object') ?? {});
  const teamRules = queries.filter(([id]) => !isCommentName(id)).flatMap(readTeamRule);
  const baseline = read(z.string().regex(/^[^\0]+$/), review.baseline, 'review.baseline', 'a path');
  return { options, teamRules, baseline, faults, isValid: faults.length === 0 };
}
