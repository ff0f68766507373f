"""Every error is JSON: {"error": a message for the user}."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from neuronpad.engine.errors import LimitError, MissingFileError, NeuronpadError, NotFoundError
from neuronpad.engine.limits import MEGABYTE
from neuronpad.service.messages import UnknownBaseError
from neuronpad.storage.database import StorageError

blueprint = Blueprint("errors", __name__)

STATUSES = {NotFoundError: 404, LimitError: 413, StorageError: 507}


def is_quiet() -> bool:
    """The page asks for this: it shows a user's mistake itself, and browsers log every 4xx."""
    return request.headers.get("Prefer") == "quiet"


def too_large_message(limit: int) -> str:
    return f"That is larger than this server's limit of {limit // MEGABYTE} MB."


@blueprint.app_errorhandler(NeuronpadError)
def user_mistake(error: NeuronpadError) -> ResponseReturnValue:
    missing = {"missingFile": True} if isinstance(error, MissingFileError) else {}
    return {"error": str(error), **missing}, STATUSES.get(type(error), 200 if is_quiet() else 400)


@blueprint.app_errorhandler(UnknownBaseError)
def unknown_base(error: UnknownBaseError) -> ResponseReturnValue:
    return ("", 204) if is_quiet() else ({"error": str(error)}, 409)


@blueprint.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return {"error": too_large_message(request.max_content_length or 0)}, 413


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return {"error": error.description}, error.code or 500, headers
