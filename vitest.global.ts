import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the tests one temporary folder, and removes it afterwards. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'noisegrid-test-'));
  process.env.TEST_FOLDER = folder;
  process.env.NOISEGRID_CACHE ??= join(folder, 'cache');
  return () => rmSync(folder, { recursive: true, force: true });
}
