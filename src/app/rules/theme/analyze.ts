import { UserError } from '../../../platform/errors.ts';
import { groupBy } from '../../../platform/groups.ts';
import { compareText } from '../../../platform/text.ts';
import type { UnreadPart } from '../../model/elements.ts';
import type { OpenApp } from '../../open-app.ts';
import { compareSeverity, type FilePlace, type Finding, findingsOf } from '../finding.ts';
import { blockingGaps } from '../gaps.ts';
import { checkAtlas4 } from './checks/atlas-4.ts';
import { checkUndefinedClasses, checkUnusedClasses } from './checks/classes.ts';
import { checkChosenProperties, checkDesignProperties } from './checks/design-properties.ts';
import { checkImports } from './checks/imports.ts';
import { checkLiterals } from './checks/literals.ts';
import { checkPalette } from './checks/palette.ts';
import { checkSelectors } from './checks/selectors.ts';
import { checkStructure } from './checks/structure.ts';
import { checkVariables } from './checks/variables.ts';
import { DefinedClasses } from './classes.ts';
import { type DesignFile, designFilesOf } from './design-properties.ts';
import { ThemeFiles } from './files.ts';
import { JsonFault } from './json.ts';
import { type Layout, layoutOf } from './layout.ts';
import { stylingOf } from './page-styling.ts';
import { type Category, type Fault, ruleNamed } from './rules.ts';
import { NO_SCORE, type Score, scoreOf } from './score.ts';
import { Theme } from './theme.ts';

export type ThemeFinding = Finding<Category, FilePlace>;

export interface ThemeReport extends Score {
  atlas: { generation: number; version?: string; cssVariables: boolean };
  /** The style sheets that were judged. */
  files: string[];
  modules: Layout['modules'];
  /** The parts of Atlas that the theme switches off. */
  exclusions: string[];
  /** The gravest first. */
  findings: ThemeFinding[];
  /** The checks that could not be made, and why. */
  notChecked: string[];
  incomplete: UnreadPart[];
}

/** The app's model, or why there is none. */
export type Model = { app: OpenApp; file: string } | { app?: never; fault: string };

export function analyzeTheme(folder: string, model: Model): ThemeReport {
  const files = new ThemeFiles(folder);
  const layout = layoutOf(files, model.app?.model);
  if (!layout) {
    throw new UserError(
      `There is no web theme in ${folder}: no SCSS in theme/web, themesource or theme/styles. Name the folder of an app that has its theme checked out.`,
    );
  }
  const theme = new Theme(files, layout);
  const designFiles = designFilesOf(theme);
  const lacksAtlas =
    layout.generation > 2 &&
    !files.find('themesource/atlas_core/web/main.scss') &&
    (!model.app || model.app.model.find('Atlas_Core', 'module'));
  const classes = lacksAtlas ? undefined : DefinedClasses.of(theme);
  const joined = joinModel(theme, model, classes, designFiles);
  const checks = [
    checkStructure,
    checkImports,
    checkVariables,
    checkAtlas4,
    checkSelectors,
    checkLiterals,
    checkPalette,
  ];
  const faults = [
    ...checks.flatMap((check) => [...check(theme)]),
    ...checkDesignProperties(theme, designFiles, classes),
    ...joined.faults,
  ];
  const distinct = [...new Map(faults.map((fault) => [JSON.stringify(fault), fault])).values()];
  const excluded = [...theme.variables.current.values()].filter(
    ({ name, value }) => name.startsWith('$exclude-') && value === 'true',
  );
  const incomplete = [...files.gaps, ...joined.gaps];
  return {
    ...(blockingGaps(incomplete).length > 0 ? NO_SCORE : scoreOf(distinct)),
    atlas: { generation: layout.generation, version: layout.version, cssVariables: theme.usesCssVariables },
    files: theme.own.map(({ path }) => path),
    modules: layout.modules,
    exclusions: excluded.map(({ name }) => name.replace('$exclude-', '')),
    findings: findingsFor(distinct),
    notChecked: joined.notChecked,
    incomplete,
  };
}

function joinModel(
  theme: Theme,
  model: Model,
  classes: DefinedClasses | undefined,
  designFiles: DesignFile[],
): { faults: Fault[]; notChecked: string[]; gaps: UnreadPart[] } {
  const withheld = (why: string): ReturnType<typeof joinModel> => ({
    faults: [],
    notChecked: [`Classes and design properties on pages: ${why}`],
    gaps: [],
  });
  if (!model.app) return withheld(model.fault);
  if (!classes) return withheld('the styles of Atlas_Core are not in themesource.');
  if (theme.layout.generation === 1)
    return withheld('before Atlas 2, the runtime supplies Bootstrap, whose classes are not in the theme.');
  const { app, file } = model;
  const styling = stylingOf(app.model);
  const allRead = designFiles.length > 0 && designFiles.every(({ json }) => !(json instanceof JsonFault));
  return {
    faults: [
      ...checkUnusedClasses(theme, app.model, styling),
      ...checkUndefinedClasses(theme, classes, styling, file),
      ...(allRead ? checkChosenProperties(designFiles, styling, file) : []),
    ],
    notChecked:
      allRead || styling.designProperties.length === 0
        ? []
        : ['Design properties on pages: their definitions are missing or do not parse.'],
    gaps: styling.gaps,
  };
}

/** The gravest first, then those that cost most. */
function findingsFor(faults: Fault[]): ThemeFinding[] {
  const groups = [...groupBy(faults, ({ rule }) => rule)].map(([id, problems]) => ({ rule: ruleNamed(id), problems }));
  groups.sort((a, b) => b.rule.cost - a.rule.cost || compareText(a.rule.id, b.rule.id));
  const findings = groups.flatMap(({ rule, problems }) => {
    problems.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
    const placed = problems.map((problem) => {
      const { file, line, element } = problem;
      return { place: { file, line, element }, problem };
    });
    return findingsOf(rule, placed);
  });
  return findings.sort(compareSeverity);
}
