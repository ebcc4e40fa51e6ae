// The formula of fixtures/reference/make_encoders.py.
export const clip = (length) =>
  Float32Array.from(
    { length },
    (_, at) =>
      0.1 * Math.sin(0.05 * at + 2e-6 * at * at) * (1.2 + Math.sin(at / 700)) +
      0.01 * Math.sin(0.37 * at * at),
  );

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

/** The lowest cosine between pairs of vectors. */
export const leastCosine = (actual, expected) =>
  Math.min(
    ...expected.map(
      (vector, at) => dot(vector, actual[at]) / Math.sqrt(dot(vector, vector) * dot(actual[at], actual[at])),
    ),
  );
