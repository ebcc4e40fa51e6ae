import { EXPRESSIONS } from './expressions.ts';
import { eachLine } from './number-rows.ts';
import { HEADER_ROWS, SEPARATORS } from './table.ts';

const UNITS = [
  '01',
  '02',
  '04',
  '05',
  '06',
  '07',
  '09',
  '10',
  '12',
  '14',
  '15',
  '17',
  '20',
  '23',
  '25',
  '26',
  '45',
];
const landmarks = (axis: string): string[] => Array.from({ length: 56 }, (_, at) => `eye_lmk_${axis}_${at}`);

/** The columns of each kind of face feature: OpenFace 2's, and the built-in tracker's expression scores. */
export const FACE_COLUMNS = {
  'action-units': [
    ...UNITS.map((unit) => `AU${unit}_r`),
    ...UNITS.toSpliced(-1, 0, '28').map((unit) => `AU${unit}_c`),
  ],
  gaze: [
    ...['0_x', '0_y', '0_z', '1_x', '1_y', '1_z', 'angle_x', 'angle_y'].map((part) => `gaze_${part}`),
    ...landmarks('x'),
    ...landmarks('y'),
  ],
  pose: ['Tx', 'Ty', 'Tz', 'Rx', 'Ry', 'Rz'].map((part) => `pose_${part}`),
  expression: EXPRESSIONS,
};
export type FaceBlock = keyof typeof FACE_COLUMNS;

export interface OpenFaceHeader {
  row: number;
  separator: string;
  names: string[];
}

/** The header of an OpenFace CSV file, or undefined if it has none. */
export async function readOpenFaceHeader(file: string): Promise<OpenFaceHeader | undefined> {
  let header: OpenFaceHeader | undefined;
  await eachLine(file, (bytes, from, to, row) => {
    for (const separator of SEPARATORS) {
      const names = bytes
        .toString('utf8', from, to)
        .split(separator)
        .map((name) => name.replaceAll('"', '').trim());
      if (['timestamp', 'success'].every((name) => names.some((own) => own.toLowerCase() === name)))
        header = { row, separator, names };
    }
    return !header && row < HEADER_ROWS;
  });
  return header;
}

/** Columns go by name. Case counts only where it must: eye_lmk_x_0 is in pixels and eye_lmk_X_0 in millimetres. */
export function findColumn(names: string[], name: string): number {
  const exact = names.indexOf(name);
  return exact >= 0 ? exact : names.findIndex((own) => own.toLowerCase() === name.toLowerCase());
}
