// A large network travels as changes to a base, which must be the network that the service has.

import assert from "node:assert/strict";
import { test } from "node:test";

import { toJson, writeNetwork } from "../../static/js/document/file.js";
import { layeredNetwork } from "../../static/js/layout/build.js";
import { seeded } from "./networks.js";
import { World } from "./service.js";

const LARGE = {
  ...toJson(layeredNetwork([2, 50, 50, 1], ["sigmoid"], seeded(1))),
  data: { source: "blobs", size: 20 },
};

for (const [what, start] of [
  ["an epoch", (trainer) => trainer.run(1)],
  ["one sample", (trainer) => trainer.trainOneSample()],
]) {
  test(`weights from ${what} that was paused are neither computed with nor exported`, async () => {
    const world = new World();
    const { fragment } = await world.ask("make_link", { network: LARGE });
    const { client, doc, trainer } = await world.open({ fragment });
    const shown = doc.file;
    start(trainer);
    trainer.pause();
    await world.clock.advance(1000);
    assert.equal(doc.file, shown);

    const rows = [[0.3, 0.6]];
    const computed = await client.ask("forward", { rows }, { about: shown });
    assert.deepEqual(computed.rows, (await world.ask("forward", { network: LARGE, rows })).rows);
    const { file } = await client.ask("export", { format: "json" }, { about: shown });
    const weightsOf = ({ neurons }) => neurons.map(({ weights }) => weights);
    assert.deepEqual(weightsOf(JSON.parse(atob(file))), weightsOf(JSON.parse(writeNetwork(shown))));
  });
}
