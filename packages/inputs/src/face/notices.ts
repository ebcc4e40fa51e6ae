import { quoteSome, shortPath } from '@noisegrid/corpus';
import type { Survey } from '../survey/survey.ts';

/** How long a track lasts and how long it should, in seconds. */
interface Lengths {
  file: string;
  track: number;
  recording: number;
  /** The recording's length is its audio's, and not only the end of its last utterance. */
  heard: boolean;
}

/** The share by which a track may be shorter or longer than its recording. */
const SLACK = 0.05;

function pooledNotice({ corpus, faces }: Survey): string | undefined {
  const pooled = corpus.utterances.filter(({ face }, utterance) => {
    const measure = faces[utterance];
    if (!measure || measure.seated) return false;
    return measure.tracked.listener > 0 || (face!.seats > 1 && measure.tracked.speaker > 0);
  });
  if (pooled.length === 0) return undefined;
  const recordings = new Set(pooled.map(({ recording }) => recording));
  return `Speaker and listener cannot be told apart in ${quoteSome(recordings, 3)}: that needs seats, pose_Tx and everyone in view at some time. All faces there are pooled as the speaker's.`;
}

function openEndedNotice({ corpus, faces }: Survey): string | undefined {
  const ids = corpus.utterances.filter((_, utterance) => faces[utterance]?.openEnded).map(({ id }) => id);
  if (ids.length === 0) return undefined;
  const subject = ids.length === 1 ? '1 utterance has' : `${ids.length} utterances have`;
  return `${subject} a track but neither times nor audio: ${quoteSome(ids, 3)}. A face lost after a track's last row goes unnoticed, so the tracked shares may be too high. Give each a start and an end, or its audio.`;
}

function lengthsOf({ corpus, audio, faces }: Survey, utterance: number): Lengths | undefined {
  const { face, span, audio: excerpt } = corpus.utterances[utterance]!;
  const track = faces[utterance]?.fileSeconds;
  const sound = audio[utterance];
  if (!face || track === undefined) return undefined;
  const { file } = face;
  if (!face.span) return sound && { file, track, recording: sound.seconds, heard: true };
  // With times, a track of its own may hold the utterance alone or the whole recording.
  if (face.alone) return undefined;
  if (!sound || excerpt!.alone) return { file, track, recording: face.span.end, heard: false };
  const offset = face.span.start - span!.start;
  return { file, track, recording: sound.fileSeconds + offset, heard: true };
}

/** Names the track that is furthest out, and counts the rest. */
function lengthNotice(uneven: Lengths[], kind: 'short' | 'long', advice: string): string | undefined {
  if (uneven.length === 0) return undefined;
  const error = ({ track, recording }: Lengths): number => Math.abs(track - recording);
  const { file, track, recording } = uneven.reduce((worst, next) =>
    error(next) > error(worst) ? next : worst,
  );
  const count = new Set(uneven.map((lengths) => lengths.file)).size;
  const others = count > 1 ? `; ${count} tracks are too ${kind} in all` : '';
  return `${shortPath(file)} lasts ${track.toFixed(1)} s, but its recording lasts ${recording.toFixed(1)} s${others}. ${advice}`;
}

/** What the user should know about the measured tracks, each thing once. */
export function faceNotices(survey: Survey): string[] {
  const lengths = survey.order.flatMap((utterance) => lengthsOf(survey, utterance) ?? []);
  const short = lengths.filter(({ track, recording }) => track < (1 - SLACK) * recording);
  const long = lengths.filter(({ track, recording, heard }) => heard && track > (1 + SLACK) * recording);
  return [
    pooledNotice(survey),
    openEndedNotice(survey),
    lengthNotice(
      short,
      'short',
      'Faces count as lost after the track ends; check its frame rate and offset.',
    ),
    lengthNotice(long, 'long', 'Faces may be out of step with the talk; check its frame rate and offset.'),
  ].filter((notice) => notice !== undefined);
}
