/** A time that the server gives in seconds, in the user's own style. @param {number} seconds */
export function when(seconds, precise = false) {
  const date = new Date(seconds * 1000);
  const timeStyle = precise ? "medium" : "short";
  return date.toDateString() === new Date().toDateString()
    ? `today, ${date.toLocaleTimeString(undefined, { timeStyle })}`
    : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle });
}
