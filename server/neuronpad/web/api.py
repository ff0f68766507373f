"""The service's operations over HTTP."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec
from flask import Blueprint, Response, request, send_file

from neuronpad.engine.errors import NeuronpadError
from neuronpad.formats.strict_json import parse_json
from neuronpad.service.library import MAX_COUNT
from neuronpad.service.operations import call
from neuronpad.web.site import context, visitor

blueprint = Blueprint("api", __name__, url_prefix="/api")

# A request is the fields in its path, and for these the fields of its JSON body too.
WITH_BODY = [
    ("POST", "/forward", "forward"),
    ("POST", "/probe", "probe"),
    ("POST", "/maps", "maps"),
    ("POST", "/nudge", "nudge"),
    ("POST", "/unroll", "unroll"),
    ("POST", "/cases", "cases"),
    ("POST", "/mark", "mark"),
    ("POST", "/gradebook", "gradebook"),
    ("POST", "/gradebook/work", "gradebook_work"),
    ("POST", "/markup", "markup"),
    ("POST", "/export", "export"),
    ("POST", "/tables/preview", "preview_table"),
    ("POST", "/tables/predict", "predict_table"),
    ("POST", "/train", "train"),
    ("POST", "/train/validate", "validate"),
    ("POST", "/train/design", "design"),
    ("POST", "/train/scaling", "scaling"),
    ("POST", "/train/points", "points"),
    ("POST", "/train/example", "train_example"),
    ("PUT", "/networks/<id>", "save_network"),
    ("POST", "/networks/<id>/rename", "rename_network"),
    ("POST", "/links", "make_link"),
    ("POST", "/links/read", "read_link"),
    ("POST", "/page", "make_page"),
]
WITHOUT_BODY = [
    ("GET", "/schema", "schema"),
    ("GET", "/schema/deck", "deck_schema"),
    ("GET", "/site", "site"),
    ("GET", "/examples", "examples"),
    ("GET", "/examples/<name>", "example"),
    ("GET", "/networks/<id>", "read_network"),
    ("GET", "/networks/<id>/status", "network_status"),
    ("GET", "/networks/<id>/revisions", "revisions"),
    ("GET", f"/networks/<id>/revisions/<int(max={MAX_COUNT}):revision>", "read_network"),
    ("POST", "/networks/<id>/open", "open_network"),
    ("POST", "/networks/<id>/duplicate", "duplicate_network"),
    ("POST", "/networks/<id>/delete", "delete_network"),
    ("POST", "/networks/<id>/restore", "restore_network"),
    ("POST", "/networks/<id>/purge", "purge_network"),
    ("GET", "/links", "list_links"),
    ("DELETE", "/links/<token>", "withdraw_link"),
]


def _respond(operation: str, message: Any) -> Response:
    reply = call(context(), operation, message)
    return Response(msgspec.json.encode(reply), mimetype="application/json")


def _from_body(operation: str, **fields: Any) -> Response:
    body = parse_json(request.get_data(cache=False), visitor().limits)
    return _respond(operation, body | fields if isinstance(body, dict) else body)


def _from_path(operation: str, **fields: Any) -> Response:
    return _respond(operation, fields)


for routes, view in ((WITH_BODY, _from_body), (WITHOUT_BODY, _from_path)):
    for method, rule, name in routes:
        blueprint.add_url_rule(rule, f"{method} {rule}", partial(view, name), methods=[method])


@blueprint.get("/start")
def start() -> Response:
    return _respond("start", {"id": request.args.get("id")})


@blueprint.get("/networks")
def search_networks() -> Response:
    query = request.args
    skip = min(max(query.get("skip", 0, type=int), 0), MAX_COUNT)
    message = {"search": query.get("search", ""), "deleted": "deleted" in query, "skip": skip}
    return _respond("search_networks", message)


@blueprint.get("/networks.zip")
def download_all() -> Response:
    file = call(context(), "download_all", {})
    return send_file(file, "application/zip", as_attachment=True, download_name="my-networks.zip")


@blueprint.post("/read")
def read_file() -> Response:
    if request.mimetype != "multipart/form-data":
        return _respond("read_file", {"file": request.get_data(cache=False)})
    file = request.files["file"]
    beside = {each.filename or "": each.read() for each in request.files.getlist("beside")}
    return _respond(
        "read_file", {"file": file.read(), "name": file.filename or "", "beside": beside}
    )


@blueprint.post("/tables")
def upload_table() -> Response:
    """A line of JSON for each reply. An error is a line too, since the status has long gone."""
    replies = call(context(), "upload_table", {"file": request.get_data(cache=False)})

    def lines() -> Iterator[bytes]:
        try:
            for reply in replies:
                yield msgspec.json.encode(reply) + b"\n"
        except NeuronpadError as error:
            yield msgspec.json.encode({"error": str(error)}) + b"\n"

    return Response(lines(), mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
