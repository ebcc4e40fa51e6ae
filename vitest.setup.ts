import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.NOISEGRID_TEST_SEED ?? 1) });
