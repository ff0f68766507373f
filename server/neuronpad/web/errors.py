"""Every error is JSON: {"error": a message for the user}."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from neuronpad.core.errors import LimitError, NeuronpadError
from neuronpad.core.limits import MEGABYTE

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(NeuronpadError)
def user_mistake(error: NeuronpadError) -> ResponseReturnValue:
    return {"error": str(error)}, 413 if isinstance(error, LimitError) else 400


@blueprint.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    megabytes = (request.max_content_length or 0) // MEGABYTE
    return {"error": f"That is larger than the limit of {megabytes} MB."}, 413


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return {"error": error.description}, error.code or 500, headers
