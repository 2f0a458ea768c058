import { findModel } from '../../src/embedding/model-files.ts';
import { isAtHand } from './needs.ts';
import { MODELS } from './product.ts';

export const hasModel = isAtHand(findModel(MODELS) !== undefined, 'The embedding model could not be downloaded');
