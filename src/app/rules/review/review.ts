import { UserError } from '../../../platform/errors.ts';
import { groupBy } from '../../../platform/groups.ts';
import { suggest } from '../../../platform/nearest.ts';
import { brief, compareText } from '../../../platform/text.ts';
import type { Element, UnreadPart } from '../../model/elements.ts';
import { lookUpModule } from '../../model/lookup.ts';
import type { Module } from '../../model/module.ts';
import type { OpenApp } from '../../open-app.ts';
import { compareSeverity, findingsOf, placeOf } from '../finding.ts';
import { blockingGaps } from '../gaps.ts';
import type { Severity } from '../rule.ts';
import { RULES } from './checks/index.ts';
import { deadCode, whyDeadCodeIsUnknown } from './facts/dead-code.ts';
import { editedFlows, linksOf, type ModuleLinks } from './facts/modules.ts';
import { Inspection } from './inspection.ts';
import { CATEGORIES, type Limits, type ReviewFinding, type ReviewRule } from './rule.ts';
import { NO_SCORES, type Scores, scoresOf } from './score.ts';
import { isSuppressed } from './suppression.ts';

export interface RuleSettings {
  off?: boolean;
  severity?: Severity;
  limits?: Limits;
}

export interface ReviewOptions {
  /** Only this module, even if it is from the Marketplace or excluded. */
  module?: string;
  /** Only this rule, even if it is off, or the rules of this category. */
  rule?: string;
  /** Only the elements with these qualified names. */
  elements?: ReadonlySet<string>;
  includeMarketplace?: boolean;
  excludeModules?: string[];
  rules?: Record<string, RuleSettings>;
  /** The rules to choose from, if not only the built-in ones. */
  allRules?: readonly ReviewRule[];
}

export interface Review extends Scores {
  name: string;
  mendixVersion: string;
  /** The gravest first, and among equals those on live code. */
  findings: ReviewFinding[];
  /** How many findings the elements' documentation suppresses. */
  suppressed: number;
  rulesRun: string[];
  withheld: { rule: string; why: string }[];
  reviewedModules: string[];
  skippedModules: string[];
  dependencies: ModuleLinks[];
  sourceFiles: number;
  /** False if something that may hold a finding could not be read. There are no scores then. */
  complete: boolean;
  incomplete: UnreadPart[];
}

/** Runs the rules on an app. It reads no configuration and no baseline: see `readReviewSettings`. */
export function reviewApp(open: OpenApp, options: ReviewOptions = {}): Review {
  const app = open.model;
  const chosen = chosenRules(options);
  const only = options.module?.trim() ? lookUpModule(app, options.module) : undefined;
  if (only?.builtIn)
    throw new UserError('System is built into Mendix and cannot be changed. Name a module of the app.');
  const isExcluded = ({ name }: Module): boolean =>
    options.excludeModules?.some((excluded) => excluded.toLowerCase() === name.toLowerCase()) ?? false;
  const owns = (module: Module): boolean =>
    module === only ||
    (!module.builtIn &&
      (options.includeMarketplace === true || open.isExportedModule || !module.fromMarketplace) &&
      !isExcluded(module));
  const modules = new Set(only ? [only] : app.modules.filter(owns));
  const inspection = new Inspection(open, {
    owns,
    reviewed: modules,
    rules: new Set(chosen.map(({ id }) => id)),
  });
  const imported = only ? [] : app.modules.filter((module) => !modules.has(module) && !isExcluded(module));
  const edited = editedFlows(imported, inspection);
  const elements = app.elements
    .filter(({ excluded, owner }) => !excluded && !owner)
    .filter((element) => (element.module ? modules.has(element.module) || edited.has(element) : !only))
    .filter(({ qualifiedName }) => options.elements?.has(qualifiedName) ?? true);
  const byKind = groupBy(elements, ({ kind }) => kind);
  const importedByKind = groupBy(
    imported
      .flatMap(({ documents, entities }) => [...documents, ...entities])
      .filter((element) => !element.excluded && !edited.has(element)),
    ({ kind }) => kind,
  );
  const results = chosen.map((rule) => {
    const pools = rule.coversMarketplace ? [byKind, importedByKind] : [byKind];
    const kinds = rule.withheld?.(inspection) ? [] : rule.kinds;
    const subjects = pools.flatMap((pool) => kinds.flatMap((kind) => pool.get(kind) ?? []));
    return { rule, ...apply(rule, subjects, inspection, options.rules?.[rule.id]) };
  });
  // Asked again, since a later rule may have met damage that an earlier one did not.
  const withheld = chosen.flatMap((rule) => {
    const why = rule.withheld?.(inspection);
    return why ? { rule: rule.id, why } : [];
  });
  const trusted = results.filter(({ rule }) => !withheld.some((each) => each.rule === rule.id));
  const findings = markDeadCode(
    trusted.flatMap((result) => result.findings),
    inspection,
  ).sort(bySeverity);
  const categories = CATEGORIES.filter((category) => trusted.some(({ rule }) => rule.category === category));
  const dependencies = linksOf([...modules], inspection);
  const complete = blockingGaps(inspection.gaps).length === 0;
  return {
    name: app.stored.name,
    mendixVersion: app.stored.mendixVersion,
    ...(complete ? scoresOf(findings, categories, elements.length) : NO_SCORES),
    findings,
    suppressed: trusted.reduce((sum, { suppressed }) => sum + suppressed, 0),
    rulesRun: trusted.map(({ rule }) => rule.id),
    withheld,
    reviewedModules: [...modules].map(({ name }) => name),
    skippedModules: only ? [] : app.modules.filter((each) => !each.builtIn && !owns(each)).map(({ name }) => name),
    dependencies,
    sourceFiles: inspection.sourceFiles,
    complete,
    incomplete: inspection.gaps,
  };
}

function chosenRules({ rule = '', rules = {}, allRules = RULES }: ReviewOptions): ReviewRule[] {
  const wanted = rule
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  const named = allRules.filter(({ id }) => id === wanted);
  if (named.length > 0) return named;
  const fitting = allRules.filter(({ category }) => !wanted || category === wanted);
  if (fitting.length > 0) return fitting.filter(({ id }) => !rules[id]?.off);
  const names = [...allRules.map(({ id }) => id), ...CATEGORIES];
  throw new UserError(`There is no rule or category "${brief(rule)}". ${suggest(wanted, names)}`);
}

function apply(
  rule: ReviewRule,
  subjects: Element[],
  inspection: Inspection,
  { severity, limits }: RuleSettings = {},
): { findings: ReviewFinding[]; suppressed: number } {
  const inForce = { ...rule.limits, ...limits };
  let suppressed = 0;
  const check = (element: Element): ReviewFinding[] => {
    const problems = rule.check(element, inspection, inForce);
    if (problems.length === 0) return [];
    const kept = problems.filter((problem) => !isSuppressed(rule.id, element, problem));
    suppressed += problems.length - kept.length;
    const place = placeOf(element);
    const placed = kept.map((problem) => ({ place, problem: { ...problem, severity: severity ?? problem.severity } }));
    return findingsOf(rule, placed);
  };
  const findings = subjects.flatMap((element) => inspection.guarded(element, () => check(element)));
  return { findings, suppressed };
}

/** Security findings stay unmarked: a client can call an unused flow, and read an unused entity. */
function markDeadCode(findings: ReviewFinding[], inspection: Inspection): ReviewFinding[] {
  if (whyDeadCodeIsUnknown(inspection)) return findings;
  return findings.map((finding) => {
    const element = finding.category === 'security' ? undefined : inspection.app.find(finding.element, finding.kind);
    const dead = element && inspection.once(deadCode).get(element);
    return dead ? { ...finding, unusedRoot: dead.root.qualifiedName } : finding;
  });
}

const RULE_ORDER = new Map(RULES.map(({ id }, index) => [id, index]));

function bySeverity(a: ReviewFinding, b: ReviewFinding): number {
  return (
    compareSeverity(a, b) ||
    Number('unusedRoot' in a) - Number('unusedRoot' in b) ||
    (RULE_ORDER.get(a.rule) ?? RULES.length) - (RULE_ORDER.get(b.rule) ?? RULES.length) ||
    compareText(a.element, b.element) ||
    compareText(a.message, b.message)
  );
}
