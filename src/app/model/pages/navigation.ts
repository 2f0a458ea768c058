import type { Options, Text } from '../values.ts';
import type { ClientAction, PageCall } from './actions.ts';

export interface Navigation {
  profiles: NavigationProfile[];
}

export interface NavigationProfile {
  id: string;
  name: string;
  /** `Responsive`, `PhoneOffline`, `HybridPhone`, `Native` and so on. */
  type: string;
  title: Text;
  /** The default one first. */
  homes: Home[];
  signInPage: PageCall;
  /** The page or microflow for an address that leads nowhere. */
  notFound: string;
  menu: MenuItem[];
  bottomBar: MenuItem[];
  offlineEntities: OfflineEntity[];
  options: Options;
}

export interface Home {
  /** A user role; empty for the default. */
  role: string;
  kind: 'page' | 'microflow' | 'nanoflow';
  target: string;
}

export interface OfflineEntity {
  entity: string;
  /** In words: `all`, `constrained`, `none`. */
  mode: string;
  xpath: string;
  options: Options;
}

export interface Menu {
  items: MenuItem[];
}

export interface MenuItem {
  id: string;
  caption: Text;
  alternativeText: Text;
  icon: string;
  action: ClientAction | undefined;
  items: MenuItem[];
}

/** The items of a menu at every level. */
export function menuItemsOf(items: readonly MenuItem[]): MenuItem[] {
  return items.flatMap((item) => [item, ...menuItemsOf(item.items)]);
}
