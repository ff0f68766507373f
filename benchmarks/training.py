"""Training beside scikit-learn's MLP, on the same splits."""

import math
import time
import warnings

import numpy as np
from handwriting import enlarged, mnist_split
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from neuronpad import load
from neuronpad.data.built_in import built_in_table
from neuronpad.data.table import Column, Table
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.engine.network import Data
from neuronpad.training.design import design_network
from neuronpad.training.metrics import score
from neuronpad.training.samples import from_table
from neuronpad.training.settings import Settings
from neuronpad.training.trainer import Trainer
from neuronpad.training.validation import CrossValidation, Search

SEEDS = (0, 1, 2)
TIMED_EPOCHS = 10


def span(shares: list[float]) -> str:
    return f"{min(shares):.1%} to {max(shares):.1%}, mean {np.mean(shares):.1%}"


def compare(name: str, table: Table, hidden: int) -> None:
    """Each side has its own defaults for accuracy, and the same settings for speed."""
    ours, theirs, speeds = [], [], []
    for seed in SEEDS:
        data = Data(source="table", seed=seed)
        network = design_network(table, data, [hidden], DEFAULT_LIMITS)
        samples, engine = from_table(network, table, data), CompiledNetwork(network)
        untrained = Trainer(engine, samples, Settings(seed=seed))
        choice = CrossValidation(untrained, Search(), choose_l2=True).run(math.inf)
        assert choice
        trainer = Trainer(engine, samples, Settings(seed=seed, l2=choice.l2))
        trainer.run(choice.epochs)
        trained = CompiledNetwork(trainer.parameters.network())
        ours.append(score(trained, samples, trainer.loss, samples.test).accuracy or 0)

        signals, classes = engine.input_signals(samples.values), samples.targets.argmax(axis=1)
        learnt_from = signals[samples.training], classes[samples.training]
        peer = MLPClassifier((hidden,), random_state=seed).fit(*learnt_from)
        theirs.append(peer.score(signals[samples.test], classes[samples.test]))

        start = time.perf_counter()
        Trainer(engine, samples, Settings(rate=0.001, batch=32)).run(TIMED_EPOCHS)
        middle = time.perf_counter()
        MLPClassifier((hidden,), batch_size=32, max_iter=TIMED_EPOCHS, tol=0).fit(*learnt_from)
        speeds.append((time.perf_counter() - middle) / (middle - start))
    print(f"{name}: {span(ours)}; scikit-learn {span(theirs)}")
    print(f"  {np.median(speeds):.1f}× scikit-learn's epochs a second (target 2.5×)")


def nine() -> None:
    (images, digits), (unseen, answers) = mnist_split()
    learnt_from, tested = (
        np.array([enlarged(image) for image in part]) for part in (images, unseen)
    )
    peer = MLPClassifier((30,), random_state=0).fit(learnt_from, digits == 9)
    for name, said in (
        ("shipped", load("example:nine").predict(tested)[:, 0] > 0.5),
        ("scikit-learn", peer.predict(tested)),
    ):
        right, recall = (said == (answers == 9)).mean(), said[answers == 9].mean()
        print(f"Is it a 9? {name}: {right:.1%}, recall {recall:.1%} (target 98.5% and 92%)")


def main() -> None:
    warnings.simplefilter("ignore")
    (images, digits), (unseen, answers) = mnist_split()
    pixels = np.concatenate([images, unseen]).reshape(-1, 784)
    columns = [Column(f"p{n}", values) for n, values in enumerate(pixels.T)]
    target = Column("digit", np.concatenate([digits, answers]).astype(float))
    with threadpool_limits(1):  # as in the server
        compare("Digits 64-32-10", built_in_table("digits"), 32)
        compare("MNIST 784-30-10", Table([*columns, target], list(range(5000)), True, []), 30)
    nine()
