"""Times faster-whisper (int8, batched, greedy) on the given windows of each mixture, in CPU seconds."""

from harness import answer, request

import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
from faster_whisper import BatchedInferencePipeline, WhisperModel

source, converted = Path(request["source"]), Path(request["converted"])
if not converted.exists():
    from ctranslate2.converters import TransformersConverter

    converted.parent.mkdir(parents=True, exist_ok=True)
    draft = tempfile.mkdtemp(dir=converted.parent)
    TransformersConverter(request["model"]).convert(draft, quantization="int8", force=True)
    shutil.copy(source / "tokenizer.json", draft)
    Path(draft).rename(converted)

pipeline = BatchedInferencePipeline(WhisperModel(str(converted), device="cpu", compute_type="int8", cpu_threads=1))


def hear(samples, windows):
    segments, _ = pipeline.transcribe(
        samples, language="en", beam_size=1, temperature=0, clip_timestamps=windows, without_timestamps=not request["timestamps"]
    )
    return " ".join(segment.text for segment in segments)


mixtures = [np.fromfile(file, np.float32) for file in request["mixtures"]]
hear(mixtures[0], [{"start": 0, "end": 3}])
started = time.process_time()
texts = [hear(mixture, request["windows"]) for mixture in mixtures]
answer(seconds=time.process_time() - started, texts=texts)
