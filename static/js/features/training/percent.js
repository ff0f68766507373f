/** Only all is 100%, and only none is 0%. @param {number} share */
export function percent(share) {
  if (share > 0.999 && share < 1) return "over 99.9%";
  return share > 0 && share < 0.001 ? "under 0.1%" : `${(100 * share).toFixed(1)}%`;
}
