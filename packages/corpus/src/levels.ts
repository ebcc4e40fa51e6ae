import { canonical, parseNumber } from './cells.ts';
import { InputError } from './problems.ts';

type Paths = string | string[];

/** The files that a setting gives for each noise level. Plain paths belong to the `clean` level. */
export function filesByLevel(
  setting: Paths | Record<string, Paths>,
  clean: number,
  name: string,
): Map<number, Paths> {
  if (typeof setting === 'string' || Array.isArray(setting)) return new Map([[clean, setting]]);
  return new Map(
    Object.entries(setting).map(([key, paths]) => {
      const level = canonical(key) === 'clean' ? clean : parseNumber(key);
      if (Number.isNaN(level))
        throw new InputError({
          cause: `${name} has the key "${key}".`,
          fix: 'Its keys are "clean" and noise levels.',
        });
      return [level, paths];
    }),
  );
}
