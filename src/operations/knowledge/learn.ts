import * as z from 'zod';
import type { Learned } from '../../knowledge/learner.ts';
import {
  isExported,
  MOST_ENTRIES_AT_ONCE,
  type Submission,
  toSubmission,
} from '../../knowledge/sources/entries/submission.ts';
import { withholdingField } from '../../knowledge/sources/withholding.ts';
import { UserError } from '../../platform/errors.ts';
import { Job, type ProgressListener } from '../../platform/job.ts';
import { isRecord, type JsonObject } from '../../platform/json.ts';
import { countOf } from '../../platform/text.ts';
import { withoutAliases } from '../compatibility/entry-fields.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import { learnAliases } from './learn-aliases.ts';
import type { Found, FoundEntry } from './learn-files.ts';
import { type LearnedEntry, type LearnedSeveral, oneText, severalText } from './learn-text.ts';

export type LearnResult = LearnedEntry | LearnedSeveral;

interface Checked extends FoundEntry {
  submission: Submission;
  leftOut: string[];
}

/** This many of the largest entries still fit one request to a team's server. */
const ENTRIES_PER_STEP = 40;

/** Another program's id or date is no reason to refuse an entry. */
const PASSED_OVER_IF_ODD = ['id', 'created_at', 'updated_at', 'usage_count'] as const;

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
  replaces: z.string().optional().describe('The id of an entry to correct; what you leave out is kept'),
  keep_secrets: z.boolean().optional().describe('Store passwords and keys as they are. Answers still mask them'),
  file: z.string().optional().describe('A JSON or Markdown file, a folder of them, or - for stdin'),
  entries: z.unknown().optional().describe('Several entries, in place of the other arguments'),
};
type Arguments = Input<typeof input>;

export const learn = defineOperation({
  tool: 'add_to_knowledge_base',
  title: 'Save a finding',
  command: 'learn',
  aliases: learnAliases,
  description: 'Save a finding for the whole team. Use it after research or a solved problem; leave out secrets.',
  input,
  required: ['title', 'content'],
  positional: ['file'],
  cliOnly: ['file', 'keep_secrets'],
  restOnly: ['entries'],
  example: 'learn notes/saml-timeouts.md --mendix-version 10',
  readOnly: false,
  takesLargeInput: true,
  async run({ file, entries, keep_secrets, ...flags }: Arguments, context: Context): Promise<LearnResult> {
    if (keep_secrets && context.teamServer)
      throw new UserError("A team's server always masks. Run this with --keep-secrets on the server itself.");
    const found =
      file === undefined ? inlineEntries(entries ?? {}) : await (await import('./learn-files.ts')).findEntries(file);
    if (!found.isSingle && flags.replaces !== undefined)
      throw new UserError('One entry replaces one other. Name a file with a single entry.');
    const check = (entry: FoundEntry): Checked =>
      // An export is a backup, so restoring it from a file masks nothing.
      validateEntry(entry, flags, keep_secrets === true || (file !== undefined && isExported(entry.fields)));
    const [single] = found.entries;
    return found.isSingle && single ? learnOne(single, check, context) : learnSeveral(found, check, context);
  },
  render(result: LearnResult, _: Arguments, view: View): string {
    return 'results' in result ? severalText(result) : oneText(result, view);
  },
  exitStatus(result: LearnResult): number {
    if (!('results' in result) || result.errors.length === 0) return 0;
    return result.results.length === 0 ? 2 : 1;
  },
});

/** Flags win over an entry's own fields. */
function validateEntry(entry: FoundEntry, flags: JsonObject, keepsSecrets: boolean): Checked {
  if (!isRecord(entry.fields)) throw new UserError('An entry is an object with a title and a content.');
  // On a team's server, the entry's file arrives among its fields.
  const { entryFile, ...others } = entry.fields;
  const { fields, leftOut } = withoutAliases(others);
  const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  const submission = toSubmission({ ...fields, ...given, entryFile: entry.entryFile ?? entryFile });
  const unread = PASSED_OVER_IF_ODD.filter((field) => fields[field] && submission[field] === undefined);
  return { ...entry, leftOut: [...leftOut, ...unread], submission: { ...submission, keepsSecrets } };
}

function doNotShareReason({ fields }: FoundEntry): string | undefined {
  const mark = withholdingField(fields);
  return (
    mark &&
    `It is marked "${mark}", and entries are shown to the whole team. Remove the mark to store it; if it was stored before, \`forget\` removes that entry.`
  );
}

/** Adds what only this side knows. The lines of a Markdown note's content become the lines of its file. */
function withLocalDetails(learned: Learned, { leftOut, contentLine = 1 }: Checked): LearnedEntry {
  const masked = learned.masked?.map(({ field, lines }) => ({
    field,
    lines: field === 'content' ? lines.map((line) => line + contentLine - 1) : lines,
  }));
  return { ...learned, ...(masked && { masked }), ...(leftOut.length > 0 && { leftOut }) };
}

async function learnOne(
  entry: FoundEntry,
  check: (entry: FoundEntry) => Checked,
  context: Context,
): Promise<LearnedEntry> {
  const withheld = doNotShareReason(entry);
  if (withheld) throw new UserError(`${entry.where} was not stored. ${withheld}`);
  const one = check(entry);
  const [outcome] = await store([one.submission], context);
  if (outcome === undefined || outcome instanceof UserError) throw outcome;
  return withLocalDetails(outcome, one);
}

/** Files are read on this machine, so this operation goes to a team's server by its entries, not by its arguments. */
async function store(submissions: Submission[], { knowledge, teamServer }: Context): Promise<(Learned | UserError)[]> {
  if (!teamServer) return (await knowledge()).learn(submissions);
  const { sendOrFail } = await import('../remote-proxy.ts');
  const { results, errors } = (await sendOrFail(
    await teamServer(),
    'POST /learn',
    { entries: submissions.map(({ keepsSecrets: _, ...sent }) => sent) },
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

function inlineEntries(entries: unknown): Found {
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
  check: (entry: FoundEntry) => Checked,
  context: Context,
): Promise<LearnedSeveral> {
  const results: LearnedEntry[] = [];
  const errors = [...found.unreadable];
  const skipped = [...found.skipped];
  const valid: Checked[] = [];
  for (const entry of found.entries) {
    try {
      const withheld = doNotShareReason(entry);
      if (withheld) skipped.push({ file: entry.where, reason: withheld });
      else valid.push(check(entry));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      errors.push({ entry: entry.where, error: error.message });
    }
  }
  const job = new Job(async (report: ProgressListener) => {
    for (let done = 0; done < valid.length; done += ENTRIES_PER_STEP) {
      if (done > 0) report({ step: 'Learning entries', done, total: valid.length });
      const step = valid.slice(done, done + ENTRIES_PER_STEP);
      const submissions = step.map(({ submission }) => submission);
      const outcomes = await store(submissions, context);
      for (const [at, one] of step.entries()) {
        const outcome = outcomes[at];
        if (outcome instanceof UserError) errors.push({ entry: one.where, error: outcome.message });
        else if (outcome) results.push({ ...withLocalDetails(outcome, one), from: one.where });
      }
    }
  });
  // Nothing is acknowledged before it is stored, however long that takes.
  await context.follow(job);
  await job.done;
  return { success: errors.length === 0, results, errors, skipped };
}
