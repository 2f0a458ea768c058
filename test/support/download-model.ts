import { downloadModel } from '../../src/embedding/model-files.ts';
import { messageOf } from '../../src/platform/errors.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { MODELS } from './product.ts';

/** Runs once before all tests, which are offline themselves. Of this machine's settings, only its way to the hub counts. */
export default async function setup() {
  const { HF_ENDPOINT, MXPERT_OFFLINE } = process.env;
  try {
    const settings = readSettings({ MXPERT_HOME: MODELS, MXPERT_MODELS: MODELS, HF_ENDPOINT, MXPERT_OFFLINE });
    await downloadModel(settings, () => {});
  } catch (error) {
    console.warn(messageOf(error));
  }
}
