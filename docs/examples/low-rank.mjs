// Low-rank fusion (Liu et al. 2018): tensor fusion whose core is a sum of RANK outer products.
const RANK = 4;
const WIDTH = 32;

export default (tf) => ({
  // One modality alone: [rows, features] to a list of [rows, any].
  branch({ modality, features }, layers) {
    const hidden = layers.dropout(layers.dense(`${modality}.hidden`, features, 128, 'relu'));
    // Factors that start near 1 let each modality count alone, as tensor fusion's appended 1 does.
    return Array.from({ length: RANK }, (_, rank) =>
      tf.add(layers.dense(`${modality}.factor${rank}`, hidden, WIDTH), 1),
    );
  },

  // All modalities: works on the last axis, and lets the others broadcast.
  join(branches, layers) {
    const product = (rank) => branches.map((factors) => factors[rank]).reduce((a, b) => tf.mul(a, b));
    const fused = Array.from({ length: RANK }, (_, rank) => product(rank)).reduce((a, b) => tf.add(a, b));
    return layers.dense('output', tf.sub(tf.div(fused, RANK), 1), layers.classes);
  },
});
