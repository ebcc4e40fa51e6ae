import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { BUILT_IN_TRACKER, writing } from '@noisegrid/corpus';
import { measureCorpus, openCorpus, portraitsOf, wholeTracks } from '@noisegrid/inputs';
import { replaceOurs } from '@noisegrid/outputs';
import { contactSheet } from '@noisegrid/report';
import { loadStudy, type Overrides, type Study, type StudySource } from '@noisegrid/study';
import { CONTACT_SHEET, TRACKS_FOLDER } from '@noisegrid/sweep';
import { pageHtml, runFolder, withScheduler, type RunOptions } from '../session.ts';

export interface TrackResult {
  /** A CSV file for each video, in OpenFace's layout. */
  files: string[];
  /** A page of who was found in which seat. It shows faces. */
  sheet: string;
  utterances: number;
  /** The mean share of an utterance's time for which each face is tracked. */
  tracked: { speaker: number; listener: number };
}

/** Tracks the faces in a study's videos, with the built-in tracker unless it names another. It needs no labels. */
export async function track(
  source: StudySource,
  options: Pick<Overrides, 'group'> & RunOptions = {},
): Promise<TrackResult> {
  const { onNotice } = options;
  const loaded = await loadStudy(source, { group: options.group });
  const study: Study = loaded.corpus.tracker
    ? loaded
    : {
        ...loaded,
        corpus: { ...loaded.corpus, tracker: BUILT_IN_TRACKER },
        features: { ...loaded.features, face: ['expression'] },
      };
  const folder = runFolder(source, options.out);
  const survey = await openCorpus(study);
  const { log } = survey.corpus;
  await withScheduler(folder, options, (scheduler) =>
    measureCorpus(survey, scheduler, { keepsSound: false }),
  );
  log.stopOnProblems();
  for (const notice of log.notices) onNotice?.(notice);

  const tracks = wholeTracks(survey);
  const trackFolder = join(folder, TRACKS_FOLDER);
  await writing(trackFolder, () => mkdir(trackFolder, { recursive: true }));
  await replaceOurs(trackFolder, tracks, onNotice, folder);
  const sheet = await pageHtml(contactSheet(await portraitsOf(survey)));
  await replaceOurs(folder, { [CONTACT_SHEET]: sheet }, onNotice);

  const shares = survey.faces.flatMap((measure) => measure?.tracked ?? []);
  const meanOf = (role: 'speaker' | 'listener'): number =>
    shares.reduce((sum, share) => sum + share[role], 0) / shares.length;
  return {
    files: Object.keys(tracks).map((name) => join(trackFolder, name)),
    sheet: join(folder, CONTACT_SHEET),
    utterances: shares.length,
    tracked: { speaker: meanOf('speaker'), listener: meanOf('listener') },
  };
}
