import fc from 'fast-check';

fc.configureGlobal({
  seed: Number(process.env.NOISEGRID_TEST_SEED ?? 1),
  numRuns: 100 * Number(process.env.NOISEGRID_TEST_SCALE ?? 1),
});
