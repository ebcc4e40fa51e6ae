import { canonical } from '../cells.ts';
import type { LabelSettings } from '../coding.ts';
import { flatten, memoised } from '../corpus.ts';
import { didYouMean } from '../nearest.ts';
import { quoteSome, type Problem } from '../problems.ts';
import { looseCodes } from '../transcripts/code-tiers.ts';

/** How a study reads the cells that its coders wrote. */
export interface Codebook {
  /** The different classes that some cells name, after `split` and `merge`. */
  classesIn(cells: string[]): string[];
  /** The separator in a cell that holds several codes and that the study does not split. */
  separatorIn(cell: string): string | undefined;
  /** The one of several classes that `prefer` lists first. */
  preferred(classes: string[]): string | undefined;
  /** The class that a blank means, if it means one. */
  blank?: string;
  isDropped(label: string): boolean;
  /** Values of `merge`, `drop` and `prefer` that match no label. */
  slips: Problem[];
}

export function codebookOf(settings: LabelSettings, written: Set<string>): Codebook {
  const merges = new Map(
    Object.entries(settings.merge ?? {}).map(([from, to]) => [canonical(from), canonical(to)]),
  );
  const dropped = new Set(settings.drop?.map(canonical));
  const separators = [settings.split ?? []].flat();
  const merge = (code: string): string => (dropped.has(code) ? code : (merges.get(code) ?? code));
  const isListed = (code: string): boolean => merges.has(code) || dropped.has(code);

  function split(cell: string): string[] {
    if (isListed(canonical(cell))) return [canonical(cell)];
    let parts = [cell];
    for (const separator of separators) parts = parts.flatMap((part) => part.split(separator));
    return parts.map(canonical).filter(Boolean);
  }

  const codesByCell = new Map(Array.from(written, (cell) => [cell, split(cell)]));
  const codes = new Set([...codesByCell.values()].flat());
  const filler = canonical(settings.blank ?? '');
  const blank = filler && filler !== 'drop' ? merge(filler) : undefined;
  if (filler === 'drop') dropped.add('');
  const preference = (settings.prefer ?? []).map((code) => merge(canonical(code)));

  /** A comma or a slash may be part of a name, as in "yes/no question", unless each part is a code too. */
  function separatorOf(code: string): string | undefined {
    const parts = looseCodes(code);
    if (parts.length < 2 || isListed(code)) return undefined;
    return (parts.every((part) => codes.has(part)) ? /[;|,+/&]/ : /[;|]/).exec(code)?.[0];
  }

  function unmatched(key: string, values: Iterable<string>, known: Set<string>): Problem[] {
    return [...values]
      .filter((value) => value && value !== filler && !known.has(value))
      .map((value) => ({
        cause: `corpus.labels.${key} names ${quoteSome([value])}, but no row has that label.`,
        fix: didYouMean(value, known),
      }));
  }

  const known = new Set([...codes, ...[...codes].map(merge), blank ?? '']);
  return {
    classesIn: (cells) => [...new Set(flatten(cells.map((cell) => codesByCell.get(cell)!)).map(merge))],
    separatorIn: memoised((cell) => codesByCell.get(cell)!.map(separatorOf).find(Boolean)),
    preferred: (classes) => preference.find((label) => classes.includes(label)),
    blank,
    isDropped: (label) => dropped.has(label),
    slips: [
      ...unmatched('merge', merges.keys(), codes),
      ...unmatched('drop', dropped, known),
      ...unmatched('prefer', preference, known),
    ],
  };
}
