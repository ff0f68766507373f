"""What a layer's heading does, and how strength, biases and gradients are drawn."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from editor import centre
from legibility import faults
from networks import layered, network, neuron


def heading(editor, name):
    return editor.page.get_by_role("button", name=f"{name}: select and change")


def test_a_heading_sizes_names_and_sets_its_layer(editor):
    heading(editor, "Hidden layer").click()
    editor.button("Add a neuron").click()
    expect(editor.field("Size of the layer")).to_have_text("3")
    editor.expect_states(xor="firing")
    editor.field("Activation of the layer").select_option("tanh")
    editor.set_field("Layer name", "<b>Gates</b>")

    saved = editor.saved()["neurons"]
    hidden = [one for one in saved if one["id"] != "xor"]
    assert [(one["activation"], one["layer"]) for one in hidden] == [("tanh", "<b>Gates</b>")] * 3
    assert set(hidden[2]["weights"]) == {"x1", "x2"}
    assert editor.saved_neuron("xor")["weights"] == {"or": 1, "nand": 1, hidden[2]["id"]: 0}

    editor.button("Share").click()
    figure = ElementTree.parse(editor.download(editor.button("Download SVG")))
    assert "<b>Gates</b> · tanh" in [text.text for text in figure.findall(".//{*}text")]


def test_a_heading_works_by_keyboard_and_each_change_is_undone(editor):
    editor.tab_to(heading(editor, "Hidden layer"))
    editor.press("Enter", "Enter")
    expect(editor.field("Layer name")).to_be_focused()
    editor.press("Tab", "Enter")
    expect(editor.node("nand")).to_have_count(0)
    expect(editor.button("Remove a neuron")).to_be_disabled()
    editor.button("Undo").click()
    editor.expect_weight("x1", "nand", "−1")


def test_a_heading_leaves_alone_a_neuron_that_stands_elsewhere(editor):
    editor.drag_out("Neuron", (900, 650))
    heading(editor, "Hidden layer").click()
    editor.field("Activation of the layer").select_option("relu")
    activations = [one["activation"] for one in editor.saved()["neurons"]]
    assert activations == ["relu", "relu", "step", "step"]


def test_the_network_dialog_gives_the_outputs_their_own_activation(editor):
    editor.button("Network").click()
    editor.dialog.get_by_label("Hidden activation").select_option("relu")
    editor.dialog.get_by_label("Output activation").select_option("softmax")
    editor.set_field("Sizes", "2-2-3")
    assert [one["activation"] for one in editor.saved()["neurons"]] == ["relu"] * 2 + [
        "softmax"
    ] * 3


def test_neurons_placed_by_clicking_are_wired_from_left_to_right(editor):
    editor.start_empty()
    for kind in ("Input", "Input", "Neuron", "Neuron", "Neuron"):
        editor.button(kind).click()
        editor.settle()
    wires = [(x, n) for x in ("x1", "x2") for n in ("n1", "n2")] + [("n1", "n3"), ("n2", "n3")]
    for source, target in wires:
        editor.wire(source, target)
    for source, target in wires:
        assert centre(editor.node(source))[0] + 150 < centre(editor.node(target))[0]
    assert faults(editor) == {}


def test_yellow_is_as_strong_as_the_output(editor):
    # tanh(0.02) = 0.02, tanh(2.65) = 0.99 and tanh(−0.55) = −0.5.
    weights = {"weak": 0.02, "strong": 2.65, "below": -0.55}
    neurons = [neuron(id_, "tanh", {"on": weight}) for id_, weight in weights.items()]
    inputs = [{"id": "on", "switch": True, "value": 1}, {"id": "off", "switch": True}]
    editor.open_file(network(inputs, *neurons))
    for id_, strength in {"weak": 0.02, "strong": 0.99, "below": 0.5, "on": 1, "off": 0}.items():
        face = editor.node(id_).locator(".face")
        assert abs(float(face.get_attribute("fill-opacity")) - strength) <= 0.011
        yellow = face.evaluate("face => getComputedStyle(face).fill") == "rgb(255, 201, 51)"
        assert yellow == (id_ != "below")


def test_biases_can_be_wires_from_a_constant(editor):
    editor.button("View").click()
    editor.field("Biases as wires").check()
    editor.press("Escape")
    expect(editor.page.locator(".constant text")).to_have_text(["1", "1"])
    for id_, bias in {"or": "−1", "nand": "1.5", "xor": "−2"}.items():
        expect(editor.part("bias", id_)).to_have_text(bias)
    expect(editor.node("nand")).to_contain_text("z 0.5")
    expect(editor.sentence).to_contain_text("with its bias of −2 that is 0, which reaches 0")
    expect(editor.inspector.get_by_role("row", name="sum + bias")).to_have_text("sum + bias0")
    assert faults(editor) == {}

    editor.part("bias", "xor").click()
    editor.type("-3")
    editor.expect_states(xor="quiet")
    assert editor.saved_neuron("xor")["threshold"] == 3
    editor.expect_saved()
    editor.page.reload()
    expect(editor.part("bias", "xor")).to_have_text("−3")


def test_a_click_on_the_wire_of_a_bias_edits_it_and_spares_the_neuron(editor):
    neurons = [neuron("y", "step", {"x": 1}, bias=-2)]
    editor.open_file({**network([{"id": "x"}], *neurons), "display": {"bias_wires": True}})
    editor.mouse.click(*centre(editor.part("bias-wire", "y")))
    editor.press("Delete")
    editor.type("3")
    assert editor.saved_neuron("y")["bias"] == 3


def test_each_delta_and_gradient_stays_where_it_was_worked_out(server, visit):
    editor = visit(server.url, example="backprop", reduced_motion="reduce")
    editor.show("Train")
    editor.button("One example").click()
    editor.button("Pause").click()
    deltas = editor.page.locator("[data-delta]")
    while deltas.count() < 4:
        editor.button("Step forward").click()
        editor.settle()
    # By hand: δ(o1) = (0.75136507 − 0.01) × 0.75136507 × (1 − 0.75136507), and so on.
    expect(deltas).to_have_text(
        ["δ 0.00877135469", "δ 0.00995425471", "δ 0.1384985616", "δ −0.0380982365"]
    )
    expect(editor.page.locator(".wire-gradient")).to_have_count(8)
    expect(editor.weight("h1", "o1")).to_contain_text("∇ 0.0821670406")
    assert faults(editor) == {}


def test_a_training_step_takes_the_room_of_the_offered_features(server, visit):
    laptop = {"width": 1366, "height": 768}
    editor = visit(server.url, example="backprop", viewport=laptop, reduced_motion="reduce")
    editor.show("Train")
    offers = editor.page.locator("[data-offer]")
    expect(offers).to_have_count(7)

    def pitch():
        editor.settle()
        return centre(editor.node("h2"))[1] - centre(editor.node("h1"))[1]

    beside_offers = pitch()
    editor.button("One example").click()
    expect(offers).to_have_count(0)
    assert pitch() > 1.2 * beside_offers
    editor.button("Back to training").click()
    expect(offers).to_have_count(7)
    assert pitch() == beside_offers


def test_the_pulses_of_a_layer_do_not_pile_up(editor):
    editor.open_file(layered(3, 4, 4, 1))
    editor.page.get_by_label("Size of a step").select_option("layer")
    editor.button("Play").click()
    for _ in range(20):
        expect(editor.pulses.first).to_be_attached()
        assert faults(editor) == {}
