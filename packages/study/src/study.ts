import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { hashFile, readText, resolvePath } from '@noisegrid/corpus';
import { conditionsOf } from './conditions.ts';
import { resolveExternal, type ExternalModel } from './external.ts';
import { parseGrid, type Grid } from './grid.ts';
import type { StudySettings } from './schema.ts';

export interface FusionModule {
  file: string;
  hash: string;
}

/** A study with its defaults filled in. Its paths are relative to `folder`. */
export interface Study extends StudySettings {
  folder: string;
  /** Of its file, without the folder. */
  name: string;
  levels: Grid;
  /** The user's own fusions, by name. */
  modules: Record<string, FusionModule>;
  /** The user's own models, by name. */
  externals: Record<string, ExternalModel>;
  /** Words are not respelled, all that is in brackets is dropped, and a sentence's ends are not marked, as a model of format 1 expects. */
  asWritten?: true;
}

const RELATIVE_IMPORT = /(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;

/** A hash of a module and of the files that it imports by a relative path. */
async function hashModule(file: string, seen = new Set<string>()): Promise<string> {
  const hashes = [await hashFile(file)];
  seen.add(file);
  const source = await readText(file);
  for (const [, path] of source.matchAll(RELATIVE_IMPORT)) {
    const imported = resolve(dirname(file), path!);
    if (!seen.has(imported) && existsSync(imported)) hashes.push(await hashModule(imported, seen));
  }
  return hashes.length === 1 ? hashes[0]! : hash('sha256', hashes.join());
}

/** A study from settings that are valid already, such as those that a run recorded. */
export async function resolveStudy(settings: StudySettings, folder: string, name = 'study'): Promise<Study> {
  const levels = parseGrid(settings.grid);
  // Their levels are checked before any file is read.
  conditionsOf(settings);
  const modules: Study['modules'] = {};
  for (const [fusion, path] of Object.entries(settings.fusions ?? {})) {
    const file = resolvePath(folder, path);
    modules[fusion] = { file, hash: await hashModule(file) };
  }
  const externals: Study['externals'] = {};
  for (const [model, external] of Object.entries(settings.external ?? {}))
    externals[model] = await resolveExternal(external, folder);
  return { ...settings, folder, name, levels, modules, externals };
}
