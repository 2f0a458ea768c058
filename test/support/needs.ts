/** Whether tests that need something can run. If not, it says why they are skipped, or fails a run that must skip none. */
export function isAvailable(found: boolean, whyNot: string) {
  if (found) return true;
  if (process.env.MXPERT_TEST_ALL) throw new Error(`${whyNot}, and this run must not skip any test.`);
  console.warn(`${whyNot}: the tests that need it are skipped.`);
  return false;
}
