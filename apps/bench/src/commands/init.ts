import { writeStudyFile, writing, type Draft } from '@noisegrid/corpus';

/** Writes a commented study file, by default `<folder>/study.yaml`, from the files found in a folder. It never overwrites. */
export const init = (folder: string, { out }: { out?: string } = {}): Promise<Draft> =>
  writing(out ?? folder, () => writeStudyFile(folder, out));
