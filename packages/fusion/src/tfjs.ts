// All of tfjs that a user's fusion may call. Ours need no layers, chained ops or CPU backend, so import this lazily.
import * as tf from '@tensorflow/tfjs';

export { tf };
