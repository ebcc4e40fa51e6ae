import type { Program } from '@noisegrid/engine';

const KEPT = 12;
const programs = new Map<string, Program>();
const identities = new WeakMap<object, number>();
let known = 0;

/** Compiles a program once for each key, so that folds of equal size share it. Objects in the key go by identity. */
export async function cachedProgram(key: unknown[], compile: () => Promise<Program>): Promise<Program> {
  const name = key
    .map((part) => {
      if (typeof part !== 'object' || !part) return String(part);
      if (!identities.has(part)) identities.set(part, known++);
      return `#${identities.get(part)}`;
    })
    .join();
  const program = programs.get(name) ?? (await compile());
  programs.delete(name);
  programs.set(name, program);
  for (const [oldest, stale] of programs) {
    if (programs.size <= KEPT) break;
    programs.delete(oldest);
    await stale.dispose();
  }
  return program;
}
