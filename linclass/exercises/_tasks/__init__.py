"""The tasks, by the name of the function that the reader writes.

A mistake is a wrong function. Most are the right one with one of its keyword arguments changed.
"""

from linclass.exercises._judging import Function, Task
from linclass.exercises._tasks import counting, gradients, steps

TASKS = {
    "count_words": counting.COUNT_WORDS,
    "label_score": counting.LABEL_SCORE,
    "word_weight": counting.WORD_WEIGHT,
    "train_perceptron": steps.TRAIN_PERCEPTRON,
    "hinge_subgradient": gradients.HINGE_SUBGRADIENT,
    "logistic_gradient": gradients.LOGISTIC_GRADIENT,
    "shrink_weights": steps.SHRINK_WEIGHTS,
    "adagrad_step": steps.ADAGRAD_STEP,
}


def task_for(function: Function) -> Task:
    if not callable(function):
        raise TypeError("Give try_out the function itself, with no brackets after its name.")
    name = getattr(function, "__name__", "")
    if name not in TASKS:
        raise ValueError(
            f"No exercise asks for a function called {name!r}. "
            f"Keep the name that the exercise gives it: one of {', '.join(TASKS)}."
        )
    return TASKS[name]
