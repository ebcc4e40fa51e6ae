import { canonical } from './cells.ts';
import { groupBy, memoised, type Utterance } from './corpus.ts';
import { InputError, quoteSome, type Log } from './problems.ts';
import type { Recording } from './recordings.ts';
import type { Row } from './rows.ts';

/** A name for each file: its own, with as many of its folders as it takes to tell it from the others. */
function fileNames(files: string[]): Map<string, string> {
  for (let depth = 1; ; depth++) {
    const names = files.map((file) =>
      canonical(
        file
          .split(/[\\/]/)
          .slice(-depth)
          .join('/')
          .replace(/\.\w+$/, ''),
      ),
    );
    if (new Set(names).size === files.length) return new Map(files.map((file, at) => [file, names[at]!]));
    if (depth > 20) {
      const twins = files.filter((_, at) => names.indexOf(names[at]!) !== names.lastIndexOf(names[at]!));
      throw new InputError({
        cause: `${quoteSome(twins)} differ only in their format.`,
        fix: 'Name just one of them in corpus.utterances.',
      });
    }
  }
}

/** Gives each row a unique id, its group and its recording. */
export function identify(rows: Row[], recordings: Map<string, Recording>, log: Log): Utterance[] {
  const byFile = groupBy(rows, (row) => row.file);
  const names = fileNames([...byFile.keys()]);
  const several = byFile.size > 1;
  const oneSpeakerEach = [...byFile.values()].every((own) =>
    own.every(({ roles }) => roles.speaker && roles.speaker === own[0]!.roles.speaker),
  );

  const nameOf = memoised(canonical);
  let guessed = false;
  const utterances = rows.map(({ file, row, ordinal, cells, roles, span }): Utterance => {
    const name = names.get(file)!;
    const listed =
      recordings.size === 1 && !several && roles.group === undefined ? [...recordings.keys()][0] : undefined;
    // A file is a recording, unless it is only one of the ways in which a group's rows were saved.
    const fileIsRecording = recordings.has(name) || (several && roles.group === undefined);
    const recording = nameOf(roles.recording ?? (fileIsRecording ? name : (roles.group ?? listed ?? '')));
    let group = roles.group === undefined ? recordings.get(recording)?.group : nameOf(roles.group);
    if (group === undefined && (roles.recording !== undefined || (several && !oneSpeakerEach))) {
      group = recording;
      guessed = true;
    }
    for (const role of ['group', 'recording', 'id'] as const) {
      if (roles[role] === '')
        log.problems.push({
          file,
          row,
          cause: `its ${role} is blank.`,
          fix: `Fill in the ${role} on every row, merged cells too.`,
        });
    }
    const id = roles.id || (several ? `${name}-${ordinal}` : String(ordinal));
    const speaker = roles.speaker ? nameOf(roles.speaker) : undefined;
    return {
      id,
      file,
      row,
      group: group ?? '',
      recording,
      speaker,
      label: nameOf(roles.label ?? ''),
      text: roles.text,
      span,
      heard: [],
      cells,
    };
  });
  if (guessed)
    log.notices.push(
      'No groups are named, so each recording is one. If the same people made several recordings, set columns.group.',
    );

  const unique = (idOf: (utterance: Utterance) => string): boolean =>
    new Set(utterances.map(idOf)).size === utterances.length;
  const idOf = [
    (each: Utterance) => each.id,
    (each: Utterance) => `${each.recording}-${each.id}`,
    (each: Utterance) => `${names.get(each.file)}-${each.id}`,
  ].find(unique);
  if (idOf) return utterances.map((each) => ({ ...each, id: idOf(each) }));
  for (const twins of groupBy(utterances, (each) => `${each.file}\0${each.recording}\0${each.id}`).values()) {
    for (const { file, row, id } of twins.slice(1)) {
      log.problems.push({
        file,
        row,
        cause: `the id "${id}" is also on row ${twins[0]!.row}.`,
        fix: 'Remove the repeated row, or give it an id of its own.',
      });
    }
  }
  return utterances;
}
