import { UserError } from '../../../platform/errors.ts';
import { suggest } from '../../../platform/nearest.ts';
import { brief, countOf } from '../../../platform/text.ts';
import { moduleOfFile } from '../../analysis/inventory/modules.ts';
import { sourcePathOf, type UnreadPart } from '../../model/elements.ts';
import { compareVersions, numbersOf } from '../../model/versions.ts';
import type { OpenApp } from '../../open-app.ts';
import { type Finding, findingsOf, type Place } from '../finding.ts';
import { UpgradeContext } from './context.ts';
import { isUsed } from './detectors/code.ts';
import { UPGRADE_RULES } from './facts/index.ts';
import {
  DEPRECATED_CONTENT,
  deprecatedContentRules,
  type Harvested,
  type MatchedNote,
  NOTHING_HARVESTED,
  notesFor,
} from './harvested.ts';
import {
  holdsIn,
  OLDEST_SUPPORTED_MAJOR,
  patchOf,
  type RouteStep,
  RULES_UP_TO,
  reaches,
  releaseFor,
  routeOf,
  targetOf,
} from './route.ts';
import { EFFECTS, type Effect, OPTIONAL_STEPS, SEVERITY_OF, type UpgradeRule } from './rule.ts';

export type UpgradeFinding = Finding & {
  element?: string;
  file?: string;
  line?: number;
  effect: Effect;
  /** The release that brought the change. */
  version: string;
  /** The version of the stop on the route at which it matters, or an optional move such as `React client`. */
  step: string;
  /** Of the move to the React client: whether Studio Pro does the work. */
  work?: UpgradeRule['work'];
  /** Set if the place is not the team's own work, but in content that an update replaces. */
  update?: { kind: 'module' | 'widget'; name: string; version: string; used: boolean };
};

export type Counts = Record<Effect, number>;

export interface UpgradePlan {
  name: string;
  from: string;
  to: string;
  /** Whether Mendix still supports the app's major. */
  supported: boolean;
  /** The route. Its last stop is the target. */
  steps: (RouteStep & { counts: Counts })[];
  /** Of the findings on the route, without those of the optional moves. */
  counts: Counts;
  /** By step, then the gravest first. */
  findings: UpgradeFinding[];
  /** The harvested release notes between the two versions that name something which the app uses. */
  notes: MatchedNote[];
  rulesUpTo: string;
  /** The newest release whose notes are harvested; absent if none are. */
  notesUpTo?: string;
  /** What could not be looked at, and so may hide a finding. */
  notChecked: UnreadPart[];
}

export interface PlanOptions {
  to?: string;
  /** Keeps only the findings of this rule. */
  rule?: string;
  harvested?: Harvested;
}

export function planUpgrade(open: OpenApp, options: PlanOptions = {}): UpgradePlan {
  const { name, mendixVersion: from } = open.model.stored;
  const [major] = numbersOf(from);
  if (major === undefined)
    throw new UserError(`${name} does not say which version of Mendix it is in, so no upgrade can be planned.`);
  const { releases, notes, deprecatedPages } = options.harvested ?? NOTHING_HARVESTED;
  const to = targetOf(options.to, from, releases);
  const route = routeOf(from, to);
  const known = [...UPGRADE_RULES, ...deprecatedContentRules(deprecatedPages, UPGRADE_RULES)];
  const rules = rulesNamed(options.rule, known).filter((rule) => applies(rule, patchOf(from), to));
  const context = new UpgradeContext(open);
  const order = [...route.map(({ version }) => version), ...OPTIONAL_STEPS];
  const findings = rules
    .flatMap((rule) => findingsFor(rule, context, route, to))
    .sort(
      (a, b) => order.indexOf(a.step) - order.indexOf(b.step) || EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect),
    );
  return {
    name,
    from,
    to,
    supported: major >= OLDEST_SUPPORTED_MAJOR,
    steps: route.map((stop) => ({ ...stop, counts: countsOf(findings.filter(({ step }) => step === stop.version)) })),
    counts: countsOf(findings.filter(({ step }) => route.some(({ version }) => version === step))),
    findings,
    notes: options.rule ? [] : notesFor(context, notes, to),
    rulesUpTo: RULES_UP_TO,
    notesUpTo: releases.toSorted(compareVersions).at(-1),
    notChecked: notChecked(context),
  };
}

export function countsOf(findings: UpgradeFinding[]): Counts {
  const counts = { stops: 0, changes: 0, deprecated: 0 };
  for (const { effect } of findings) counts[effect]++;
  return counts;
}

function rulesNamed(given: string | undefined, rules: UpgradeRule[]): UpgradeRule[] {
  const id = given?.trim().toLowerCase();
  if (!id) return rules;
  const ids = [...UPGRADE_RULES.map((rule) => rule.id), DEPRECATED_CONTENT];
  if (!ids.includes(id)) throw new UserError(`There is no upgrade rule "${brief(id)}". ${suggest(id, ids)}`);
  return rules.filter((rule) => rule.id === id);
}

/** What breaks or changes does so once. What is deprecated or optional stays on the list until it is done. */
function applies(rule: UpgradeRule, from: string, to: string): boolean {
  const stays = rule.effect === 'deprecated' || rule.step !== undefined;
  return holdsIn(to, rule) && (stays || !holdsIn(from, rule));
}

function findingsFor(rule: UpgradeRule, context: UpgradeContext, route: RouteStep[], to: string): UpgradeFinding[] {
  const removal = rule.removedIn && reaches(to, rule.removedIn) ? rule.removedIn : undefined;
  const stop =
    route.find(({ version }) => (removal ? reaches(version, removal) : holdsIn(version, rule)))?.version ?? to;
  const hits = rule.find(context).map((hit) => ({ ...hit, effect: hit.effect ?? (removal ? 'stops' : rule.effect) }));
  const problems = hits.map(({ place, effect, ...problem }) => ({
    place: withAction(place, context),
    problem: { ...problem, severity: SEVERITY_OF[effect] },
  }));
  return findingsOf(rule, problems).map((finding, index) => ({
    ...finding,
    effect: hits[index]?.effect ?? rule.effect,
    version: removal ?? releaseFor(stop, rule.since) ?? stop,
    step: (removal ? undefined : rule.step) ?? stop,
    work: rule.work,
    update: rule.isOwnWork ? undefined : contentToUpdate(finding, context),
  }));
}

function withAction(place: Place, { links }: UpgradeContext): Place {
  const action = 'file' in place ? links.actionOf(place.file) : undefined;
  return action ? { ...place, element: action.qualifiedName } : place;
}

/** A finding on a module as a whole has a fix of its own, which may not be an update. */
function contentToUpdate(place: Place, context: UpgradeContext): UpgradeFinding['update'] {
  const { app, inventory } = context;
  const found = 'file' in place ? inventory.packages.find(({ file }) => file === place.file) : undefined;
  if (found) return { kind: 'widget', name: found.name, version: found.version, used: isUsed(found, context) };
  if ('kind' in place && place.kind === 'module') return undefined;
  const owner = 'file' in place ? moduleOfFile(app.modules, place.file)?.name : place.module;
  const module = inventory.modules.find(({ name }) => name === owner);
  return module && { kind: 'module', name: module.name, version: module.version, used: module.used };
}

function notChecked(context: UpgradeContext): UnreadPart[] {
  const { app, sources, theme, inventory } = context;
  const unsourced = context.fromEach(['java action', 'javascript action'], (action) => [
    sourcePathOf(action)?.toLowerCase(),
  ]);
  const present = new Set(sources.map(({ path }) => path.toLowerCase()));
  const missing = unsourced.filter((path) => path && !present.has(path)).length;
  const hasJars = inventory.jars.some(({ file }) => file);
  const gaps = [
    sources.length === 0 && { what: 'Java and JavaScript', why: 'there are no sources beside the model' },
    sources.length > 0 &&
      missing > 0 && {
        what: `the code of ${countOf(missing, 'Java or JavaScript action')}`,
        why: 'no such file is beside the model',
      },
    !theme?.matching(/^theme(source)?\//i).length && { what: 'the theme', why: 'there is none beside the model' },
    !app.settings && { what: "the app's settings", why: 'the model has none' },
    ...context.gaps,
    hasJars && { what: 'the code inside jars', why: 'it is compiled' },
    { what: "your servers' settings, Java and database versions", why: 'the app holds only local configurations' },
  ];
  return gaps.filter((gap) => gap !== false);
}
