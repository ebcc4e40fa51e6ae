import { groupBy, quoteSome, type Problem } from '@noisegrid/corpus';
import type { Survey } from '../survey/survey.ts';

/** The OpenFace files that lack any of the `needed` columns, which would be read as zeros. `why` says who needs them. */
export function lackingColumns(
  { corpus, faces }: Survey,
  needed: (column: string) => boolean,
  why: string,
): Problem[] {
  const lacking = new Map<string, string[]>();
  for (const [row, { face }] of corpus.utterances.entries()) {
    const columns = faces[row]?.lacking.filter(needed) ?? [];
    if (columns.length > 0) lacking.set(face!.file, columns);
  }
  return Array.from(groupBy(lacking, ([, columns]) => columns.join()).values(), (files) => {
    const [file, columns] = files[0]!;
    const others = files.length > 1 ? ` So do ${files.length - 1} more files.` : '';
    return {
      file,
      cause: `it lacks the columns ${quoteSome(columns, 12)}, which ${why}.${others}`,
      fix: 'Run the same version of OpenFace with the same flags on every video, and keep all its columns.',
    };
  });
}

/** Columns that only some files have: their absence would mark those recordings. */
export function columnSlips(survey: Survey): Problem[] {
  const layouts = [...new Set(survey.faces.flatMap((measure) => (measure ? [measure.lacking] : [])))];
  const nowhere = new Set(
    layouts[0]?.filter((column) => layouts.every((lacking) => lacking.includes(column))),
  );
  return lackingColumns(survey, (column) => !nowhere.has(column), 'other files have');
}
