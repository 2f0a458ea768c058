// Loaded on first use, unlike the operation's declaration.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { baselineText, readBaseline } from '../../app/rules/review/baseline.ts';
import { htmlReport } from '../../app/rules/review/reports/html.ts';
import { sarifReport } from '../../app/rules/review/reports/sarif.ts';
import { type Review, reviewApp } from '../../app/rules/review/review.ts';
import { type ReviewSettings, readReviewSettings, rootOf, unknownModules } from '../../app/rules/review/settings.ts';
import { codeOf, messageOf, UserError } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import type { Context } from '../context.ts';
import { openApp } from './project.ts';
import type { ReviewArguments } from './review-project.ts';
import { reviewNotes } from './review-text.ts';
import { gapWarning } from './shared.ts';

export interface ReviewResult extends Review {
  /** How many findings the baseline holds. They count in the scores, but are not in `findings`. */
  baselined: number;
  settingsFaults: string[];
  /** Why this review must not pass a build, whatever its findings. */
  failure?: string;
  /** The files that were written. */
  written: string[];
  /** The SARIF or HTML, unless it went to a file. */
  report?: string;
}

export async function runReview(asked: ReviewArguments, context: Context): Promise<ReviewResult> {
  const format = formatOf(asked);
  if (asked.write_baseline && (asked.rule || asked.module_name)) {
    throw new UserError('A baseline is of the whole review. Leave out --rule and --module-name when you write one.');
  }
  const app = await openApp(asked.project_path, context);
  const file = app.file ?? resolve(app.model.stored.name);
  const settings = readReviewSettings(file, context.workspaces, context.settings);
  settings.faults.push(...unknownModules(settings.options, app.model));
  for (const fault of settings.faults) log('warn', fault);
  const baseline = asked.baseline ?? settings.baseline;
  const earlier = baseline && !asked.write_baseline ? readBaseline(baseline) : new Set();
  const review = reviewApp(app, {
    ...settings.options,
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
  // Code scanning wants a path from the root of the repository, which is where a pipeline runs.
  const report =
    format === 'sarif'
      ? sarifReport(result, relative(rootOf(file, [process.cwd(), ...context.workspaces]), file), failure)
      : htmlReport(result, [gapWarning(result.incomplete), ...reviewNotes(result)].filter(Boolean));
  return asked.output ? { ...result, written: [...result.written, save(asked.output, report)] } : { ...result, report };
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

function save(given: string, text: string): string {
  const path = resolve(given);
  if (/\.(mpr|mpk|mxunit)$/i.test(path)) throw new UserError(`${given} is the name of a model file. Choose another.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
  } catch (error) {
    throw new UserError(
      `${given} cannot be written (${codeOf(error) ?? messageOf(error)}). Name a file that you may write.`,
    );
  }
  return path;
}
