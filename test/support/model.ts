import { findModel } from '../../src/embedding/model-files.ts';
import { RERANKER } from '../../src/embedding/reranker/reranker.ts';
import { isAvailable } from './needs.ts';
import { MODELS } from './product.ts';

export const hasModel = isAvailable(findModel(MODELS) !== undefined, 'The embedding model could not be downloaded');
export const hasReranker =
  hasModel && isAvailable(findModel(MODELS, RERANKER) !== undefined, 'The reranker could not be downloaded');
