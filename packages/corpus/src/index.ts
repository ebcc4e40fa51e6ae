export { encodeWav, rangeOf, readAudio, SAMPLE_RATE, samplesIn, wavParts } from './audio.ts';
export { openPlainWav, type Recording } from './recording.ts';
export { canonical, parseNumber, parseTime } from './cells.ts';
export * from './corpus.ts';
export { extensionOf, hashFile, readBytes, readText, resolvePath, stemOf } from './files.ts';
export { writeStudyFile, type Draft } from './init/study-file.ts';
export { loadCorpus } from './load.ts';
export { FACE_COLUMNS, readOpenFaceHeader, type FaceBlock } from './openface.ts';
export { readTrack, type Track } from './track.ts';
export { trackExcerpts } from './track-excerpts.ts';
export * from './problems.ts';
export { isCutAlready, sceneOf, type Scene, type Sighting } from './scene.ts';
export { findSeats, type Seating } from './seating.ts';
export { matchWords } from './matching/match.ts';
export { median } from './median.ts';
export { BUILT_IN_TRACKER, corpusSchema, ROLES, type CorpusSettings } from './settings.ts';
export { formatCsv, formatExactCsv, readTable } from './table.ts';
export { eachLine } from './number-rows.ts';
export { findUnknownMark, findUnknownTag } from './words/marks.ts';
export { normaliser, normaliseWords, type Normaliser } from './words/normalise.ts';
export { splitWords, wordsAsWritten } from './words/split.ts';
export { withoutFillers } from './words/variants.ts';
export { firstFrom } from './timeline.ts';
export { splitAlike } from './words/compounds.ts';
export { didYouMean, nearest } from './nearest.ts';
export { nameParts } from './names.ts';
export * from './shell.ts';
export {
  readFrames,
  readingRate,
  readStill,
  type Frame,
  type Stretch,
  type Treatment,
} from './video/frames.ts';
export { isVideoName } from './video/extensions.ts';
export { probeMedia, type Media } from './video/probe.ts';
export * from './write-errors.ts';
export { EXPRESSIONS } from './expressions.ts';
