"""Follows the faces in raw RGB clips with MediaPipe's face landmarker, and gives each frame's faces and the CPU time."""

from harness import answer, request

import time

import mediapipe as mp
import numpy as np
from mediapipe.tasks.python import BaseOptions, vision


def follow(clip):
    frames = np.fromfile(clip["file"], np.uint8).reshape(-1, clip["height"], clip["width"], 3)
    options = vision.FaceLandmarkerOptions(
        base_options=BaseOptions(model_asset_path=request["task"]),
        running_mode=vision.RunningMode.VIDEO,
        num_faces=clip["people"],
        output_face_blendshapes=True,
        output_facial_transformation_matrixes=True,
    )
    seconds = 0
    faces = []
    with vision.FaceLandmarker.create_from_options(options) as landmarker:
        for index, frame in enumerate(frames):
            started = time.process_time()
            image = mp.Image(image_format=mp.ImageFormat.SRGB, data=frame)
            result = landmarker.detect_for_video(image, round(1000 * index / clip["rate"]))
            seconds += time.process_time() - started
            faces.append([[shape.score for shape in face] for face in result.face_blendshapes])
    return {"seconds": seconds, "faces": faces}


answer(clips=[follow(clip) for clip in request["clips"]])
