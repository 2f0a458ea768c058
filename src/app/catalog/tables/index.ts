import type { Table } from '../table.ts';
import { activities, callsOut, endpoints, parameters, texts, widgets } from './contents.ts';
import { accessRules, associations, attributes, entities, enumerationValues } from './domain.ts';
import { permissions } from './permissions.ts';
import { constants, documents, modules, userRoles } from './project.ts';

/** All but `refs`, which has rows for source files too. */
export const TABLES: Table[] = [
  modules,
  documents,
  entities,
  attributes,
  associations,
  enumerationValues,
  constants,
  userRoles,
  accessRules,
  permissions,
  parameters,
  activities,
  widgets,
  texts,
  endpoints,
  callsOut,
];
