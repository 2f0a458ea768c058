import type { Association, Entity } from './domain.ts';
import type { Element } from './elements.ts';
import type { Options, Point } from './values.ts';

export interface Module {
  name: string;
  fromMarketplace: boolean;
  /** The Marketplace release, and the number of its page there. */
  version: string;
  marketplaceId: string;
  /** True for System, which no app stores. */
  builtIn: boolean;
  documents: Element[];
  entities: Entity[];
  associations: Association[];
  roles: Element<'module role'>[];
  /** That of its domain model, since a module has none of its own. */
  documentation: string;
  /** The notes on its domain model. */
  annotations: { caption: string; position: Point | undefined; width: number }[];
  javaDependencies: JavaDependency[];
  options: Options;
}

/** A library that the build fetches from a Maven repository. */
export interface JavaDependency {
  group: string;
  artifact: string;
  version: string;
  included: boolean;
  /** As `group:artifact`. */
  exclusions: string[];
}
