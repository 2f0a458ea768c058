import { downloadModel } from '../../src/embedding/model-files.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { MODELS } from './product.ts';

/** Runs once before all tests, which are offline themselves. */
export default async function setup() {
  await downloadModel({ ...readSettings(process.env), models: MODELS, offline: false }, () => {});
}
