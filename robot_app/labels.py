"""The names of what can be seen and felt, shared by perception, scripts and training."""

from typing import Literal, get_args

Expression = Literal["neutral", "happiness", "surprise", "sadness", "anger", "disgust", "fear", "contempt"]
EXPRESSIONS: tuple[Expression, ...] = get_args(Expression)
UNSURE = "unsure"

Gesture = Literal[
    "wave",
    "clap",
    "raise_hand",
    "arms_up",
    "arms_out",
    "arms_crossed",
    "point_left",
    "point_right",
    "nod",
    "shake",
    "approach",
    "leave",
    "look_left",
    "look_right",
    "look_at_robot",
]
GESTURES: tuple[Gesture, ...] = get_args(Gesture)

TouchPlace = Literal["head", "left_hand", "right_hand", "left_foot", "right_foot"]
TOUCH_PLACES: tuple[TouchPlace, ...] = get_args(TouchPlace)
