import { findModel } from '../../src/embedding/model-files.ts';
import { isAvailable } from './needs.ts';
import { MODELS } from './product.ts';

export const hasModel = isAvailable(findModel(MODELS) !== undefined, 'The embedding model could not be downloaded');
