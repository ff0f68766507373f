// A click leaves the focus on what was clicked, but Space and the arrows should still play.
// :focus-visible cannot tell, because any key turns it on.

let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true), true);
addEventListener("keydown", ({ key }) => (byPointer &&= key !== "Tab"), true);

export function isFocusedByPointer() {
  return byPointer;
}
