// Which of the things that a release note names are in an app.
import { inWords } from '../../../platform/text.ts';
import { addTo } from '../../model/elements.ts';
import { actionScripts, type CodeFile, javaFiles } from './detectors/code.ts';
import type { Survey } from './survey.ts';

/** How release notes call the documents and activities that only some apps have, by their kind. */
const FEATURES = new Map(
  Object.entries({
    'published rest service': 'published REST',
    'published odata service': 'published OData',
    'published web service': 'published web service',
    'consumed rest service': 'consumed REST service',
    'consumed odata service': 'consumed OData',
    'consumed web service': 'consumed web service',
    'consumed app service': 'app service',
    'business event service': 'business event',
    'database connection': 'External Database Connector',
    'document template': 'document template',
    'scheduled event': 'scheduled event',
    'import mapping': 'import mapping',
    'export mapping': 'export mapping',
    'view source': 'view entity',
    'data set': 'OQL',
    queue: 'task queue',
    workflow: 'workflow',
    'call REST': 'Call REST',
    'call web service': 'Call web service',
    'send REST request': 'Send REST request',
    'generate document': 'Generate document',
    // The types of database.
    PostgreSql: 'PostgreSQL',
    SqlServer: 'SQL Server',
    MySql: 'MySQL',
    Oracle: 'Oracle',
    SapHana: 'SAP HANA',
    Db2: 'DB2',
  }),
);

/** From here to the end of its sentence, a note names the successor of something, or a page to read. */
const ADVICE =
  /\b(?:please use|in favou?r of|we recommend|for more (?:information|details)|workaround)\b|(?:^|, )(?:use|see) /i;
const DISTINCT_METHOD_LENGTH = 12;

export const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

export function usedNamesIn(note: string, survey: Survey): string[] {
  const text = note
    .replace(/\]\([^()\s]{0,500}\)/g, ']')
    .split(/\. |\n/)
    .map((sentence) => sentence.trim().split(ADVICE)[0])
    .join('. ');
  const inCode = [...text.matchAll(/`([^`]{1,300})`/g)].map(([, span = '']) => span.split('(')[0]?.trim() ?? '');
  const words = wordsOf(text);
  const inProse = [...survey.once(phrasesOf)].filter(([phrase]) => words.includes(phrase)).map(([, name]) => name);
  return [...new Set([...inCode.filter((name) => isUsedInCode(name, survey)), ...inProse])];
}

/** In lower case and singular, between spaces. `Data grid 2` becomes one word, so that `data grid` is not found in it. */
function wordsOf(text: string): string {
  const words =
    text
      .toLowerCase()
      .replace(/data ?grid ?2/g, 'datagrid2')
      .match(/[\p{L}\d]+/gu) ?? [];
  return ` ${words.map((word) => word.replace(/ies$/, 'y').replace(/s$/, '')).join(' ')} `;
}

/** The names of what the app uses, by the words that stand for each in a note. */
function phrasesOf({ app, widgets, steps, inventory }: Survey): Map<string, string> {
  const phrases = new Map<string, string>();
  const add = (name: string, ...forms: string[]): void => {
    for (const form of forms) phrases.set(wordsOf(form), name);
  };
  // One word such as Image or Administration is too common to be a name by itself.
  const addNamed = (name: string, noun: string): void => add(name, name.includes(' ') ? name : `${name} ${noun}`);
  const kinds = [
    ...app.elements.filter(({ excluded, module }) => !excluded && !module?.builtIn).map(({ kind }) => kind),
    ...steps.flatMap(({ step }) => (step.kind === 'activity' ? step.action.kind : [])),
    ...(app.settings?.configurations.map(({ databaseType }) => databaseType) ?? []),
  ];
  for (const name of new Set(kinds.flatMap((kind) => FEATURES.get(kind) ?? []))) add(name, name);
  for (const name of new Set(widgets.map(({ widget }) => widget.custom?.name ?? widget.kind)))
    if (name) addNamed(name, 'widget');
  for (const { name } of inventory.modules) {
    addNamed(inWords(name).replaceAll('_', ' '), 'module');
    add(name, /.[A-Z]/.test(name) ? name : `${name} module`);
  }
  if (inventory.client && inventory.client !== 'react') add('Dojo client', 'Dojo client');
  const profiles = app.contentNamed('Navigation', 'navigation')?.profiles ?? [];
  if (profiles.some(({ type }) => type.startsWith('Native'))) add('native mobile', 'native mobile', 'React Native');
  if (profiles.some(({ type }) => /Offline|Native/.test(type))) add('offline', 'offline');
  return phrases;
}

/** A custom setting, an element of System, a function of expressions, or a class or method in the sources. */
function isUsedInCode(name: string, survey: Survey): boolean {
  const { app, links, expressions } = survey;
  if (app.settings?.configurations.some(({ customSettings }) => customSettings.some((each) => each.name === name)))
    return true;
  const elements = app.named(name.startsWith('System.') ? name : `System.${name}`);
  if (elements.some((element) => links.graph.to(element).some(({ from }) => !from.module?.builtIn))) return true;
  if (/^[a-z]{1,30}[A-Z]\w{0,40}$/.test(name) && expressions.some(({ text }) => text.includes(`${name}(`))) return true;

  const [member = '', owner] = name.split(/[.#]/).filter(Boolean).reverse();
  const files = survey.once(filesByWord).get(member) ?? [];
  const isClass = /^[A-Z]/.test(member);
  if (isClass) return files.some(({ code }) => code.includes(owner ? `${owner}.${member}` : `.${member};`));
  const isDistinct = member.length >= DISTINCT_METHOD_LENGTH && /[A-Z]/.test(member);
  return files.some(({ code }) => code.includes(`${owner}.${member}`) || (isDistinct && code.includes(`.${member}(`)));
}

function filesByWord(survey: Survey): Map<string, CodeFile[]> {
  const files = new Map<string, CodeFile[]>();
  for (const file of [...survey.once(javaFiles), ...survey.once(actionScripts)]) {
    for (const word of new Set(file.code.match(/\w+/g))) addTo(files, word, file);
  }
  return files;
}
