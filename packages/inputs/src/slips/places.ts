import { shortPath, type Place, type Problem } from '@noisegrid/corpus';

/** The most rows that one problem names. */
const NAMED = 5;

/** Cells that stand for "nothing here", as people and spreadsheets write it. */
export const PLACEHOLDER =
  /^([^\p{L}\p{N}\p{Extended_Pictographic}+]*|n\.?\/?a\.?|nan|null|tbd|todo|missing|-?99+|#.*[!?])$/u;

/** A problem that several rows share. It is placed at the first, and names the next few. */
export function problemOn(rows: Place[], cause: string, fix: string): Problem {
  const { file, row } = rows[0]!;
  const others = rows
    .slice(1, NAMED)
    .map((other) =>
      other.file === file ? `row ${other.row}` : `${shortPath(other.file!)}, row ${other.row}`,
    );
  if (rows.length > NAMED) others.push(`${rows.length - NAMED} more`);
  return { file, row, cause: others.length > 0 ? `${cause} (also ${others.join('; ')}).` : `${cause}.`, fix };
}
