import type { CosmeticList } from '../cosmetic.ts';

export const PROJECT: CosmeticList = {
  'Ids that Studio Pro makes up': ['*.GUID', '*.PersistentId'],
  'Where a thing is drawn in the editor': ['*.RelativeMiddlePoint', '*.Size'],
  'Parsed copies of expressions that are also stored as text, up to Mendix 9.7': ['*.*Model'],
};
