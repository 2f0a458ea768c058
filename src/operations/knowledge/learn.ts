import * as z from 'zod';
import { MOST_ENTRIES_AT_ONCE, type Submission, toSubmission } from '../../knowledge/learning/entry.ts';
import type { Learned } from '../../knowledge/learning/learner.ts';
import { UserError } from '../../platform/errors.ts';
import { Job, type ProgressListener } from '../../platform/job.ts';
import { isRecord } from '../../platform/json.ts';
import { brief, countOf } from '../../platform/text.ts';
import { withoutAliases } from '../compatibility/entry-fields.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import type { Found } from './learn-files.ts';

export interface LearnedSeveral {
  /** Nothing was refused. */
  success: boolean;
  results: Learned[];
  errors: Found['unreadable'];
  skipped: Found['skipped'];
}

export type LearnResult = Learned | LearnedSeveral;

/** This many of the largest entries still fit one request to a team's server. */
const ENTRIES_PER_STEP = 40;

const input = {
  title: z.string().optional().describe('The question or problem, in a line'),
  content: z.string().optional().describe('The finding, complete by itself, in Markdown'),
  category: z.string().optional(),
  source: z.string().optional(),
  source_url: z.string().optional(),
  mendix_version: z
    .preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string())
    .optional()
    .describe('Such as 10.24 or 9+'),
  tags: z.array(z.string()).optional(),
  verified: z.boolean().optional().describe('You saw it work'),
  replaces: z.string().optional().describe('The id of an entry to correct'),
  file: z.string().optional().describe('A JSON or Markdown file, a folder of them, or - for stdin'),
  entries: z.unknown().optional().describe('Several entries, in place of the other arguments'),
};
type Arguments = Input<typeof input>;

export const learn = defineOperation({
  tool: 'add_to_knowledge_base',
  command: 'learn',
  description: 'Save a finding for the whole team. Use it after research or a solved problem; leave out secrets.',
  input,
  required: ['title', 'content'],
  positional: ['file'],
  cliOnly: ['file'],
  restOnly: ['entries'],
  example: 'learn notes/saml-timeouts.md --mendix-version 10',
  readOnly: false,
  async run({ file, entries, ...flags }: Arguments, context: Context): Promise<LearnResult> {
    const found =
      file === undefined ? handedIn(entries ?? {}) : await (await import('./learn-files.ts')).findEntries(file);
    const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
    if (!found.isSingle && flags.replaces !== undefined)
      throw new UserError('One entry replaces one other. Name a file with a single entry.');
    const submit = (fields: unknown): Submission =>
      toSubmission(isRecord(fields) ? Object.assign({}, withoutAliases(fields), given) : fields);
    if (!found.isSingle) return learnSeveral(found, submit, context);
    const [outcome] = await store(
      found.entries.map(({ fields }) => submit(fields)),
      context,
    );
    if (outcome === undefined || outcome instanceof UserError) throw outcome;
    return outcome;
  },
  render(result: LearnResult, _: Arguments, view: View): string {
    return 'results' in result ? severalText(result) : oneText(result, view);
  },
  exitStatus: (result: LearnResult): number =>
    'results' in result && result.results.length === 0 && result.errors.length > 0 ? 2 : 0,
});

/** Files are read on this machine, so this operation goes to a team's server by its entries, not by its arguments. */
async function store(submissions: Submission[], { knowledge, teamServer }: Context): Promise<(Learned | UserError)[]> {
  if (!teamServer) return (await knowledge()).learn(submissions);
  const { sendOrFail } = await import('../sharing.ts');
  const { results, errors } = (await sendOrFail(
    await teamServer(),
    'POST /learn',
    { entries: submissions },
    false,
  )) as LearnedSeveral;
  return submissions.map((_, at) => {
    const refusal = errors.find(({ entry }) => entry === placeOf(at));
    return (
      (refusal ? undefined : results.shift()) ??
      new UserError(refusal?.error ?? "The team's server did not confirm this entry.")
    );
  });
}

const placeOf = (index: number): string => `entry ${index + 1}`;

function handedIn(entries: unknown): Found {
  const list: unknown[] = Array.isArray(entries) ? entries : [entries];
  if (list.length > MOST_ENTRIES_AT_ONCE) {
    throw new UserError(
      `${countOf(list.length, 'entry', 'entries')} are more than the limit of 1,000 a request. Send them in parts.`,
      { kind: 'too-large' },
    );
  }
  return {
    entries: list.map((fields, at) => ({ where: placeOf(at), fields })),
    skipped: [],
    unreadable: [],
    isSingle: !Array.isArray(entries),
  };
}

async function learnSeveral(
  found: Found,
  submit: (fields: unknown) => Submission,
  context: Context,
): Promise<LearnedSeveral> {
  const results: Learned[] = [];
  const errors = [...found.unreadable];
  const valid = found.entries.flatMap(({ where, fields }) => {
    try {
      return [{ where, submission: submit(fields) }];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      errors.push({ entry: where, error: error.message });
      return [];
    }
  });
  const job = new Job(async (report: ProgressListener) => {
    for (let done = 0; done < valid.length; done += ENTRIES_PER_STEP) {
      if (done > 0) report({ step: 'Learning entries', done, total: valid.length });
      const step = valid.slice(done, done + ENTRIES_PER_STEP);
      for (const [at, outcome] of (
        await store(
          step.map(({ submission }) => submission),
          context,
        )
      ).entries()) {
        if (outcome instanceof UserError) errors.push({ entry: step[at]?.where ?? '', error: outcome.message });
        else results.push(outcome);
      }
    }
  });
  // Nothing is acknowledged before it is stored, however long that takes.
  await context.follow(job);
  await job.done;
  return { success: errors.length === 0, results, errors, skipped: found.skipped };
}

function oneText(
  { id, duplicate, version, similar, qualityScore, qualityReasons, vectorIndexed }: Learned,
  view: View,
): string {
  if (duplicate)
    return `This is already known, as ${id}. Nothing was changed; to change its details, pass that id in \`replaces\`.`;
  const close = similar.map(
    (other) => `- ${other.id}: "${brief(other.title, 120)}" (${Math.round(100 * other.similarity)}% alike)`,
  );
  return [
    `Stored ${version > 1 ? `version ${version} of` : 'as'} ${id}. It is found by ${vectorIndexed ? 'keyword and by meaning' : 'keyword; by meaning once it has a vector'}.`,
    `Quality ${qualityScore.toFixed(2)}: ${qualityReasons.map(({ reason }) => reason).join('; ')}.`,
    ...(close.length > 0
      ? [
          `Close to these. To correct one instead of adding to it, pass its id in \`replaces\`; ${view.call('forget', { id })} removes the new one.`,
          ...close,
        ]
      : []),
  ].join('\n');
}

function severalText({ results, errors, skipped }: LearnedSeveral): string {
  const known = results.filter(({ duplicate }) => duplicate).length;
  return [
    `Stored ${countOf(results.length - known, 'entry', 'entries')}; ${known} already known, ${errors.length} refused.`,
    ...errors.map(({ entry, error }) => `- Refused ${entry}: ${error}`),
    ...skipped.map(({ file, reason }) => `- Skipped ${file}: ${reason}`),
  ].join('\n');
}
