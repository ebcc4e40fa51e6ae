/** The edits that turn references into hypotheses, and how many words the references have. */
export interface WordErrors {
  substitutions: number;
  deletions: number;
  insertions: number;
  words: number;
}

/** A reference word and what became of it: a deletion has no `heard`, and an insertion no `said`. */
export interface AlignedPair {
  said?: string;
  heard?: string;
}

let table = new Uint32Array(1024);

/** Fills `table` with the distances between all prefixes. */
function fillTable(reference: string[], hypothesis: string[]): void {
  const width = hypothesis.length + 1;
  if (table.length < (reference.length + 1) * width)
    table = new Uint32Array(2 * (reference.length + 1) * width);
  for (let j = 0; j < width; j++) table[j] = j;
  for (let i = 1; i <= reference.length; i++) {
    const row = i * width;
    table[row] = i;
    for (let j = 1; j < width; j++) {
      const diagonal = table[row - width + j - 1]! + (reference[i - 1] === hypothesis[j - 1] ? 0 : 1);
      table[row + j] = Math.min(diagonal, table[row - width + j]! + 1, table[row + j - 1]! + 1);
    }
  }
}

/** A shortest alignment. Where there are several, the split into kinds of error may differ between tools; the total cannot. */
export function align(reference: string[], hypothesis: string[]): AlignedPair[] {
  fillTable(reference, hypothesis);
  const width = hypothesis.length + 1;
  const pairs: AlignedPair[] = [];
  for (let i = reference.length, j = hypothesis.length; i > 0 || j > 0;) {
    const here = table[i * width + j]!;
    if (i > 0 && table[(i - 1) * width + j]! + 1 === here) pairs.push({ said: reference[--i] });
    else if (
      i > 0 &&
      j > 0 &&
      table[(i - 1) * width + j - 1]! + Number(reference[i - 1] !== hypothesis[j - 1]) === here
    ) {
      pairs.push({ said: reference[--i], heard: hypothesis[--j] });
    } else pairs.push({ heard: hypothesis[--j] });
  }
  return pairs.reverse();
}

export function countWordErrors(reference: string[], hypothesis: string[]): WordErrors {
  const errors = { substitutions: 0, deletions: 0, insertions: 0, words: reference.length };
  for (const { said, heard } of align(reference, hypothesis)) {
    if (said === undefined) errors.insertions++;
    else if (heard === undefined) errors.deletions++;
    else if (said !== heard) errors.substitutions++;
  }
  return errors;
}

export function poolWordErrors(all: Iterable<WordErrors>): WordErrors {
  const total = { substitutions: 0, deletions: 0, insertions: 0, words: 0 };
  for (const errors of all)
    for (const kind of ['substitutions', 'deletions', 'insertions', 'words'] as const)
      total[kind] += errors[kind];
  return total;
}

/** Edits over reference words, never clamped. With no reference words it is the number of insertions, as in jiwer. */
export const wordErrorRate = ({ substitutions, deletions, insertions, words }: WordErrors): number =>
  (substitutions + deletions + insertions) / Math.max(words, 1);
