import { AXES, percent, type Analysis, type Run } from '@noisegrid/metrics';
import { dataElement, type Block } from './document.ts';
import type { ExplorerData } from './explorer-data.ts';
import { packRun } from './pack.ts';

const HINT =
  'Click or tap a cell, move with the arrow keys, or type its levels. The page’s address keeps your choice.';
const THINNED =
  'The grid is too fine to show every level here. The limits use them all, and results.csv has them all.';

/** The map, curves and limits that follow the controls. There is an analysis for each tolerance, and `chosen` is the study's. */
export function explorerBlock(run: Run, analyses: Analysis[], chosen: number): Block {
  const { corpus, study, recognisers } = run.summary;
  const { verdict, baselines } = analyses[chosen]!;
  const floors = analyses.map(({ floor, floors: values, tolerance }) => ({
    label: floor.from ? percent(tolerance) : 'the study’s floor',
    values,
  }));
  const data: ExplorerData = {
    ...packRun(run, floors),
    classes: corpus.classes,
    lead: run.results[0]!.surface.lead,
    baselines,
    floors,
    first: { model: verdict.model, training: verdict.training, floor: chosen },
    noise: study.noise,
    recognisers,
  };
  const isThinned = AXES.some((axis) => data.levels[axis].length < data.allLevels[axis].length);
  return {
    html: `<section id="explorer">
<div id="controls"></div>
<div id="grid">
<div id="map"></div>
<div id="reading">
<div id="position"></div>
<div id="cell" aria-live="polite"></div>
<p class="note hint">${HINT}</p>${isThinned ? `<p class="note">${THINNED}</p>` : ''}
</div>
</div>
<div id="curves"></div>
<div id="limits"></div>
</section>${dataElement('explorer', data)}`,
  };
}
