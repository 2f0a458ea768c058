export const WEIGHTS = {
  structure: 0.2,
  scssQuality: 0.25,
  colors: 0.15,
  overrides: 0.1,
  performance: 0.15,
  maintainability: 0.15,
} as const;

export type Category = keyof typeof WEIGHTS;
export type Severity = 'error' | 'warning' | 'info';

interface Rule {
  category: Category;
  severity: Severity;
  /** The points that each finding takes from its category, and the most that all of them take. */
  cost: number;
  most: number;
  /** The built-in practice that explains it. */
  practice: string;
}

const BRANDING = 'brand-with-custom-variables';
const MODULES = 'share-styling-in-a-theme-module';
const ATLAS = 'do-not-edit-atlas-core';
const ATLAS_4 = 'migrate-to-atlas-4';
const DESIGN = 'add-design-properties';

function rule(category: Category, severity: Severity, cost: number, most: number, practice: string): Rule {
  return { category, severity, cost, most, practice };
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
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;

/** What a check finds. */
export interface Fault {
  rule: RuleName;
  file: string;
  line: number;
  message: string;
  fix: string;
  /** For a fault in the model, whose `file` is the .mpr: the page, snippet or layout. */
  element?: string;
  /** In place of the rule's own. */
  cost?: number;
}
