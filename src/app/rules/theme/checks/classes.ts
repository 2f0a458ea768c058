import { groupBy } from '../../../../platform/groups.ts';
import { editDistance } from '../../../../platform/nearest.ts';
import { brief, countOf } from '../../../../platform/text.ts';
import type { App } from '../../../model/app.ts';
import { DefinedClasses, styledClasses } from '../classes.ts';
import { scriptsOf, unmentioned, widgetFiles } from '../mentions.ts';
import type { PageStyling } from '../page-styling.ts';
import type { Fault } from '../rules.ts';
import type { Theme } from '../theme.ts';

/** The Mendix client and its libraries put these on the page themselves. */
const CLIENT_CLASS = /^(mx-|widget-|dijit|dj_|glyphicon|profile-(phone|tablet|desktop|responsive)|react-)/;

export function placesText(uses: PageStyling['classes']): string {
  const places = [
    ...new Set(uses.map(({ document, widget }) => `${widget ? `${brief(widget)} in ` : ''}${document.qualifiedName}`)),
  ];
  return `${places[0]}${places.length > 1 ? ` and in ${countOf(places.length - 1, 'more place')}` : ''}`;
}

/** `status-` too, for `'status-' + $Order/Status`. */
function withPrefixes(name: string): string[] {
  return [
    name,
    ...[...name.matchAll(/(?<=\w{3})[-_]+(?=.)/g)].map(({ 0: joint, index }) => name.slice(0, index) + joint),
  ];
}

/** Any word in the model counts as a use, since a microflow or a widget's property can hand a class on. */
export function* checkUnusedClasses(theme: Theme, app: App, { gaps }: PageStyling): Iterable<Fault> {
  const { files, own } = theme;
  const supplied = DefinedClasses.of(theme, (path) => !theme.isOwn(path));
  const styled = own.flatMap((sheet) => styledClasses(sheet).map((each) => ({ ...each, file: sheet.path })));
  const byName = groupBy(
    styled.filter(({ name }) => !CLIENT_CLASS.test(name) && !supplied.has(name)),
    ({ name }) => name,
  );
  function* appTexts(): Iterable<string> {
    for (const { atRules } of theme.compiled)
      yield* atRules.filter(({ name }) => name === 'extend').map(({ params }) => params);
    for (const path of files.matching(/(design-properties|settings)\.json$/i)) yield files.text(path) ?? '';
    yield* scriptsOf(files);
    for (const { bytes } of app.stored.units) yield bytes?.toString('latin1') ?? '';
  }
  // The model is searched as bytes, where a name beyond ASCII is spelled differently.
  const spellings = (name: string): string[] => [...withPrefixes(name), Buffer.from(name).toString('latin1')];
  function* libraryTexts(): Iterable<string> {
    yield* widgetFiles(files, /\.(css|js|html)$/i);
    for (const path of files.packageStyles()) yield files.text(path) ?? '';
  }
  const unused = unmentioned(unmentioned(byName.keys(), appTexts(), spellings), libraryTexts());
  const doubt = gaps.length > 0 ? ' in the parts of the app that could be read' : '';
  for (const name of unused) {
    for (const { file, line } of byName.get(name)?.slice(0, 1) ?? []) {
      const message = `No page, design property, script or widget${doubt} uses the class ${brief(name)}.`;
      yield {
        rule: 'unused-class',
        file,
        line,
        message,
        fix: 'Delete its rules, unless the name comes from data or from outside the app.',
      };
    }
  }
}

export function* checkUndefinedClasses(
  theme: Theme,
  defined: DefinedClasses,
  styling: PageStyling,
  file: string,
): Iterable<Fault> {
  const strangers = styling.classes.filter(
    ({ name }) => !CLIENT_CLASS.test(name) && !styling.suppliedClasses.has(name),
  );
  const byName = groupBy(strangers, ({ name }) => name);
  // A class can be there only for a script to find the element by.
  function* elsewhere(): Iterable<string> {
    yield* [...scriptsOf(theme.files)].flatMap(
      (text) => text.match(/(?<=["'`\s>]\.)[\w-]+|<style[^<]*|ByClassName\([^)]*/g) ?? [],
    );
    yield* styling.selectors;
    yield* widgetFiles(theme.files, /\.css$/i);
  }
  const unknown = [...byName.keys()].filter((name) => !defined.has(name));
  const { unimported } = theme;
  for (const name of unmentioned(unknown, elsewhere())) {
    const uses = byName.get(name) ?? [];
    const bare = name.replace(/^\.|[,;]$/g, '').toLowerCase();
    const meant =
      [...defined.names].find((known) => known.toLowerCase() === bare) ??
      [...defined.names].find((known) => bare.length > 5 && editDistance(bare, known, 1) === 1);
    const holder = unimported.find((sheet) => styledClasses(sheet).some((styled) => styled.name === name));
    yield {
      rule: 'undefined-class',
      file,
      line: 1,
      element: uses[0]?.document.qualifiedName,
      message: `No style defines the class ${brief(name)}, which is set on ${placesText(uses)}.`,
      fix: holder
        ? `Import ${holder.path}, which has it but is not compiled.`
        : `${meant ? `Did you mean ${meant}? Else define` : 'Define'} it, or remove it from the widget.`,
    };
  }
}
