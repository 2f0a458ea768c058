// What changed for styling, and the moves to a newer Atlas, which are all optional.
import { compareVersions } from '../../../model/versions.ts';
import type { UpgradeContext } from '../context.ts';
import { inFiles, inStyles, type Match } from '../detectors/code.ts';
import type { CodeFile } from '../detectors/code-file.ts';
import { ownStyles, stylesBesideAtlas } from '../detectors/code-files.ts';
import { inModule } from '../detectors/model.ts';
import { type Fact, GUIDES, onlyIf, rulesOf } from '../rule.ts';

const LONGEST_STYLE_RULE = 5000;

const ATLAS_4: Pick<Fact, 'since' | 'effect' | 'step' | 'page'> = {
  since: ['11.0'],
  effect: 'changes',
  step: 'Atlas 4',
  page: 'refguide/frontend/atlas4-migration',
};

function isAtlasBelow(version: string, { inventory: { atlasVersion } }: UpgradeContext): boolean {
  return atlasVersion !== undefined && compareVersions(atlasVersion, version) < 0;
}

const usesCssVariables = (context: UpgradeContext): boolean =>
  context.once(ownStyles).some(({ text }) => /\$use-css-variables: ?true\b/.test(text));

const variablesFile = (context: UpgradeContext): CodeFile[] =>
  context.once(ownStyles).filter(({ path }) => /^theme\/web\/_?custom-variables\.scss$/i.test(path));

const moduleStyles = (context: UpgradeContext): CodeFile[] =>
  context.once(stylesBesideAtlas).filter(({ path }) => /^themesource\//i.test(path));

const moduleFolderOf = (path: string): string => path.split('/', 2).join('/');

/** Such as `themesource/shop $brand-primary`. */
function variablesOfModules(context: UpgradeContext): Set<string> {
  return new Set(
    context
      .once(moduleStyles)
      .flatMap(({ path, text }) =>
        (text.match(/\$brand-\w{1,20}(?= ?:)/g) ?? []).map((name) => `${moduleFolderOf(path)} ${name}`),
      ),
  );
}

/** A module is safe if it defines the variable itself, or only falls back on it. */
function isReadFromAtlas({ groups, file, context }: Match): boolean {
  const isDefined = context.once(variablesOfModules).has(`${moduleFolderOf(file.path)} ${groups[0]}`);
  return !isDefined && !file.text.includes(`var(--brand-${groups[1]}`);
}

/** An icon that the modeller chose for a button or a menu keeps its class. Only those that a widget draws itself change. */
function isInWidgetRule({ groups, file }: Match): boolean {
  const before = file.text.slice(Math.max(0, groups.index - LONGEST_STYLE_RULE), groups.index);
  const topLevelRule = before.slice(before.lastIndexOf('\n}') + 1);
  return /\.(widget-|mx-(grid|datagrid|date|calendar|groupbox|listview|reference))/.test(topLevelRule);
}

export const themeRules = [
  ...rulesOf('theme', [
    {
      id: 'atlas-2',
      since: ['9.0'],
      effect: 'changes',
      step: 'Atlas 3',
      page: 'refguide9/moving-from-atlas-2-to-3',
      why: 'Atlas 3 replaces Atlas_UI_Resources with three modules, and lays the theme out anew.',
      fix: 'Import Atlas Core and Atlas Web Content, and move your own styling to theme/web.',
      find: inModule(
        'Atlas_UI_Resources',
        (_, context) => !context.hasModule('Atlas_Core') && 'The app is on Atlas 2 or older.',
      ),
    },
    {
      id: 'atlas-core-for-10',
      since: ['10.0'],
      effect: 'changes',
      page: GUIDES[10],
      why: 'Widgets get a wrapping div and new icons, which Atlas Core styles only from 3.11.',
      fix: 'Update Atlas Core.',
      find: inModule(
        'Atlas_Core',
        (_, context) => isAtlasBelow('3.11', context) && `Has version ${context.inventory.atlasVersion}.`,
      ),
    },
    {
      id: 'widget-wrapper',
      since: ['10.0'],
      effect: 'changes',
      page: GUIDES[10],
      why: 'A pluggable widget gets a wrapping div, so it is no longer a direct child or sibling.',
      fix: 'Select it as a descendant.',
      find: inStyles(/[>+] ?\.widget-[a-z]{1,40}(?![\w-])/),
    },
    {
      id: 'glyphicon-selector',
      since: ['10.0'],
      effect: 'changes',
      page: GUIDES[10],
      why: 'Several widgets no longer give their icons a glyphicon class.',
      fix: 'Check that the rule still applies, and select the new icon class if not.',
      find: inStyles(/\.glyphicon[\w-]{0,80}/, { where: isInWidgetRule }),
    },
  ]),
  ...rulesOf(
    'theme',
    [
      {
        ...ATLAS_4,
        id: 'atlas-3',
        why: 'Atlas 3 keeps working in Mendix 11. Atlas 4 has CSS variables in place of Sass variables.',
        fix: 'To move, update Atlas Core and Atlas Web Content together.',
        find: inModule(
          'Atlas_Core',
          (_, context) => isAtlasBelow('4', context) && `Has version ${context.inventory.atlasVersion}.`,
        ),
      },
      {
        ...ATLAS_4,
        id: 'css-variables-not-on',
        why: "Atlas 4 follows a theme's CSS variables only once it is told to.",
        fix: 'Put $use-css-variables: true; at the top of custom-variables.scss.',
        find: onlyIf((context) => !usesCssVariables(context), inFiles(variablesFile, /--brand-primary(?= ?:)/)),
      },
      {
        ...ATLAS_4,
        id: 'sass-color-function',
        why: "Sass's colour functions cannot take a CSS variable.",
        fix: 'Use color-mix where the colour becomes a CSS variable.',
        find: inStyles(/(?<![\w-])(mix|darken|lighten|transparentize)\( ?(var\(--[\w-]{1,80}\)|\$brand-[\w-]{1,80})/, {
          // The variables file of Atlas 3 is itself replaced in the move.
          where: ({ groups, file }) => groups[2]?.startsWith('var') || !/custom-variables\.scss$/i.test(file.path),
        }),
      },
      {
        ...ATLAS_4,
        id: 'sass-variable-in-module',
        page: GUIDES[11],
        why: "With CSS variables on, a module that reads Atlas's Sass variables gets Atlas's defaults, not your colours.",
        fix: 'Read the CSS variable, as in var(--brand-primary), or update the module.',
        find: onlyIf(
          usesCssVariables,
          inFiles(moduleStyles, /\$brand-(primary|success|warning|danger)(?![\w-]| ?:)/, { where: isReadFromAtlas }),
        ),
      },
    ],
    'migrate-to-atlas-4',
  ),
];
