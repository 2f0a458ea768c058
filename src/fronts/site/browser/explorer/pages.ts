import type { VNode } from 'preact';
import type { AppView } from '../../../../operations/explorer/views.ts';
import type { IconName } from '../ui/icons.tsx';
import { AccessPage } from './pages/access.tsx';
import { ModulesPage } from './pages/modules.tsx';
import { OverviewPage } from './pages/overview.tsx';
import { ReviewPage } from './pages/review.tsx';
import { UpgradePage } from './pages/upgrade.tsx';
import type { Route } from './route.ts';

export interface Page {
  title: string;
  icon: IconName;
  Content(props: { route: Route; app: AppView }): VNode;
}

/** The views of the whole app that the handbook has too, by their addresses. */
export const PAGES: Record<string, Page> = {
  overview: { title: 'Overview', icon: 'overview', Content: OverviewPage },
  modules: { title: 'Module dependencies', icon: 'dependencies', Content: ModulesPage },
  access: { title: 'Roles and entities', icon: 'shield', Content: AccessPage },
  review: { title: 'Review', icon: 'review', Content: ReviewPage },
  upgrade: { title: 'Upgrade plan', icon: 'upgrade', Content: UpgradePage },
};
