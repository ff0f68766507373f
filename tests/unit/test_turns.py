"""Taking turns to train, on a clock that the tests move."""

import random
import threading
from collections import Counter

import numpy as np
import pytest

from networks import engine, layered
from neuronpad.service.turns import GRACE_SECONDS, BusyError, Turns
from neuronpad.training.samples import Samples
from neuronpad.training.settings import Settings
from neuronpad.training.trainer import Trainer


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def gets_a_turn(turns, user):
    try:
        with turns.take(user):
            return True
    except BusyError:
        return False


def queue_up(turns, users):
    """They ask while one user is training and another is next."""
    waiter = threading.Thread(target=gets_a_turn, args=[turns, "next"])
    with turns.take("first"):
        waiter.start()
        while not turns._next_is_waiting:
            waiter.join(0.001)
        assert not any(gets_a_turn(turns, user) for user in users)
    waiter.join()


def test_whoever_has_waited_longest_goes_first():
    turns = Turns(Clock())
    queue_up(turns, "ab")
    served = [user for user in "cbabcbc" if gets_a_turn(turns, user)]
    assert served == ["a", "b", "c", "b", "c"]


def test_somebody_who_has_left_holds_nobody_up_for_long_and_may_come_back():
    turns = Turns(clock := Clock())
    queue_up(turns, ["slow", "b", "c"])
    assert not gets_a_turn(turns, "b")
    clock.now += 0.25 + GRACE_SECONDS
    assert [gets_a_turn(turns, user) for user in ("b", "slow", "c")] == [True, True, True]


def test_sixty_students_get_equal_shares_however_eagerly_they_ask():
    turns, rng, served = Turns(clock := Clock()), random.Random(0), Counter()
    queue_up(turns, map(str, range(60)))
    asks_at = {str(student): rng.random() / 10 for student in range(60)}
    while clock.now < 25:
        student = min(asks_at, key=asks_at.get)
        clock.now = max(clock.now, asks_at[student])
        try:
            with turns.take(student) as seconds:
                clock.now += seconds
                served[student] += 1
            wait = 0
        except BusyError as busy:
            wait = busy.wait
        eager = int(student) < 5
        asks_at[student] = clock.now + (0.005 if eager else wait + rng.uniform(0.001, 0.02))
    assert len(served) == 60
    assert min(served.values()) >= max(served.values()) - 1 >= 6


@pytest.mark.parametrize("activation", ["tanh", "step"])
def test_a_run_that_is_out_of_time_stops_after_one_batch(activation):
    compiled, every = engine(layered(2, 3, 1, activation=activation)), np.arange(500)
    samples = Samples(
        np.ones((500, 2)), np.ones((500, 1)), compiled.outputs, None, [], every, every[:0]
    )
    trainer = Trainer(compiled, samples, Settings(batch=4))
    trainer.run(epochs=1000, seconds=-1)
    assert (trainer.progress.epoch, trainer.progress.position) == (0, trainer.batch_size)
