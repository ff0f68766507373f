"""What My networks lists and searches, kept beside each network so that it need not be read."""

import json
from typing import Any

from neuronpad.engine.graph import layer_sizes
from neuronpad.engine.network import Network

MAX_WORDS = 4_000


def summarise(network: Network) -> dict[str, Any]:
    texts = [network.name, network.notes, *(node.label for node in network.nodes)]
    layers = layer_sizes(network)
    return {
        "name": (network.name or "")[:200],
        "words": " ".join(text for text in texts if text)[:MAX_WORDS].casefold(),
        "layers": json.dumps(layers if len(layers) <= 12 else layers[:11] + layers[-1:]),
    }
