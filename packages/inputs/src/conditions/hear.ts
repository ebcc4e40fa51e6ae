import { groupBy, matchWords, normaliser, overlapOf, type Utterance } from '@noisegrid/corpus';
import {
  findRecogniser,
  transcribe,
  transcriptionSeconds,
  type Cue,
  type Sound,
  type SpeechModel,
} from '@noisegrid/recognisers';
import type { Condition } from '@noisegrid/study';
import { gather, task, type Job, type Step } from '@noisegrid/tasks';
import { pieceBatches, pieceSeconds } from '../audio/pieces.ts';
import { playPieces } from '../audio/played.ts';
import type { Compute } from '../planning/features.ts';
import type { Piece, PlayedPieces, SoundPlan } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';

/** Clips in one task: enough to hide the loading of the model. */
const TASK_CLIPS = 40;

export const hearJob = {
  name: 'hear',
  stage: 'transcribing',
  compress: true,
  /** For each piece and SNR, its cues in seconds from the piece's start. */
  async run({ model, ...input }: PlayedPieces & { model: SpeechModel }): Promise<Cue[][][]> {
    const sounds: Sound[] = [];
    for await (const { speech, gains, mixtureAt } of playPieces(input))
      sounds.push({ guide: speech, mixtures: gains.map((_, level) => mixtureAt(level)) });
    return transcribe(model, sounds);
  },
} satisfies Job;

/** Returns the talk that a piece may hold: its recording's, rows that the study leaves out included, unless it is on another channel. */
function talkFinder({ corpus }: Survey): (piece: Piece) => Utterance[] {
  const timed = [...corpus.utterances, ...corpus.leftOut].filter(({ span }) => span);
  const byRecording = groupBy(timed, ({ recording }) => recording);
  return ({ clips }) => {
    const { recording, audio: source } = corpus.utterances[clips[0]!.utterance]!;
    const isOnSource = ({ audio = source }: Utterance): boolean =>
      audio!.file === source!.file && audio!.channel === source!.channel;
    return byRecording.get(recording)!.filter(isOnSource);
  };
}

/** Returns what was heard of each of a piece's clips, from its cues. */
function cueSharer(survey: Survey): (piece: Piece, cues: Cue[]) => string[] {
  const { utterances } = survey.corpus;
  const talkIn = talkFinder(survey);
  const normalise = normaliser(survey.study.corpus);
  return (piece, cues) => {
    if (!piece.span) return [cues.map(({ text }) => text).join(' ')];
    const first = utterances[piece.clips[0]!.utterance]!;
    // The transcript's clock may be ahead of the file's.
    const origin = piece.span.start + first.span!.start - first.audio!.span!.start;
    const heard = { start: origin, end: origin + piece.span.end - piece.span.start };
    const talk = talkIn(piece).filter(({ span }) => overlapOf(span!, heard) >= 0);
    const timed = cues.map(({ text, span }) => ({
      text,
      span: { start: origin + span.start, end: origin + span.end },
    }));
    const { texts } = matchWords(timed, talk, normalise);
    return piece.clips.map(({ utterance }) => texts.get(utterances[utterance]!) ?? '');
  };
}

/** Plans what a recogniser makes of a condition's sound: for each SNR, each utterance's text. One with no sound has none. */
export function planHearing(survey: Survey, sound: SoundPlan, model: SpeechModel): Step<string[][]> {
  const { snrs } = sound;
  const batches = pieceBatches(sound.pieces, TASK_CLIPS);
  const steps = batches.map((pieces) => {
    const lengths = pieces.map((piece) => pieceSeconds(survey, piece));
    return task(hearJob, {
      key: [sound.keyOf(pieces), snrs, model.key],
      seconds: sound.seconds(pieces) + transcriptionSeconds(model, lengths, snrs.length),
      memory: model.memory,
      device: model.device,
      needs: [sound.beds],
      input: async (get) => ({ ...(await sound.input(pieces, get)), model }),
    });
  });
  // Words go to utterances by their transcripts too.
  const talk = [...survey.corpus.utterances, ...survey.corpus.leftOut].map(({ id, text, span }) => [
    id,
    text,
    span,
  ]);
  return gather(['heard', steps.map(({ key }) => key), talk, survey.study.corpus], steps, async (get) => {
    const share = cueSharer(survey);
    const texts = snrs.map(() => survey.corpus.utterances.map(() => ''));
    for (const [batch, byPiece] of (await Promise.all(steps.map(get))).entries()) {
      for (const [place, piece] of batches[batch]!.entries()) {
        for (const [level, cues] of byPiece[place]!.entries())
          for (const [clip, text] of share(piece, cues).entries())
            texts[level]![piece.clips[clip]!.utterance] = text;
      }
    }
    return texts;
  });
}

/** Finds a condition's built-in recogniser, and notes its revision. */
export async function recogniserOf(
  survey: Survey,
  { asr, language }: Condition,
  compute: Compute,
): Promise<SpeechModel> {
  const { device, scheduler } = compute;
  const options = { folder: survey.study.folder, device, downloads: scheduler.downloads };
  const model = await findRecogniser({ model: asr!, language }, options);
  survey.models[model.name] = model.revision;
  return model;
}
