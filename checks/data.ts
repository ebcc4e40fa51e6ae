import { join } from 'node:path';
import { fixture } from '../fixtures/files.ts';

/** A path in the real data. */
export const data = (path) => join(process.env.NOISEGRID_DATA ?? fixture('../../shared/data'), path);
