import * as z from 'zod';
import { countOf, grouped } from '../../platform/text.ts';
import { gapWarning, projectPathArgument } from '../app/shared.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { paragraphs } from '../reply.ts';
import { openingText } from './markdown.ts';
import type { HandbookResult } from './run.ts';

const input = {
  project_path: projectPathArgument,
  output: z
    .string()
    .trim()
    .min(1, 'Give the path of a folder.')
    .optional()
    .describe('Write the handbook in this folder; without it, only its opening is printed'),
  format: z
    .enum(['html', 'markdown'])
    .optional()
    .describe('html (the default) opens from disk; markdown is for a wiki or a repository'),
};

export const handbook = defineOperation({
  command: 'handbook',
  description:
    'Write a handbook of an app for whoever takes it over: roles, data, integrations and risks, with every flow drawn.',
  input,
  cliOnly: ['output', 'format'],
  example: 'handbook --output handbook',
  readOnly: true,
  async run(asked: Input<typeof input>, context: Context): Promise<HandbookResult> {
    return (await import('./run.ts')).runHandbook(asked, context);
  },
  render({ name, sections, incomplete, written }: HandbookResult): string {
    if (!written)
      return paragraphs(
        gapWarning(incomplete),
        openingText(name, sections, () => undefined),
      );
    const { files, bytes, changed, removed, kept, start } = written;
    return paragraphs(
      gapWarning(incomplete),
      `The handbook of ${name} has ${countOf(files, 'file')} (${grouped(Math.ceil(bytes / 1000))} KB): ${grouped(changed)} written${removed > 0 ? `, ${grouped(removed)} outdated removed` : ''}.`,
      kept.length > 0 && `No longer part of it, but kept since someone has edited them: ${kept.join(', ')}`,
      `Open ${start}`,
    );
  },
});
