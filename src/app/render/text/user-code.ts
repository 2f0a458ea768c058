import { maskText } from '../../../platform/secrets/index.ts';
import { type Element, sourcePathOf } from '../../model/elements.ts';
import type { SourceFile } from '../../mpr/app-files.ts';

const PARTS = [
  ['user code', 'USER CODE'],
  ['extra code', 'EXTRA CODE'],
];

/** The lines that show what the user wrote in the file of a Java or JavaScript action. Other elements have none. */
export function userCodeLines(element: Element, sources: () => SourceFile[]): string[] {
  const path = sourcePathOf(element)?.toLowerCase();
  const file = path && sources().find((each) => each.path.toLowerCase() === path);
  if (!file) return [];
  if (file.text === undefined) return [`  user code: not read, as ${file.fault}`];
  const lines = maskText(file.text, 'code').trimEnd().split('\n');
  const lineOf = (mark: string): number => lines.findIndex((line) => line.trim().startsWith(`// ${mark}`));
  if (lineOf('BEGIN USER CODE') < 0) return section('code', lines, 0);
  return PARTS.flatMap(([title = '', mark]) => {
    const [begin, end] = [lineOf(`BEGIN ${mark}`), lineOf(`END ${mark}`)];
    return begin < 0 ? [] : section(title, lines.slice(begin + 1, end > begin ? end : undefined), begin + 1);
  });
}

function section(title: string, lines: string[], linesBefore: number): string[] {
  const spaced = lines.map((line) => line.replaceAll('\t', '  ').trimEnd());
  const written = spaced.filter((line) => line !== '');
  if (written.length === 0) return [];
  const margin = written.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  const body = spaced.map((line) => line && `    ${line.slice(margin)}`);
  return [`  ${title}, from line ${linesBefore + 1}:`, ...body];
}
