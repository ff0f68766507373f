"""Short links: when one is made, and when it ends."""

from networks import layered

LARGE = layered(30, 30, 2)


def link(client, **fields):
    return client.post("/api/links", json={"network": LARGE, **fields}).json


def is_live(client, made):
    return client.post("/api/links/read", json={"fragment": made["fragment"]}).status_code == 200


def test_looking_at_a_link_stores_nothing(client):
    assert link(client, store=False) == {"fragment": None, "token": None}
    assert link(client, store=False, network=layered(2, 1))["fragment"].startswith("n=")
    assert client.get("/api/links").json == []


def test_deleting_a_network_for_good_withdraws_its_links_and_no_others(client):
    before_saving = link(client, id="mine")
    save = {"network": LARGE, "writer": "w", "sequence": 1, "revision": 0}
    client.put("/api/networks/mine", json=save)
    at_a_step = link(client, id="mine", view={"grain": "term"})
    other = link(client, id="other", view={"grain": "layer"})

    assert client.post("/api/networks/mine/purge").status_code == 404
    client.post("/api/networks/mine/delete")
    assert client.get("/api/networks?deleted").json["networks"][0]["links"] == 2
    assert is_live(client, before_saving)

    assert client.post("/api/networks/mine/purge").json == {"links": 2}
    live = [is_live(client, each) for each in (before_saving, at_a_step, other)]
    assert live == [False, False, True]
