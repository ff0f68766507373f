"""The WSGI application."""

import mimetypes

from flask import Flask

from neuronpad.core.limits import DEFAULT_LIMITS
from neuronpad.core.network import Network
from neuronpad.web import engine_api, errors, page


def create_app(*, network: Network | None = None) -> Flask:
    """Makes the application. The page opens on `network` if one is given."""
    # Some Windows machines call .js plain text, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")

    app = Flask("neuronpad")
    app.config.update(MAX_CONTENT_LENGTH=DEFAULT_LIMITS.file_bytes, START_NETWORK=network)
    for module in (errors, page, engine_api):
        app.register_blueprint(module.blueprint)
    return app
