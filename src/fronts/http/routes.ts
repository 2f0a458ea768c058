import { OLD_ROUTES, type OldRoute } from '../../operations/compatibility/rest.ts';
import { operations } from '../../operations/index.ts';
import { routeOf } from '../../operations/operation.ts';

export interface Route extends OldRoute {
  method: string;
  path: string;
  /** The operation has another route of its own. */
  isAlias: boolean;
}

function toRoute(route: OldRoute): Route {
  const [method = '', path = ''] = route.route.split(' ');
  return { ...route, method, path, isAlias: route.route !== routeOf(route.operation) };
}

/** Every operation's route, then the further ones that Mendix Expert had. */
export const ROUTES: Route[] = [
  ...operations.map((operation) =>
    toRoute(OLD_ROUTES.find(({ route }) => route === routeOf(operation)) ?? { route: routeOf(operation), operation }),
  ),
  ...OLD_ROUTES.map(toRoute).filter(({ isAlias }) => isAlias),
];
