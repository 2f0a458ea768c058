import { keptBy, Reachability } from '../../app/analysis/reachability.ts';
import { findUsages, findUses } from '../../app/analysis/references/usages.ts';
import { mergeNotice } from '../../app/handbook/merge-notice.ts';
import { openingOf, scoreOf } from '../../app/handbook/opening.ts';
import type { Element } from '../../app/model/elements.ts';
import { lookUp, lookUpModule } from '../../app/model/lookup.ts';
import type { SourceFile } from '../../app/mpr/app-files.ts';
import type { OpenApp } from '../../app/open-app.ts';
import { modulePicture } from '../../app/render/pictures/modules.ts';
import { present } from '../../app/render/text/phrases.ts';
import type { Review } from '../../app/rules/review/review.ts';
import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import { planUpgrade } from '../../app/rules/upgrade/plan.ts';
import { groupBy } from '../../platform/groups.ts';
import { lazy } from '../../platform/lazy.ts';
import { countOf } from '../../platform/text.ts';
import { AccessViews } from './access.ts';
import { elementReply } from './element.ts';
import { reviewGroups, upgradeView } from './findings.ts';
import { withLinks } from './links.ts';
import { appView, contentsOf, countsOf, searchIndex } from './outline.ts';
import type { OverviewView, RelationsView, Reply, ReviewView, Target, ViewRequest } from './views.ts';

/** A review as the app's settings shape it. */
type SettledReview = Review & { baselined?: number; settingsFaults?: string[] };

/** The pages of one state of an app, for a server and for the handbook alike. Each analysis runs when a page first needs it. */
export class Explorer {
  readonly #open: OpenApp;
  readonly #review: () => Promise<SettledReview>;
  readonly #access = lazy(async () => new AccessViews(this.#open.model));
  readonly #links = lazy(async () => this.#open.links());
  readonly #reachability = lazy(async () => new Reachability(await this.#links()));
  readonly #findings = lazy(async () => groupBy((await this.#review()).findings, ({ element }) => element));
  #sources: SourceFile[] | undefined;

  constructor(open: OpenApp, review: () => Promise<SettledReview>) {
    this.#open = open;
    this.#review = lazy(review);
  }

  async reply(request: ViewRequest): Promise<Reply> {
    const { model: app, merge } = this.#open;
    switch (request.view) {
      case 'app':
        return { data: { ...appView(app), ...(merge && { notice: mergeNotice(merge) }) }, links: {} };
      case 'contents':
        return { data: contentsOf(app, lookUpModule(app, request.name)), links: {} };
      case 'search':
        return { data: searchIndex(app), links: {} };
      case 'element': {
        const element = this.#elementAt(request);
        const sources = (): SourceFile[] => (this.#sources ??= this.#open.sources());
        return elementReply(app, element, this.#open.graph.from(element), sources);
      }
      case 'relations':
        return withLinks(await this.#relations(this.#elementAt(request)), app);
      case 'overview':
        return withLinks(await this.#overview(), app);
      case 'modules': {
        const { dependencies } = await this.#review();
        return { data: { picture: modulePicture(dependencies), modules: dependencies }, links: {} };
      }
      case 'access':
        return { data: (await this.#access()).grid(), links: {} };
      case 'review':
        return withLinks(reviewView(await this.#review()), app);
      case 'upgrade':
        return withLinks(upgradeView(planUpgrade(this.#open, { to: request.to })), app);
    }
  }

  #elementAt({ kind, name }: Target): Element {
    return this.#open.model.find(name, kind) ?? lookUp(this.#open.model, name, kind);
  }

  async #overview(): Promise<OverviewView> {
    const app = this.#open.model;
    const review = await this.#review();
    return {
      score: scoreOf(this.#open, review),
      categoryScores: review.categoryScores,
      securityLevel: app.security?.level ?? 'unknown',
      counts: countsOf(app),
      sections: openingOf(this.#open, review),
    };
  }

  async #relations(element: Element): Promise<RelationsView> {
    const links = await this.#links();
    const usedBy = findUsages(links, element, 1).map(({ depth, target, ...usage }) => usage);
    const isUnreached = links.gaps.length === 0 && !(await this.#reachability()).reaches(element);
    return {
      findings: await this.#findingsOn(element).then((found) => found && reviewGroups(found)),
      usedBy,
      uses: findUses(links, element),
      notes: present([
        isUnreached && usedBy.length > 0 && 'No entry point leads to any of these.',
        ...keptBy(element).map((reason) => `Note that ${reason}.`),
        links.gaps.length > 0 && `${countOf(links.gaps.length, 'part')} of the app could not be read, and may use it.`,
      ]),
      access: (await this.#access()).of(element),
    };
  }

  async #findingsOn({ kind, qualifiedName, module, owner, excluded }: Element): Promise<ReviewFinding[] | undefined> {
    const found = (await this.#findings()).get(qualifiedName)?.filter((finding) => finding.kind === kind);
    const isReviewed = !owner && !excluded && (!module || (await this.#review()).reviewedModules.includes(module.name));
    return found ?? (isReviewed ? [] : undefined);
  }
}

function reviewView(review: SettledReview): ReviewView {
  const { score, categoryScores, incomplete, skippedModules, suppressed, baselined = 0, settingsFaults = [] } = review;
  const notes = present([
    ...settingsFaults,
    ...review.withheld.map(({ rule, why }) => `The rule ${rule} did not run: ${why}`),
    baselined > 0 && `The baseline holds ${countOf(baselined, 'more finding')}.`,
    suppressed > 0 && `The elements' documentation suppresses ${countOf(suppressed, 'more finding')}.`,
    skippedModules.length > 0 &&
      `Left out, as Marketplace content or by the settings: ${countOf(skippedModules.length, 'module')}.`,
  ]);
  return { score, categoryScores, groups: reviewGroups(review.findings), notes, incomplete };
}
