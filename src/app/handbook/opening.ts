import { inventoryOf } from '../analysis/inventory/inventory.ts';
import type { OpenApp } from '../open-app.ts';
import type { Review } from '../rules/review/review.ts';
import type { Section } from './content.ts';
import { data } from './sections/data.ts';
import { integrations } from './sections/integrations.ts';
import { marketplace } from './sections/marketplace.ts';
import { navigation } from './sections/navigation.ts';
import { purpose } from './sections/purpose.ts';
import { risks } from './sections/risks.ts';
import { roles } from './sections/roles.ts';
import { constants, scheduledWork } from './sections/running.ts';
import { unitTests } from './sections/tests.ts';

/** What someone who takes over an app needs to know first. */
export function openingOf(open: OpenApp, review: Review): Section[] {
  const [app, links] = [open.model, open.links()];
  const { callsOut, environmentConstants } = open.overview();
  const inventory = inventoryOf(links, open.sources(), open.file);
  return [
    { id: 'purpose', title: 'What it is', blocks: purpose(app) },
    { id: 'roles', title: 'Roles', blocks: roles(app) },
    { id: 'navigation', title: 'Navigation', blocks: navigation(app) },
    { id: 'data', title: 'Data', blocks: data(links) },
    { id: 'integrations', title: 'Integrations', blocks: integrations(app, callsOut) },
    { id: 'scheduled', title: 'Scheduled work', blocks: scheduledWork(links) },
    { id: 'constants', title: 'Constants to set', blocks: constants(app, environmentConstants) },
    { id: 'marketplace', title: 'Marketplace content', blocks: marketplace(app, inventory) },
    { id: 'tests', title: 'Unit tests', blocks: unitTests(links) },
    { id: 'risks', title: 'Main risks', blocks: risks(app, { ...review, score: scoreOf(open, review) }) },
  ];
}

/** A half merged model is no state of the app, so a score of it would mislead. */
export function scoreOf({ merge }: OpenApp, { score }: Review): number | null {
  return merge?.conflicted ? null : score;
}
