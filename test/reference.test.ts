import { expect, it } from 'vitest';
import { referencePage } from '../scripts/reference.ts';

it('keeps the reference page equal to the operations (npm run docs writes it)', async () => {
  await expect(referencePage()).toMatchFileSnapshot('../docs/reference.md');
});
