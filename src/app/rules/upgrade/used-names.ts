// Which of the things that a release note names are in an app.

import { addTo } from '../../../platform/groups.ts';
import { inWords } from '../../../platform/text.ts';
import type { UpgradeContext } from './context.ts';
import type { CodeFile } from './detectors/code-file.ts';
import { actionScripts, javaFiles } from './detectors/code-files.ts';
import { argumentCount } from './detectors/java.ts';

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

export function usedNamesIn(note: string, context: UpgradeContext): string[] {
  const text = note
    .replace(/\]\([^()\s]{0,500}\)/g, ']')
    .split(/\. |\n/)
    .map((sentence) => sentence.trim().split(ADVICE)[0])
    .join('. ');
  const mentions = [...text.matchAll(/`([^`]{1,300})`/g)].map(([, span = '']) => mentionOf(span, note));
  const named = mentions.map(({ name }) => name);
  const classes = named.filter(isClass);
  const members = mentions.filter(({ name }) => !isClass(name));
  // Beside a method, a class only says where that method is.
  const inCode = [
    ...named.filter((name) => isInModel(name, context)),
    ...(members.length > 0
      ? members.filter((member) => isCalled(member, classes, context)).map(({ name }) => name)
      : classes.filter((name) => isImported(name, context))),
  ];
  const words = wordsOf(text);
  const inProse = [...context.once(phrasesOf)].filter(([phrase]) => words.includes(phrase)).map(([, name]) => name);
  return [...new Set([...inCode, ...inProse])];
}

interface Mention {
  name: string;
  /** How many parameters it has, where the note means one overload. */
  arity?: number;
}

/** Of `void clear(IContext context)`, the name is `clear`. An empty `()` means any overload, unless the note names another. */
function mentionOf(span: string, note: string): Mention {
  const [head = '', parameters] = span.split(/[()]/);
  const name = head.trim().split(' ').at(-1) ?? '';
  if (parameters === undefined || parameters.includes('...')) return { name };
  if (parameters !== '') return { name, arity: parameters.replace(/<[^<>]{0,300}>/g, '').split(',').length };
  const hasOverload = note.replaceAll(`${name}()`, '').includes(`${name}(`);
  return { name, arity: hasOverload ? 0 : undefined };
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
function phrasesOf({ app, widgets, steps, inventory }: UpgradeContext): Map<string, string> {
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
function isInModel(name: string, { app, links, expressions }: UpgradeContext): boolean {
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
function isCalled({ name, arity }: Mention, classes: string[], context: UpgradeContext): boolean {
  const [member = '', owner] = partsOf(name).reverse();
  const owners = owner ? [owner] : classes.map((each) => partsOf(each).at(-1));
  const isDistinct = member.length >= DISTINCT_METHOD_LENGTH && /[A-Z]/.test(member);
  const forms = [...owners.map((each) => `${each}.${member}`), ...(isDistinct ? [`.${member}(`] : [])];
  const files = context.once(filesByWord).get(member) ?? [];
  const isOnImported = (code: string): boolean => code.includes(`.${owner};`) && code.includes(`.${member}(`);
  // Only a member that is a word of some file gets here, so it needs no escape.
  const hasArity = (file: CodeFile): boolean =>
    [...file.code.matchAll(new RegExp(`\\.${member}\\(`, 'g'))].some(
      (groups) => argumentCount({ groups, file }) === arity,
    );
  return files
    .filter(({ code }) => forms.some((form) => code.includes(form)) || isOnImported(code))
    .some((file) => arity === undefined || hasArity(file));
}

function isImported(name: string, context: UpgradeContext): boolean {
  const [member = '', owner] = partsOf(name).reverse();
  const files = context.once(filesByWord).get(member) ?? [];
  return files.some(({ code }) => {
    if (owner) return code.includes(`${owner}.${member}`);
    return code.split('\n').some((line) => line.startsWith('import com.mendix.') && line.includes(`.${member};`));
  });
}

function filesByWord(context: UpgradeContext): Map<string, CodeFile[]> {
  const files = new Map<string, CodeFile[]>();
  for (const file of [...context.once(javaFiles), ...context.once(actionScripts)]) {
    for (const word of new Set(file.code.match(/\w+/g))) addTo(files, word, file);
  }
  return files;
}
