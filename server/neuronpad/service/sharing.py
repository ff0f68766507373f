"""Links, long and short."""

from functools import partial
from typing import Annotated

import msgspec
from msgspec import Meta

from neuronpad.formats import link
from neuronpad.formats.deck import map_networks
from neuronpad.formats.view import SharedView
from neuronpad.service.context import EditorContext
from neuronpad.service.documents import resolve_document, serialise_document
from neuronpad.service.messages import (
    NetworkRequest,
    Reply,
    Request,
)
from neuronpad.service.privacy import shareable
from neuronpad.service.tables import with_table_stored

# Longer links are cut short by some mail and chat programs.
MAX_FRAGMENT_LENGTH = 4_000
SHORT_PREFIX = "s="


class ShareRequest(NetworkRequest, kw_only=True):
    view: SharedView = msgspec.field(default_factory=SharedView)
    with_data: bool = False


class LinkRequest(ShareRequest, kw_only=True):
    store: bool = True  # if False, a network that needs a short link gets no link
    id: Annotated[str, Meta(max_length=64)] | None = None  # the network's, in My networks


class FragmentRequest(Request, kw_only=True):
    fragment: str


class TokenRequest(Request, kw_only=True):
    token: str


def make_link(context: EditorContext, request: LinkRequest) -> Reply:
    document = resolve_document(context, request)
    packed = link.pack(shareable(context, document, with_data=request.with_data), request.view)
    fragment = link.to_fragment(packed, MAX_FRAGMENT_LENGTH)
    token = None
    if fragment is None:
        if request.store:
            token = context.shares.create(document.name or "", packed, request.id)
        fragment = token and SHORT_PREFIX + token
    tokens = context.shares.tokens_of(request.id) if request.id else []
    return {"fragment": fragment, "token": token, "tokens": tokens}


def read_link(context: EditorContext, request: FragmentRequest) -> Reply:
    if request.fragment.startswith(SHORT_PREFIX):
        token = request.fragment.removeprefix(SHORT_PREFIX)[:32]
        document, view = link.unpack(context.shares.read(token))
    else:
        document, view = link.read_fragment(request.fragment, context.limits)
    document = map_networks(document, partial(with_table_stored, context))
    return {**serialise_document(context, document), "view": view}


def list_links(context: EditorContext, request: Request) -> list[Reply]:
    return context.shares.all()


def withdraw_link(context: EditorContext, request: TokenRequest) -> Reply:
    context.shares.withdraw(request.token)
    return {}
