// Where a network is too large for the window, the view goes with the step.

import { sourceOf } from "../document/delays.js";
import { lookUp } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";

/** @import { Services } from "./services.js" */

/** @param {Pick<Services, "store" | "doc" | "camera" | "player" | "tracer">} app */
export function followSteps({ store, doc, camera, player, tracer }) {
  // A training step needs the room for its gradients.
  store.watch(
    () => [player.state.trainingStep],
    () => camera.setOffering(player.state.trainingStep === null),
  );
  store.watch(
    () => [player.state.playhead?.key],
    () => {
      const { finished, step, network } = tracer.frame;
      if (finished) return camera.stopFollowing();
      // The canvas must not move under something that is being dragged.
      if (doc.state.inGesture) return;
      const { layers, sourcesOf, targetsOf, delays } = wiringOf(network);
      if (step.kind === "inputs" || step.kind === "forward")
        return camera.follow(layers[0].ids, []);
      if (step.kind === "carry") return camera.follow(delays.map(sourceOf), []);
      const ends = step.kind === "backward" ? targetsOf : sourcesOf;
      const others = step.source === undefined ? lookUp(ends, step.neurons[0]) : [step.source];
      camera.follow(step.neurons, others.map(sourceOf));
    },
  );
}
