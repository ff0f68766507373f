"""The operations that an editor may ask for by name, as in static/js/backend/interface.js."""

from collections.abc import Callable
from typing import Any

from neuronpad.formats.strict_json import convert
from neuronpad.service import (
    backup,
    computing,
    files,
    gallery,
    gradebook,
    library,
    marking,
    markup,
    predicting,
    recording,
    sharing,
    tables,
    training,
    unrolling,
)
from neuronpad.service.context import EditorContext

Operation = Callable[[EditorContext, Any], Any]

_OPERATIONS: list[Operation] = [
    computing.forward,
    computing.probe,
    computing.maps,
    computing.nudge,
    unrolling.unroll,
    marking.cases,
    marking.mark,
    gradebook.gradebook,
    gradebook.gradebook_work,
    markup.markup,
    files.read_file,
    files.export,
    files.schema,
    files.deck_schema,
    gallery.examples,
    gallery.example,
    tables.upload_table,
    tables.preview_table,
    predicting.predict_table,
    training.design,
    training.scaling,
    training.points,
    training.validate,
    training.train,
    training.train_example,
    library.site,
    library.start,
    library.search_networks,
    library.save_network,
    library.read_network,
    library.open_network,
    library.network_status,
    library.revisions,
    library.rename_network,
    library.duplicate_network,
    library.delete_network,
    library.restore_network,
    library.purge_network,
    backup.download_all,
    sharing.make_link,
    sharing.read_link,
    sharing.list_links,
    sharing.withdraw_link,
    recording.make_page,
]
OPERATIONS = {operation.__name__: operation for operation in _OPERATIONS}


def call(context: EditorContext, name: str, message: Any) -> Any:
    """Checks a request that came as plain data against the operation's own type, and runs it."""
    operation = OPERATIONS[name]
    return operation(context, convert(message, operation.__annotations__["request"]))
