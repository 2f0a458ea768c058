import { groupBy } from '../../../../platform/groups.ts';
import { nearestNames, suggest } from '../../../../platform/nearest.ts';
import { brief } from '../../../../platform/text.ts';
import type { DefinedClasses } from '../classes.ts';
import { type DesignFile, definitionsIn, memberText } from '../design-properties.ts';
import { type Json, JsonFault, stringsUnder } from '../json.ts';
import { unmentioned, widgetFiles } from '../mentions.ts';
import type { PageStyling } from '../page-styling.ts';
import type { Fault } from '../rules.ts';
import type { Theme } from '../theme.ts';
import { placesText } from './classes.ts';

const TYPES = ['Toggle', 'Dropdown', 'ColorPicker', 'ToggleButtonGroup', 'Spacing'];

type Flaw = Pick<Fault, 'line' | 'message' | 'fix'>;

export function* checkDesignProperties(
  theme: Theme,
  designFiles: DesignFile[],
  classes: DefinedClasses | undefined,
): Iterable<Fault> {
  const types = new Map<string, { type: string; file: string }>();
  for (const designFile of designFiles) {
    const { file, json } = designFile;
    const flaws = shapeFlaws(json);
    for (const { widget, definition } of definitionsIn(designFile)) {
      const [name = '', type = ''] = [memberText(definition, 'name'), memberText(definition, 'type')];
      const earlier = types.get(`${widget} ${name}`);
      flaws.push(...definitionFlaws(definition));
      if (!name || !type) continue;
      if (!earlier) types.set(`${widget} ${name}`, { type, file });
      else if (earlier.type.toLowerCase() !== type.toLowerCase()) {
        const message = `"${brief(name)}" is a ${brief(type)} here and a ${brief(earlier.type)} in ${earlier.file}, so no design properties load.`;
        flaws.push({ line: definition.line, message, fix: 'Give it the same type or another name.' });
      }
    }
    if (!theme.isOwn(file)) continue;
    for (const flaw of flaws) yield { rule: 'broken-design-property', file, ...flaw };
    // In Atlas 2 the team's definitions cannot be told from those of Atlas: they share one file.
    if (classes && theme.layout.generation > 2 && !(json instanceof JsonFault))
      yield* withoutStyle(file, json, classes, theme);
  }
}

function shapeFlaws(json: Json | JsonFault): Flaw[] {
  if (json instanceof JsonFault) {
    return [
      {
        line: json.line,
        message: `The file is not valid JSON: ${json.message}.`,
        fix: 'Correct the JSON at or just before this line.',
      },
    ];
  }
  const misshapen = json.members ? [...json.members.values()].filter(({ items }) => !items) : [json];
  return misshapen.map(({ line }) => ({
    line,
    message: 'Design properties must be listed by widget type.',
    fix: 'Write { "DivContainer": [ { "name": …, "type": … } ] }.',
  }));
}

function definitionFlaws(definition: Json): Flaw[] {
  const lacks = (json: Json, what: string, member: string): Flaw[] => [
    { line: json.line, message: `${what} has no ${member}.`, fix: `Add its ${member}.` },
  ];
  const [name, type] = [memberText(definition, 'name'), memberText(definition, 'type')];
  if (!name) return lacks(definition, 'A design property', '"name"');
  const title = `"${brief(name)}"`;
  if (!type) return lacks(definition, title, '"type"');
  const known = TYPES.find((each) => each.toLowerCase() === type.toLowerCase());
  if (!known) {
    const { line } = definition.members?.get('type') ?? definition;
    return [{ line, message: `${title} has the unknown type "${brief(type)}".`, fix: suggest(type, TYPES) }];
  }
  const isStyled = (json: Json): boolean => (memberText(json, 'class') ?? memberText(json, 'variable')) !== undefined;
  if (known === 'Toggle') return isStyled(definition) ? [] : lacks(definition, title, '"class"');
  if (known === 'Spacing') {
    return definition.members?.has('margin') || definition.members?.has('padding')
      ? []
      : lacks(definition, title, '"margin" or "padding"');
  }
  const options = definition.members?.get('options')?.items;
  if (!options) return lacks(definition, title, 'list of "options"');
  const names = options.map((option) => memberText(option, 'name'));
  return options.flatMap((option, index) => {
    if (!names[index]) return lacks(option, `An option of ${title}`, '"name"');
    const what = `The option "${brief(names[index])}" of ${title}`;
    if (names.indexOf(names[index]) < index)
      return [{ line: option.line, message: `${what} is there twice.`, fix: 'Rename or remove one.' }];
    if (memberText(option, 'variable') && !memberText(definition, 'property'))
      return lacks(option, `${what} sets a variable, but ${title}`, '"property"');
    return isStyled(option) ? [] : lacks(option, what, '"class" or "variable"');
  });
}

function* withoutStyle(file: string, json: Json, classes: DefinedClasses, theme: Theme): Iterable<Fault> {
  const applied = stringsUnder(json, 'class').flatMap(({ text = '', line }) =>
    (text.match(/\S+/g) ?? []).map((name) => ({ name, line })),
  );
  const unknown = applied.map(({ name }) => name).filter((name) => !classes.has(name));
  const missing = new Set(unmentioned(unknown, widgetFiles(theme.files, /\.css$/i)));
  for (const { name, line } of applied.filter((each) => missing.has(each.name))) {
    const [meant] = nearestNames(name, classes.names);
    const message = `No style defines the class ${brief(name)}, so choosing this does nothing.`;
    const fix = `${meant ? `Did you mean ${meant}? Else define` : 'Define'} it in the module's SCSS.`;
    yield { rule: 'design-property-without-style', file, line, message, fix };
  }
  const variables = stringsUnder(json, 'variable').filter(({ text = '' }) => !/-\d+$/.test(text));
  const unset = unmentioned(
    variables.map(({ text = '' }) => text),
    theme.compiled.map(({ text }) => text),
  );
  for (const { text = '', line } of variables.filter((each) => unset.includes(each.text ?? ''))) {
    const message = `No style sets ${brief(text)}, so choosing this does nothing.`;
    yield { rule: 'design-property-without-style', file, line, message, fix: "Set it in :root, in the module's SCSS." };
  }
}

/** Properties and options that widgets have set and that the theme no longer offers, under any of its names. */
export function* checkChosenProperties(designFiles: DesignFile[], styling: PageStyling, file: string): Iterable<Fault> {
  const offered = new Map<string, Set<string>>();
  const offer = (name: string, options: string[]): unknown =>
    offered.set(name, new Set([...(offered.get(name) ?? []), ...options]));
  const texts = (list: Json[]): string[] => list.map(({ text = '' }) => text);
  for (const { definition } of designFiles.flatMap(definitionsIn)) {
    const oldNames = texts(stringsUnder(definition, 'oldNames'));
    const options = [...texts(stringsUnder(definition, 'name')), ...oldNames];
    for (const name of [memberText(definition, 'name') ?? '', ...oldNames]) {
      const [property = '', option] = name.split('::');
      offer(property, option === undefined ? options : [option]);
    }
  }
  const unknown = styling.designProperties.filter(
    ({ name, option }) => !offered.has(name) || (option && !offered.get(name)?.has(option)),
  );
  const subjectOf = ({ name, option }: (typeof unknown)[number]): string =>
    `${offered.has(name) ? `option "${brief(option)}" of the ` : ''}design property "${brief(name)}"`;
  for (const [subject, uses] of groupBy(unknown, subjectOf)) {
    yield {
      rule: 'unknown-design-property',
      file,
      line: 1,
      element: uses[0]?.document.qualifiedName,
      message: `The theme has no ${subject}, which is set on ${placesText(uses)}.`,
      fix: 'Remove it from the widgets, or list the name under "oldNames" of what replaced it.',
    };
  }
}
