// Loaded on first use, unlike the operation's declaration.
import { relative } from 'node:path';
import type { App } from '../../app/model/app.ts';
import { baselineText, readBaseline } from '../../app/rules/review/baseline.ts';
import { RULES } from '../../app/rules/review/checks/index.ts';
import { htmlReport } from '../../app/rules/review/reports/html.ts';
import { sarifReport } from '../../app/rules/review/reports/sarif.ts';
import { type Review, reviewApp } from '../../app/rules/review/review.ts';
import type { ReviewRule } from '../../app/rules/review/rule.ts';
import { type ReviewSettings, readReviewSettings, rootOf, unknownModules } from '../../app/rules/review/settings.ts';
import { ruleFromRows } from '../../app/rules/review/team-rules.ts';
import { UserError } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import type { Context } from '../context.ts';
import { save } from './output.ts';
import { openApp, openCatalog } from './project.ts';
import type { ReviewArguments } from './review-input.ts';
import { type ReviewResult, reviewNotes } from './review-text.ts';
import { gapWarning } from './shared.ts';

export async function runReview(asked: ReviewArguments, context: Context): Promise<ReviewResult> {
  const format = formatOf(asked);
  if (asked.write_baseline && (asked.rule || asked.module_name)) {
    throw new UserError('A baseline is of the whole review. Leave out --rule and --module-name when you write one.');
  }
  const app = await openApp(asked.project_path, context);
  if (asked.write_baseline && app.merge?.conflicted) throw new UserError('Write the baseline after the merge is done.');
  const { file } = app;
  const settings = readReviewSettings(file, context.workspaces, context.settings);
  const allRules = [...RULES, ...(await runTeamRules(settings, app.model, asked, context))];
  settings.faults.push(...unknownModules(settings.options, app.model));
  for (const fault of settings.faults) log('warn', fault);
  const baseline = asked.baseline ?? settings.baseline;
  const earlier = baseline && !asked.write_baseline ? readBaseline(baseline) : new Set();
  const review = reviewApp(app, {
    ...settings.options,
    allRules,
    module: asked.module_name,
    rule: asked.rule,
    includeMarketplace: asked.include_marketplace ?? settings.options.includeMarketplace,
  });
  const failure = failureOf(review, settings, asked);
  // A baseline of a failed review would drop accepted findings.
  const newBaseline = failure ? undefined : asked.write_baseline;
  const findings = newBaseline ? [] : review.findings.filter(({ fingerprint }) => !earlier.has(fingerprint));
  const result: ReviewResult = {
    ...review,
    findings,
    baselined: review.findings.length - findings.length,
    settingsFaults: settings.faults,
    failure,
    written: newBaseline ? [save(newBaseline, baselineText(review.findings))] : [],
  };
  if (format === 'text') return result;
  const rulesRun = allRules.filter(({ id }) => review.rulesRun.includes(id));
  // Code scanning wants a path from the root of the repository, which is where a pipeline runs.
  const report =
    format === 'sarif'
      ? sarifReport(result, rulesRun, relative(rootOf(file, [process.cwd(), ...context.workspaces]), file), failure)
      : htmlReport(result, rulesRun, [gapWarning(result.incomplete), ...reviewNotes(result)].filter(Boolean));
  return asked.output ? { ...result, written: [...result.written, save(asked.output, report)] } : { ...result, report };
}

/** A rule whose query fails is a fault of the settings, so the other rules still run and the review does not pass. */
async function runTeamRules(
  settings: ReviewSettings,
  app: App,
  asked: ReviewArguments,
  context: Context,
): Promise<ReviewRule[]> {
  if (settings.teamRules.length === 0) return [];
  const { file } = await openCatalog(asked.project_path, context);
  const { sql } = await context.apps();
  const rules: ReviewRule[] = [];
  for (const rule of settings.teamRules) {
    try {
      rules.push(ruleFromRows(rule, await sql.run(file, rule.sql), app));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      settings.faults.unshift(`review.queries.${rule.id} did not run. ${error.message}`);
      settings.isValid = false;
    }
  }
  return rules;
}

function failureOf(review: Review, settings: ReviewSettings, asked: ReviewArguments): string | undefined {
  const outcome = asked.write_baseline ? 'no baseline was written' : 'the review does not pass';
  if (!review.complete && !asked.accept_gaps)
    return `Part of the app could not be read, so ${outcome}. Restore that part, or add --accept-gaps to go by the rest.`;
  if (!settings.isValid) return `The review settings have a fault, so ${outcome}: ${settings.faults[0]}`;
  return undefined;
}

function formatOf({ format, output }: ReviewArguments): NonNullable<ReviewArguments['format']> {
  if (!output || (format && format !== 'text')) return format ?? 'text';
  if (!format && /\.html?$/i.test(output)) return 'html';
  if (!format && /\.sarif(\.json)?$/i.test(output)) return 'sarif';
  throw new UserError('--output is for a report. Add --format sarif or --format html.');
}
