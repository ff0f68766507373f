"""The page."""

from flask import Blueprint, render_template

from neuronpad.assets import modules_behind

blueprint = Blueprint("page", __name__)


@blueprint.get("/")
def editor() -> str:
    return render_template("editor.html", assets="static", modules=modules_behind("main.js"))
