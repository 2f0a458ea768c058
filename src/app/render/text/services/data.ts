import type { DataSet, DataTransformer } from '../../../model/services/data.ts';
import { after, bracketed, commas, linesOf, present, section, type Wording, words } from '../phrases.ts';
import { unknownText } from '../unknown.ts';
import { parameterText, rolesText } from '../values.ts';

export function dataSetLines({ parameters, access, source }: DataSet, wording: Wording): string[] {
  const declared = parameters.map((parameter) => {
    const constraints = parameter.constraints.map((each) => unknownText(each, wording));
    return words(parameterText(parameter), bracketed(commas(parameter.isRange && 'a range', ...constraints)));
  });
  const roles = access.map(({ role, constraints }) =>
    words(role, bracketed(commas(...constraints.map(({ parameter, constraint }) => `${parameter}: ${constraint}`)))),
  );
  return present([after('parameters:', commas(...declared)), rolesText(roles), ...sourceLines(source, wording)]);
}

function sourceLines(source: DataSet['source'], wording: Wording): string[] {
  if (!source) return [];
  if (source.kind === 'oql') return section('OQL', linesOf(source.oql));
  if (source.kind === 'unknown') return [unknownText(source, wording)];
  return [words('filled by Java', bracketed(commas(...source.columns.map((each) => parameterText(each, '')))))];
}

export function dataTransformerLines({ steps }: DataTransformer, wording: Wording): string[] {
  return steps.flatMap((step) =>
    step.kind === 'jslt' ? section('JSLT', linesOf(step.jslt)) : unknownText(step, wording),
  );
}
