import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Corpus } from '../corpus.ts';
import { loadCorpus } from '../load.ts';
import { InputError, quoteSome } from '../problems.ts';
import { guessColumns } from './columns.ts';
import { counted, Guess, summarise } from './draft.ts';
import type { Inventory } from './inventory.ts';
import { guessFeatures, guessListing, guessMedia, guessTracker } from './media.ts';
import { needsOf } from './needs.ts';
import { guessGroups, guessRoster } from './people.ts';
import { guessRecognisers } from './recognisers.ts';
import type { Talk } from './talk.ts';
import { guessUtterances } from './utterances.ts';

function describeCorpus({ utterances, classes }: Corpus): string {
  const groups = new Set(utterances.map(({ group }) => group).filter(Boolean));
  const speakers = new Set(utterances.flatMap(({ speaker }) => speaker ?? []));
  const counts = [
    counted(utterances.length, 'utterance'),
    counted(groups.size, 'group'),
    counted(speakers.size, 'speaker'),
  ];
  return `${counts.join(', ')}, classes ${quoteSome(classes) || 'unknown'}`;
}

/** The guesses that need the utterances themselves, and a trial of the whole study. */
async function completeGuess(guess: Guess, found: Inventory, heard: Talk[]): Promise<void> {
  const load = (): Promise<Corpus> => loadCorpus(guess.settings, found.folder);
  let { utterances } = await load();
  if (guessGroups(guess, utterances)) ({ utterances } = await load());
  guessRoster(guess, found, utterances);
  guessMedia(guess, found, utterances);
  guessFeatures(guess, found);
  guessRecognisers(guess, heard, utterances, found.folder);

  const corpus = await load();
  guess.reasons.utterances += `: ${describeCorpus(corpus)}`;
  guess.needs.push(...needsOf(corpus));
  guess.notes.push(...corpus.log.notices);
}

/** Guesses a study from a folder's files, and tries the guess by loading it. */
export async function guessStudy(found: Inventory): Promise<Guess> {
  const guess = new Guess();
  const { chosen, heard } = guessUtterances(guess, found);
  if (existsSync(join(found.folder, 'simulation.json')))
    guess.set('synthetic', true, 'the simulator wrote this folder');
  guessColumns(guess, found, chosen);
  guessListing(guess, found);
  if (found.video.length > 0 && chosen.some(({ table }) => table?.roles.video)) guessTracker(guess, found);
  try {
    await completeGuess(guess, found, heard);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    guess.needs.push(...summarise(error.problems));
  }
  guess.needs.push(...summarise(found.log.problems));
  return guess;
}
