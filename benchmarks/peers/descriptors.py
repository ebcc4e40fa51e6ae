"""Times openSMILE's eGeMAPSv02 descriptors on clips in memory, and saves them, a row for every 10 ms."""

from harness import answer, median_seconds, request

import numpy as np
import opensmile

smile = opensmile.Smile(opensmile.FeatureSet.eGeMAPSv02, opensmile.FeatureLevel.LowLevelDescriptors)
clips = [np.fromfile(file, np.float32) for file in request["clips"]]
for file, clip in zip(request["clips"], clips):
    np.ascontiguousarray(smile.process_signal(clip, 16000).to_numpy(np.float32)).tofile(f"{file}.smile")
answer(seconds=median_seconds(lambda: [smile(clip, 16000) for clip in clips]), names=smile.feature_names)
