import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { isSameName, suggest } from '../../platform/nearest.ts';
import { packageFile } from '../../platform/paths.ts';
import { brief } from '../../platform/text.ts';
import { copySkill, writeEntry } from './client-file.ts';
import { CLIENTS, type ClientName, type Machine, setupFor } from './clients.ts';
import { configurationOf, printConfiguration } from './formats.ts';
import { setUpMaia } from './maia.ts';
import type { SetupFlags, SetupReport } from './report.ts';
import { tryOverStdio } from './trial.ts';

export async function setUp(name: string, flags: SetupFlags, workspaces: string[]): Promise<SetupReport> {
  const machine = {
    platform: process.platform,
    home: homedir(),
    env: process.env,
    node: process.execPath,
    script: packageFile('dist', 'mxpert.cjs'),
  };
  if (isSameName('maia', name)) return setUpMaia(flags, machine, workspaces);
  const client = CLIENTS.find((known) => isSameName(known, name));
  if (!client) throw new UserError(`There is no client "${brief(name)}". ${suggest(name, [...CLIENTS, 'maia'])}`);
  return setUpClient(client, flags, machine, workspaces);
}

async function setUpClient(
  client: ClientName,
  { write = false, file, skill }: SetupFlags,
  machine: Machine,
  workspaces: string[],
): Promise<SetupReport> {
  const setup = { ...setupFor(client, machine, workspaces), ...(file && { file: resolve(file) }) };
  const { leftOut, skills, needsWorkspace } = setup;
  const merged = write ? writeEntry(setup) : undefined;
  const entry = merged?.own ?? setup.entry;
  const ownSkill = packageFile('skills', 'mxpert', 'SKILL.md');
  const skillFile = write && skill && skills ? join(skills, 'mxpert', 'SKILL.md') : undefined;
  const hasSkill = skillFile !== undefined && copySkill(ownSkill, skillFile);
  const notices = [
    merged?.wasSwitchedOff && 'The entry was switched off, and is now on.',
    skillFile !== undefined &&
      !hasSkill &&
      `${skillFile} differs from this version's skill, and was left as it is. To replace it, remove it and run this again.`,
  ].filter((notice) => typeof notice === 'string');

  const skillOffer = skills
    ? `--write --skill also puts it in ${skills}.`
    : `Upload its folder, zipped, in the client's settings: ${ownSkill}`;
  const hints = [
    leftOut.length > 0 &&
      `Left out, as they hold secrets: ${leftOut.join(', ')}. Add them to the entry's "env" by hand.`,
    needsWorkspace &&
      !entry.args.includes('--workspace') &&
      `${client} may not say which app is open. Add --workspace to name yours.`,
    !skillFile && `A short skill tells the assistant which tool serves which job. ${skillOffer}`,
    !write && `Put this in ${setup.file}, or add --write:`,
  ];
  const done = `Added mxpert to ${setup.file}${hasSkill ? `, and its skill as ${skillFile}` : ''}. Restart ${client} to use it.`;
  return {
    result: {
      client,
      file: setup.file,
      configuration: configurationOf({ ...setup, entry }),
      written: write,
      leftOut,
      skillFile: hasSkill ? skillFile : undefined,
      notices,
      trial: merged && (await tryOverStdio(merged.entry)),
    },
    text: write ? [done, ...notices].join('\n') : printConfiguration(setup),
    hints: hints.filter((hint) => typeof hint === 'string'),
  };
}
