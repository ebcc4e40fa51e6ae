import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { InputError } from '@noisegrid/corpus';
import { download } from './download.ts';
import { hubAuthorisation, hubCache, hubEndpoint } from './environment.ts';
import { lookUp, refusalIn, type Answer } from './hub-lookup.ts';
import { folderRepository, type Repository } from './repository.ts';
import { reasonOf, type DownloadOptions } from './request.ts';

const HUB_NAME = /^(\w[\w.-]*(?:\/\w[\w.-]*)?)(?:@(\w[\w.-]*(?:\/\w[\w.-]*)*))?$/;

async function save(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}

/** One revision of a model, in the cache that the hub's other clients use. */
class HubRepository implements Repository {
  revision?: string;
  /** Whether the hub failed to say if a file exists. */
  unreachable = false;
  readonly #name: string;
  readonly #id: string;
  readonly #branch: string;
  readonly #folder: string;
  readonly #options: DownloadOptions;
  readonly #answers = new Map<string, Answer>();

  constructor(name: string, options: DownloadOptions) {
    const [, id, branch = 'main'] = HUB_NAME.exec(name) ?? [];
    if (!id)
      throw new InputError({
        cause: `The model "${name}" is not a local path, and is no hub id.`,
        fix: 'Check the path, or give owner/name or owner/name@revision.',
      });
    this.#name = name;
    this.#id = id;
    this.#branch = branch;
    this.#folder = join(hubCache(), `models--${id.replace('/', '--')}`);
    this.#options = options;
  }

  async readRevision(): Promise<void> {
    const saved = await readFile(join(this.#folder, 'refs', this.#branch), 'utf8').catch(() => '');
    this.revision = /^[0-9a-f]{40}$/.test(this.#branch) ? this.#branch : saved.trim() || undefined;
  }

  /** A file's place in the cache, once the revision is known. */
  pathOf(file: string, kind: 'snapshots' | '.no_exist' = 'snapshots'): string {
    return join(this.#folder, kind, this.revision!, file);
  }

  async has(file: string): Promise<boolean> {
    if (this.revision && existsSync(this.pathOf(file))) return true;
    if (this.revision && existsSync(this.pathOf(file, '.no_exist'))) return false;
    const answer = this.#answers.get(file) ?? (await this.#ask(file).catch((error) => this.#fail(error)));
    this.#answers.set(file, answer);
    return answer.status !== 404;
  }

  async file(file: string): Promise<string | undefined> {
    if (!(await this.has(file))) return undefined;
    if (!existsSync(this.pathOf(file))) await this.#fetch(file).catch((error) => this.#fail(error));
    return this.pathOf(file);
  }

  #urlOf(file: string): string {
    const path = [this.revision ?? this.#branch, ...file.split('/')].map(encodeURIComponent).join('/');
    return `${hubEndpoint()}/${this.#id}/resolve/${path}`;
  }

  async #ask(file: string): Promise<Answer> {
    const answer = await lookUp(this.#urlOf(file), this.#options).catch((error: Error) => {
      this.unreachable = true;
      throw error;
    });
    const refusal = refusalIn(answer, `${hubEndpoint()}/${this.#id}`);
    if (refusal) throw new InputError({ ...refusal, cause: `The model "${this.#name}" ${refusal.cause}` });
    const { status, code, commit, tag } = answer;
    if (status === 404) {
      // Only the hub's own word is remembered, since every client believes it for ever. A read-only cache does without.
      if (code === 'EntryNotFound' && commit) await this.#rememberAbsent(file, commit).catch(() => {});
      return answer;
    }
    if (status >= 400) throw new Error(`HTTP ${status}`);
    if (!commit || !tag) throw new Error('the answer is not from a model hub');
    await this.#keepRevision(commit);
    return answer;
  }

  async #keepRevision(commit: string): Promise<void> {
    if (this.revision) return;
    this.revision = commit;
    await save(join(this.#folder, 'refs', this.#branch), commit);
  }

  async #rememberAbsent(file: string, commit: string): Promise<void> {
    await this.#keepRevision(commit);
    await save(join(this.#folder, '.no_exist', commit, file), '');
  }

  async #fetch(file: string): Promise<void> {
    const { tag, size } = this.#answers.get(file)!;
    const url = this.#urlOf(file);
    const sha256 = /^[0-9a-f]{64}$/.exec(tag!)?.[0];
    const source = { name: `${this.#id}/${file}`, url, headers: await hubAuthorisation(url), size, sha256 };
    const blob = join(this.#folder, 'blobs', tag!);
    await download(source, blob, this.#options);
    const path = this.pathOf(file);
    await mkdir(dirname(path), { recursive: true });
    // Windows allows links only in developer mode. Another process may have made this one meanwhile.
    await symlink(relative(dirname(path), blob), path).catch(async () => {
      if (!existsSync(path)) await copyFile(blob, path);
    });
  }

  #fail(error: unknown): never {
    this.#options.signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    const unwritable = (error as NodeJS.ErrnoException).path !== undefined;
    throw new InputError({
      cause: `The model "${this.#name}" is not a local path or in the cache, and cannot be fetched (${reasonOf(error)}).`,
      fix: unwritable
        ? 'Set HF_HUB_CACHE to a folder that you can write to.'
        : `Try again, or download it elsewhere ("hf download ${this.#id} --local-dir DIR") and put the path of that copy in the study.`,
    });
  }
}

/**
 * Gives `read` the files of a model on the Hugging Face hub, named as `owner/name` or `owner/name@revision`.
 * A cached file is used with no request, so a study's results do not move when the hub's copy does.
 * If the hub cannot say whether another file exists, `read` runs again on the cached files alone.
 */
export async function readFromHub<T>(
  name: string,
  read: (repository: Repository) => Promise<T>,
  options: DownloadOptions = {},
): Promise<T> {
  const repository = new HubRepository(name, options);
  await repository.readRevision();
  try {
    return await read(repository);
  } catch (error) {
    if (!repository.unreachable || !repository.revision || options.signal?.aborted) throw error;
    return read(folderRepository(repository.pathOf(''), repository.revision)).catch(() => {
      throw error;
    });
  }
}
