import { createReadStream } from 'node:fs';
import { codeOf, messageOf, UserError } from '../../platform/errors.ts';
import { brief, decodeText } from '../../platform/text.ts';

const MOST_TEXT_BYTES = 200 * 1024;
const MOST_FILE_BYTES = 10 * 1024 * 1024;
const ADVICE = 'Keep the part around the time of the error';

/** The text that was given, or else that of a file or of stdin. */
export async function readLog(text: string | undefined, file: string | undefined): Promise<string> {
  if (text !== undefined && file !== undefined) throw new UserError('Give a file or --text, not both.');
  if (text !== undefined && Buffer.byteLength(text) > MOST_TEXT_BYTES) {
    throw new UserError(
      `The text is larger than the limit of 200 KB. ${ADVICE}, or run \`mxpert explain FILE\`, which takes 10 MB.`,
      { kind: 'too-large' },
    );
  }
  const log = file === undefined ? (text ?? '') : await readFile(file);
  if (log.trim() !== '') return log;
  throw new UserError(
    text === undefined && file === undefined
      ? 'Give a stack trace or log as text or, on the command line, as a file or - for stdin.'
      : 'The log is empty. Give a stack trace, an error message or a whole log.',
  );
}

async function readFile(file: string): Promise<string> {
  const name = file === '-' ? 'stdin' : brief(file, 300);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > MOST_FILE_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UserError(
      `${name} cannot be read (${codeOf(error) ?? messageOf(error)}). Name a log file, give - for stdin, or pass the message with --text.`,
    );
  }
  if (size > MOST_FILE_BYTES)
    throw new UserError(`${name} is larger than the limit of 10 MB. ${ADVICE}.`, { kind: 'too-large' });
  const text = decodeText(Buffer.concat(chunks));
  // A log that was being written when its machine stopped may end in NULs, but only these other files start with any.
  if (text.slice(0, 100).includes('\0'))
    throw new UserError(`${name} is packed, or UTF-16 without a byte order mark. Unpack it, or save it as UTF-8.`);
  return text.replaceAll('\0', '');
}
