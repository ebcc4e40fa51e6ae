"""Times openSMILE's eGeMAPSv02 descriptors on clips in memory, clean and at every level, and saves the clean ones, a row for every 10 ms."""

from harness import answer, median_seconds, request

import time

import numpy as np
import opensmile

smile = opensmile.Smile(opensmile.FeatureSet.eGeMAPSv02, opensmile.FeatureLevel.LowLevelDescriptors)
clips = [np.fromfile(file, np.float32) for file in request["clips"]]
for file, clip in zip(request["clips"], clips):
    np.ascontiguousarray(smile.process_signal(clip, 16000).to_numpy(np.float32)).tofile(f"{file}.smile")
clean = median_seconds(lambda: [smile(clip, 16000) for clip in clips])

noise = np.fromfile(request["noise"], np.float32)
started = time.process_time()
for clip in clips[: request["noisyClips"]]:
    for gain in request["gains"]:
        smile(clip + gain * np.resize(noise, len(clip)), 16000)
answer(clean=clean, noisy=time.process_time() - started, names=smile.feature_names)
