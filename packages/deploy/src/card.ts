import {
  formatLimit,
  formatScore,
  linesOf,
  modelTitle,
  percent,
  scoreName,
  type Analysis,
  type RunSummary,
} from '@noisegrid/metrics';
import type { Manifest } from './format.ts';

/** Users' names stay text in Markdown. */
const plain = (text: string): string => text.replaceAll(/[\\`*_[\]<>|&#!]/g, '\\$&');

/** The model card: what the model is, and the limits that its sweep measured. */
export function modelCard(
  { model, training, classes, inputs, synthetic, tested }: Manifest,
  summary: RunSummary,
  analysis: Analysis,
): string {
  const own = analysis.models.find((each) => each.model === model && each.training === training)!;
  const { corpus } = summary;
  const limits = linesOf(summary.levels).flatMap((line) =>
    own.lines
      .filter((each) => each.line === line.name)
      .map(
        ({ limit }) =>
          `| ${line.axis === 'face' ? line.name : line.name.toUpperCase()} limit | ${formatLimit(line, limit)} |`,
      ),
  );
  return `# ${modelTitle(model)}, trained ${training}

${synthetic ? '**It was trained on synthetic data, and says nothing about real learners.**\n\n' : ''}It labels an utterance as ${classes.map(plain).join(', ')}. It was trained on ${corpus.utterances.toLocaleString('en')} utterances in ${corpus.groups} groups with noisegrid ${summary.versions.noisegrid}${summary.origin ? `, from the sweep of ${plain(summary.origin.study)} on ${summary.origin.date}` : ''}.

${inputs.map(({ modality }) => `- ${modality}: ${plain(summary.features[modality]!.description)}`).join('\n')}

## Measured limits

These are cross-validated figures of the same kind of model, with 95% intervals over groups; this one was then trained on all of them.
The score is ${plain(scoreName(summary.study))}. A limit is where it falls under ${analysis.floor.value.toFixed(3)} while the other axes are at their cleanest. The baseline is ${analysis.baseline.toFixed(3)}.

| Figure | Value |
|---|---|
| Score, cleanest cell | ${formatScore(own.cleanest)} |
| Score, mean over the grid | ${formatScore(own.gridMean)} |
${[...limits, ...own.faces.map(({ face, score }) => `| Score with faces: ${face} | ${formatScore(score)} |`)].join('\n')}
| Safe cells | ${percent(own.safeShare)} |

They apply to people, rooms and tasks like the corpus's own, and were not measured for any others.

## Use

\`noisegrid predict <this folder> <study>\` labels new recordings. \`model.onnx\` takes ${inputs.map(({ modality }) => `\`${modality}\` and \`${modality}_present\``).join(', ')},
prepared as \`model.json\` says, and gives \`probabilities\` in the order of the classes above.${tested.words ? ' `model.json` holds the words that several groups used, which may include a name that they share.' : ''}
`;
}
