"""Every error is JSON: {"error": a message for the user}."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from neuronpad.core.errors import LimitError, MissingFileError, NeuronpadError, NotFoundError
from neuronpad.core.limits import MEGABYTE
from neuronpad.library.database import StorageError

blueprint = Blueprint("errors", __name__)

STATUSES = {NotFoundError: 404, LimitError: 413, StorageError: 507}


def too_large_message(limit: int) -> str:
    return f"That is larger than this server's limit of {limit // MEGABYTE} MB."


@blueprint.app_errorhandler(NeuronpadError)
def user_mistake(error: NeuronpadError) -> ResponseReturnValue:
    if isinstance(error, MissingFileError):
        return {"error": str(error), "missingFile": True}, 400
    return {"error": str(error)}, STATUSES.get(type(error), 400)


@blueprint.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return {"error": too_large_message(request.max_content_length or 0)}, 413


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return {"error": error.description}, error.code or 500, headers
