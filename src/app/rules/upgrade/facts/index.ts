import type { UpgradeRule } from '../rule.ts';
import { clientRules } from './client.ts';
import { expressionRules } from './expressions.ts';
import { javaRules } from './java.ts';
import { marketplaceRules } from './marketplace.ts';
import { modelRules } from './model.ts';
import { oqlRules } from './oql.ts';
import { reactRules } from './react.ts';
import { serviceRules } from './services.ts';
import { settingRules } from './settings.ts';
import { themeRules } from './theme.ts';

export const UPGRADE_RULES: UpgradeRule[] = [
  ...settingRules,
  ...modelRules,
  ...serviceRules,
  ...expressionRules,
  ...oqlRules,
  ...javaRules,
  ...clientRules,
  ...marketplaceRules,
  ...reactRules,
  ...themeRules,
];
