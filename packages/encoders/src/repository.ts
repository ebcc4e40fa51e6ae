import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** A model's files, on the hub or in a folder. */
export interface Repository {
  /** The commit, for a model from the hub. */
  revision?: string;
  /** Whether it has such a file. Nothing is downloaded. */
  has(name: string): Promise<boolean>;
  /** The local path of one of its files, downloaded if need be. Undefined if it has no such file. */
  file(name: string): Promise<string | undefined>;
}

export function folderRepository(folder: string, revision?: string): Repository {
  const has = async (name: string): Promise<boolean> => existsSync(join(folder, name));
  return { revision, has, file: async (name) => ((await has(name)) ? join(folder, name) : undefined) };
}

/** The first of these files that the repository has. */
export async function firstPresent(repository: Repository, names: string[]): Promise<string | undefined> {
  for (const name of names) if (await repository.has(name)) return name;
  return undefined;
}
