import type { FilePlace } from '../finding.ts';
import type { Problem, Rule, Severity } from '../rule.ts';

export const WEIGHTS = {
  structure: 0.2,
  scssQuality: 0.25,
  colors: 0.15,
  overrides: 0.1,
  performance: 0.15,
  maintainability: 0.15,
} as const;

export type Category = keyof typeof WEIGHTS;

export interface ThemeRule extends Rule<Category> {
  /** The points that each finding takes from its category, and the most that all of them take. */
  cost: number;
  most: number;
}

type Guide = Pick<Rule, 'practice' | 'page'>;

const STYLING_PAGE = 'howto/front-end/customize-styling-new';
const BRANDING = { practice: 'brand-with-custom-variables', page: STYLING_PAGE };
const MODULES = { practice: 'share-styling-in-a-theme-module', page: STYLING_PAGE };
const ATLAS = { practice: 'do-not-edit-atlas-core', page: STYLING_PAGE };
const ATLAS_4 = { practice: 'migrate-to-atlas-4', page: 'refguide/frontend/atlas4-migration' };
const DESIGN = { practice: 'add-design-properties', page: 'apidocs-mxsdk/apidocs/design-properties' };

function rule(
  category: Category,
  severity: Severity,
  cost: number,
  most: number,
  guide: Guide,
): Omit<ThemeRule, 'id' | 'why'> {
  return { category, severity, cost, most, ...guide };
}

export const RULES = {
  'missing-file': rule('structure', 'warning', 33, 100, BRANDING),
  'invalid-settings': rule('structure', 'error', 33, 33, BRANDING),
  'unresolved-import': rule('structure', 'error', 25, 75, MODULES),
  'import-case': rule('structure', 'warning', 5, 15, MODULES),
  'import-cycle': rule('structure', 'error', 25, 50, MODULES),
  'unimported-file': rule('structure', 'warning', 5, 30, MODULES),
  'broken-design-property': rule('structure', 'error', 15, 45, DESIGN),
  'design-property-without-style': rule('structure', 'warning', 4, 20, DESIGN),
  'unknown-design-property': rule('structure', 'warning', 4, 20, DESIGN),
  'syntax-error': rule('scssQuality', 'error', 40, 80, BRANDING),
  'undefined-variable': rule('scssQuality', 'error', 20, 60, BRANDING),
  'atlas-imported-twice': rule('scssQuality', 'error', 40, 40, ATLAS),
  'sass-variable-in-atlas-4': rule('scssQuality', 'warning', 5, 30, ATLAS_4),
  'sass-function-on-css-variable': rule('scssQuality', 'error', 20, 40, ATLAS_4),
  'uninterpolated-variable': rule('scssQuality', 'warning', 5, 20, ATLAS_4),
  'literal-values': rule('scssQuality', 'info', 15, 30, BRANDING),
  'hardcoded-color': rule('colors', 'warning', 4, 40, BRANDING),
  'low-contrast': rule('colors', 'warning', 15, 45, BRANDING),
  'few-brand-colors': rule('colors', 'info', 20, 50, BRANDING),
  'duplicate-color': rule('colors', 'info', 5, 10, BRANDING),
  important: rule('overrides', 'warning', 4, 70, ATLAS),
  'rules-in-main': rule('overrides', 'info', 10, 10, BRANDING),
  'deep-nesting': rule('performance', 'warning', 5, 40, BRANDING),
  'duplicate-import': rule('performance', 'warning', 10, 30, MODULES),
  'large-theme': rule('performance', 'info', 10, 10, MODULES),
  'unused-class': rule('maintainability', 'info', 2, 30, DESIGN),
  'undefined-class': rule('maintainability', 'info', 2, 30, DESIGN),
  'few-comments': rule('maintainability', 'info', 10, 25, MODULES),
};

export type RuleName = keyof typeof RULES;

const REASONS: Record<RuleName, string> = {
  'missing-file': 'Studio Pro and Atlas expect this file, and the next developer looks for it there.',
  'invalid-settings': 'The app cannot tell which style sheets to load.',
  'unresolved-import': 'The theme does not compile.',
  'import-case': 'The theme compiles on Windows, but not on a build server that runs Linux.',
  'import-cycle': 'The theme does not compile.',
  'unimported-file': 'Its rules never reach the browser.',
  'broken-design-property': 'Studio Pro cannot offer the design property.',
  'design-property-without-style': 'Choosing it changes nothing on the page.',
  'unknown-design-property': 'The widget does not get the look that was chosen for it.',
  'syntax-error': 'The theme does not compile.',
  'undefined-variable': 'The theme does not compile, or the declaration has no effect.',
  'atlas-imported-twice': "Atlas's rules are served twice, and the second copy overrides the modules in between.",
  'sass-variable-in-atlas-4': 'Atlas 4 reads CSS variables, so a Sass variable does not change it.',
  'sass-function-on-css-variable': 'Sass works at compile time, when a CSS variable has no value yet.',
  'uninterpolated-variable': "The CSS variable gets the Sass variable's name, not its value.",
  'literal-values': 'Values that are written out do not follow a change of the brand.',
  'hardcoded-color': 'A colour that is written out does not follow a change of the brand.',
  'low-contrast': 'The text is hard to read.',
  'few-brand-colors': "The app keeps Atlas's colours where the brand sets none.",
  'duplicate-color': 'A change to one name leaves the other behind.',
  important: 'Design properties and later rules cannot override the declaration.',
  'rules-in-main': 'A main file that only imports shows at a glance what the theme is made of.',
  'deep-nesting': 'A long selector is tied to the markup, and is hard to override.',
  'duplicate-import': 'The rules are served twice.',
  'large-theme': 'Every user downloads all of it before the first page shows.',
  'unused-class': 'Its rules are served and maintained for nothing.',
  'undefined-class': 'The class changes nothing, and may be misspelt.',
  'few-comments': 'The next developer cannot tell what the rules are for.',
};

export function ruleNamed(id: RuleName): ThemeRule {
  return { id, why: REASONS[id], ...RULES[id] };
}

/** What a check finds. For a fault in the model, `file` is the .mpr and `element` the page, snippet or layout. */
export interface Fault extends FilePlace, Problem {
  rule: RuleName;
  fix: string;
  /** In place of the rule's own. */
  cost?: number;
}
