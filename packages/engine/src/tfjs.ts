// What the build puts in place of @tensorflow/tfjs, which installs 230 MB more, most of it for browsers. The core and the
// CPU backend stay dependencies, so that tfjs-node shares them; the other modules here are bundled.
// It loads only for a user's fusion.
import '@tensorflow/tfjs-backend-cpu';
import '@tensorflow/tfjs-core/dist/public/chained_ops/register_all_chained_ops.js';

export * from '@tensorflow/tfjs-core';
export * from '@tensorflow/tfjs-layers';
