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
  // Of `void clear(IContext context)`, the name is `clear`.
  const named = [...text.matchAll(/`([^`]{1,300})`/g)].map(
    ([, span = '']) => span.split('(')[0]?.trim().split(' ').at(-1) ?? '',
  );
  const classes = named.filter(isClass);
  const members = named.filter((name) => !isClass(name));
  // Beside a method, a class only says where that method is.
  const inCode = [
    ...named.filter((name) => isInModel(name, survey)),
    ...(members.length > 0
      ? members.filter((name) => isCalled(name, classes, survey))
      : classes.filter((name) => isImported(name, survey))),
  ];
  const words = wordsOf(text);
  const inProse = [...survey.once(phrasesOf)].filter(([phrase]) => words.includes(phrase)).map(([, name]) => name);
  return [...new Set([...inCode, ...inProse])];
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
  const add = (name: string, form: string = name): unknown => phrases.set(wordsOf(form), name);
  // One word such as Image is too common to be a name by itself, and Studio Pro's own dialogs have check boxes too.
  const withNoun = (name: string, noun: string): string =>
    !name.includes(' ') || /^(check box|text box|drop down)$/.test(name) ? `${name} ${noun}` : name;
  const kinds = [
    ...app.elements.filter(({ excluded, module }) => !excluded && !module?.builtIn).map(({ kind }) => kind),
    ...steps.flatMap(({ step }) => (step.kind === 'activity' ? step.action.kind : [])),
    ...(app.settings?.configurations.map(({ databaseType }) => databaseType) ?? []),
  ];
  for (const name of new Set(kinds.flatMap((kind) => FEATURES.get(kind) ?? []))) add(name);
  for (const name of new Set(widgets.map(({ widget }) => widget.custom?.name || widget.kind)))
    add(name, withNoun(name, 'widget'));
  for (const { name } of inventory.modules) {
    add(name, withNoun(inWords(name).replaceAll('_', ' '), 'module'));
    if (/.[A-Z]/.test(name)) add(name);
  }
  if (inventory.client && inventory.client !== 'react') add('Dojo client');
  const profiles = app.contentNamed('Navigation', 'navigation')?.profiles ?? [];
  if (profiles.some(({ type }) => type.startsWith('Native')))
    for (const name of ['native mobile', 'React Native']) add(name);
  if (profiles.some(({ type }) => /Offline|Native/.test(type))) add('offline');
  return phrases;
}

const partsOf = (name: string): string[] => name.split(/[.#]/).filter(Boolean);
const isClass = (name: string): boolean => /^[A-Z]/.test(partsOf(name).at(-1) ?? '');

/** A custom setting, an element of System, or a function of expressions. */
function isInModel(name: string, { app, links, expressions }: Survey): boolean {
  const settings = app.settings?.configurations.flatMap(({ customSettings }) => customSettings) ?? [];
  const elements = app.named(name.startsWith('System.') ? name : `System.${name}`);
  const isFunction = /^(?!toString)[a-z]{1,30}[A-Z]\w{0,40}$/.test(name);
  return (
    settings.some((setting) => setting.name === name) ||
    elements.some((element) => links.graph.to(element).some(({ from }) => !from.module?.builtIn)) ||
    (isFunction && expressions.some(({ text }) => text.includes(`${name}(`)))
  );
}

/** A method counts in a file that names its owner too, or in any file if its own name is long enough to tell. */
function isCalled(name: string, classes: string[], survey: Survey): boolean {
  const [member = '', owner] = partsOf(name).reverse();
  const owners = owner ? [owner] : classes.map((each) => partsOf(each).at(-1));
  const isDistinct = member.length >= DISTINCT_METHOD_LENGTH && /[A-Z]/.test(member);
  const forms = [...owners.map((each) => `${each}.${member}`), ...(isDistinct ? [`.${member}(`] : [])];
  const files = survey.once(filesByWord).get(member) ?? [];
  const isOnImported = (code: string): boolean => code.includes(`.${owner};`) && code.includes(`.${member}(`);
  return files.some(({ code }) => forms.some((form) => code.includes(form)) || isOnImported(code));
}

function isImported(name: string, survey: Survey): boolean {
  const [member = '', owner] = partsOf(name).reverse();
  const files = survey.once(filesByWord).get(member) ?? [];
  return files.some(({ code }) => {
    if (owner) return code.includes(`${owner}.${member}`);
    return code.split('\n').some((line) => line.startsWith('import com.mendix.') && line.includes(`.${member};`));
  });
}

function filesByWord(survey: Survey): Map<string, CodeFile[]> {
  const files = new Map<string, CodeFile[]>();
  for (const file of [...survey.once(javaFiles), ...survey.once(actionScripts)]) {
    for (const word of new Set(file.code.match(/\w+/g))) addTo(files, word, file);
  }
  return files;
}
