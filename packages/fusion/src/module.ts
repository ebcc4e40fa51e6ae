import { pathToFileURL } from 'node:url';
import { InputError } from '@noisegrid/corpus';
import type { Fusion } from '@noisegrid/models';

const loaded = new Map<string, Fusion>();

/** A user's fusion: the default export of a module, or what that returns when called with tfjs. `version` changes when the file does. */
export async function loadFusion(file: string, version = ''): Promise<Fusion> {
  const url = `${pathToFileURL(file).href}?${version}`;
  const fix =
    'Its default export is a function that takes tfjs and returns { branch, join }; see docs/models.md.';
  if (!loaded.has(url)) {
    const { tf } = await import('./tfjs.ts');
    let fusion: Partial<Fusion> | undefined;
    try {
      const { default: given } = (await import(url)) as {
        default?: Fusion | ((library: typeof tf) => Fusion);
      };
      fusion = typeof given === 'function' ? given(tf) : given;
    } catch (error) {
      throw new InputError({ file, cause: `it cannot be loaded (${(error as Error).message}).`, fix });
    }
    if (typeof fusion?.branch !== 'function' || typeof fusion.join !== 'function')
      throw new InputError({ file, cause: 'it does not export a fusion.', fix });
    loaded.set(url, fusion as Fusion);
  }
  return loaded.get(url)!;
}
