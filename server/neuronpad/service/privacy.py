"""What may leave with a network. Every link, file, page and export is made from `shareable`."""

from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.engine.network import Data, Network
from neuronpad.service.context import Context


def shareable(context: Context, network: Network, *, with_data: bool) -> Network:
    """The user's own data leaves with a network only if they ask, and then goes whole."""
    if not with_data:
        return without_own_data(network)
    network = with_table_inside(context, network)
    if network.data and network.data.file:
        context.limits.check_bytes(len(network.data.file) * 4 // 3)
    return network


def with_table_inside(context: Context, network: Network) -> Network:
    if not (network.data and network.data.stored):
        return network
    file = context.tables.read(network.data.stored)
    return replace(network, data=replace(network.data, stored=UNSET, file=file))


def without_own_data(network: Network) -> Network:
    data = network.data
    if network.values_from_data:
        inputs = [replace(i, value=UNSET if i.shape else i.offset) for i in network.inputs]
        network = replace(network, inputs=inputs, values_from_data=UNSET)
    if not data or data.source in ("table", "own"):
        return replace(network, data=UNSET)
    public = Data(
        source=data.source, size=data.size, noise=data.noise, seed=data.seed, test=data.test
    )
    return replace(network, data=public)
