import { expect, test } from 'vitest';
import {
  analyser,
  AXES,
  cellAt,
  cellCount,
  estimateOf,
  leadOf,
  positionOf,
  scoreInterval,
  surfaceOf,
  verdictSentences,
} from '../src/index.ts';
import { classroomCounts, classroomScores } from './classrooms.ts';

const LEVELS = {
  wer: [0, 0.2, 0.4, 0.6, 0.8].map((level) => ({ level, measured: level })),
  snr: [null, 20, 10, 0].map((level) => ({ level, measured: level ?? 40 })),
  face: [
    { level: 'both', speaker: 1, listener: 1 },
    { level: 'neither', speaker: 0, listener: 0 },
  ],
};

/** The share of its skill that a model keeps in each of its cells. */
function keptBy(axes, skill) {
  return Array.from({ length: cellCount(LEVELS, axes) }, (_, cell) => {
    const { wer, snr, face } = positionOf(LEVELS, axes, cell);
    return skill - 0.09 * wer - 0.09 * snr - 0.12 * face;
  });
}

/** A run of models given as `[name, axes, counts]`. */
function runOf(models, study = {}, extra = {}) {
  const groupClassSizes = models[0][2].map((counts) =>
    [0, 1, 2].map((label) => counts[3 * label] + counts[3 * label + 1] + counts[3 * label + 2]),
  );
  const classSizes = [0, 1, 2].map((label) => groupClassSizes.reduce((sum, sizes) => sum + sizes[label], 0));
  const corpus = {
    classes: ['conflict', 'confusion', 'other'],
    classSizes,
    groupClassSizes,
    groups: groupClassSizes.length,
  };
  const options = { classes: 3, lead: leadOf({ study, corpus }) };
  const results = models.map(([model, axes, counts]) => ({
    model,
    training: 'clean',
    axes,
    surface: surfaceOf([counts], options),
  }));
  return { summary: { levels: LEVELS, corpus, study, models: results, ...extra }, results };
}

const modelOf = (name, axes, skill, { seed = 1, groups = 25, size = 300 } = {}) => [
  name,
  axes,
  classroomCounts(seed, groups, keptBy(axes, skill), size),
];

function judge(run, judging = {}) {
  const analysis = analyser(run)({ tolerance: 0.2, ...judging });
  return { ...analysis, text: verdictSentences(run.summary, analysis).join('\n') };
}

const positionIn = ({ wer, snr, face }) => ({
  wer: LEVELS.wer.findIndex(({ level }) => level === wer),
  snr: LEVELS.snr.findIndex(({ level }) => (level ?? 'Inf') === snr),
  face: LEVELS.face.findIndex(({ level }) => level === face),
});

test('of models that tie the simplest is taken, the ties are named, and a clearly worse one is neither', () => {
  const fusions = [modelOf('tensor', AXES, 1.001), modelOf('linear', AXES, 1), modelOf('early', AXES, 0.85)];
  const { verdict, text } = judge(runOf([modelOf('text', ['wer'], 0.7), ...fusions]));
  expect([verdict.model, verdict.ties]).toEqual(['linear', [{ model: 'tensor', training: 'clean' }]]);
  expect(text).toMatch(
    /^Use linear fusion, trained clean: macro-F1 0\.\d+ .*for “conflict”.*ties with tensor \(clean\)/,
  );
  expect(text).toMatch(
    /safe, at 99%, with WER up to.*; or with .*under the floor in \d+% of the grid[^]*text at WER 0\.\d\d/,
  );
});

test('every cell with no more noise than a corner is safe', () => {
  for (let seed = 0; seed < 10; seed++) {
    const run = runOf([modelOf('text', ['wer'], 0.7, { seed }), modelOf('linear', AXES, 1, { seed })]);
    const { verdict, floor } = judge(run);
    const corners = verdict.safe.map(positionIn);
    const covered = Array.from({ length: cellCount(LEVELS, AXES) }, (_, cell) =>
      positionOf(LEVELS, AXES, cell),
    ).filter((cell) => corners.some((corner) => AXES.every((axis) => cell[axis] <= corner[axis])));
    const lows = covered.map((cell) => scoreInterval(estimateOf(LEVELS, run.results[1], cell)).low);
    expect([covered.length > 5, Math.min(...lows) >= floor.value]).toEqual([true, true]);
  }
});

test('a real recogniser that is not good enough comes first, and cuts the corners short', () => {
  const models = [modelOf('linear:text', ['wer'], 1)];
  const conditions = [
    {
      name: 'mine',
      point: 0,
      snr: null,
      measuredWer: 0.2,
      measuredSnr: null,
      tracked: null,
      isOnPlane: true,
      changes: ['wer'],
    },
  ];
  const surface = surfaceOf([classroomCounts(1, 25, [0.3])], { classes: 3 });
  const points = [{ model: 'linear:text', training: 'clean', points: [0], surface }];
  expect(judge(runOf(models), { floor: 0.5 }).verdict.safe[0].wer).toBeGreaterThan(0.2);
  const { verdict, text } = judge({ ...runOf(models, {}, { conditions }), points }, { floor: 0.5 });
  expect(verdict.safe).toEqual([{ wer: 0, snr: null, face: null }]);
  expect(text).toMatch(/“mine” is not good enough.*\(WER 0.20\).*\nIn simulated noise/);
});

test('a camera is not called good enough for a model that reads no faces', () => {
  const models = [modelOf('linear:text', ['wer'], 1), modelOf('linear:face', ['face'], 0.6)];
  const level = { point: 0, snr: null, measuredWer: 0, measuredSnr: null, isOnPlane: false };
  const conditions = [{ ...level, name: 'webcam', tracked: 0.9, changes: ['face'] }];
  const points = [
    ['linear:text', 1],
    ['linear:face', 0.1],
  ].map(([model, skill]) => {
    const surface = surfaceOf([classroomCounts(1, 25, [skill])], { classes: 3 });
    return { model, training: 'clean', points: [0], surface };
  });
  const { text } = judge({ ...runOf(models, {}, { conditions }), points });
  expect(text).toMatch(
    /“webcam” changes only the faces, which this model does not read. It takes the linear face model.*tracked 90%/,
  );
  expect(text).not.toContain('good enough');
});

test('wide default SNR steps come with the levels that refine them around the limit', () => {
  const models = [modelOf('linear:audio', ['snr'], 1)];
  expect(judge(runOf(models)).text).not.toContain('--snr');
  const {
    text,
    models: [{ lines }],
  } = judge(runOf(models, {}, { hasWideSnrSteps: true }));
  const [, from, to] = /--snr clean,0:20:10,(\d+):(\d+):1;/.exec(text).map(Number);
  expect(to - from).toBe(10);
  expect(lines[0].limit.at).toBeGreaterThan(from);
  expect(lines[0].limit.at).toBeLessThan(to);
});

test('a class that is hardly found has no limit, and as the target it leaves no model', () => {
  const counts = classroomCounts(1, 25, keptBy(['wer'], 1));
  // Nine in ten of the conflicts that were found become "other".
  for (const group of counts) {
    for (let cell = 0; cell < group.length; cell += 9) {
      const lost = Math.round(0.9 * group[cell]);
      group[cell] -= lost;
      group[cell + 2] += lost;
    }
  }
  const whole = judge(runOf([['text', ['wer'], counts]]));
  expect(whole.models[0].classes.map(({ limits }) => limits.length)).toEqual([0, 1, 1]);
  expect(whole.text).toMatch(/hardly finds “conflict”/);
  const { verdict, text } = judge(runOf([['text', ['wer'], counts]], { target: 'conflict' }));
  expect([verdict.model, text]).toEqual([
    null,
    expect.stringMatching(/too weak to judge.*F1 for “conflict”[^]*More labelled/),
  ]);
});

test('a corpus that is too small says how many groups would do, and a floor that is too high says so', () => {
  const small = judge(runOf([modelOf('text', ['wer'], 1, { groups: 4, size: 200 })]));
  expect([small.verdict.model, small.text]).toEqual([
    null,
    expect.stringMatching(/too small to judge[^]*About \d+ groups like these 4/),
  ]);
  expect(judge(runOf([modelOf('text', ['wer'], 1)]), { floor: 0.99 }).text).toMatch(
    /^No model reaches the floor/,
  );
});

test.each([10, 25])(
  'with %i groups, the corners of the luckiest model hold on as many fresh ones nine times in ten',
  async (groups) => {
    const TRIALS = 100;
    const sizes = { groups, size: 120 };
    let held = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
      // The fusions are equally good, and their luck is their own.
      const fusions = ['linear', 'late', 'early', 'tensor'].map((name) =>
        modelOf(name, AXES, 1, { ...sizes, seed: `${name} ${trial}` }),
      );
      const { verdict, floor } = judge(
        runOf([modelOf('text', ['wer'], 0.7, { ...sizes, seed: trial }), ...fusions]),
      );
      const cells = verdict.safe.map((corner) => cellAt(LEVELS, AXES, positionIn(corner)));
      const kept = cells.map((cell) => keptBy(AXES, 1)[cell]);
      const fresh = verdict.model && classroomScores(`fresh ${trial}`, groups, kept, sizes.size);
      held += Number(fresh?.every(({ value }) => value >= floor.value) ?? false);
    }
    expect(held / TRIALS).toBeGreaterThanOrEqual(0.9);
  },
);
