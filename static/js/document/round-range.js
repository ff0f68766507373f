// Round ends for a slider, as formats/numbers.py makes them.

/**
 * A round range that holds this one, and that this function leaves as it is.
 * @param {number} low @param {number} high @returns {[number, number]}
 */
export function roundOutwards(low, high) {
  while (low < high && Number.isFinite(low) && Number.isFinite(high)) {
    const [digits, power] = quarterOf(low, high).split("e").map(Number);
    if (digits === 0) break;
    const size = digits >= 5 ? 5 : digits >= 2 ? 2 : 1;
    const wider = [roundDown(low, size, power), 0 - roundDown(-high, size, power)];
    if (wider[0] === low && wider[1] === high) break;
    [low, high] = wider;
  }
  return [Math.max(low, -Number.MAX_VALUE), Math.min(high, Number.MAX_VALUE)];
}

/**
 * Of a range, without the digits that a subtraction spoils: from 0.1 to 0.3 it is "5e-2".
 * @param {number} low @param {number} high
 */
function quarterOf(low, high) {
  const quarter = high / 4 - low / 4;
  const spoilt = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / quarter));
  return quarter.toExponential(Math.max(0, 14 - spoilt));
}

/** To a multiple of size × 10^power. @param {number} value @param {number} size @param {number} power */
function roundDown(value, size, power) {
  const multiple = (/** @type {number} */ count) => Number(`${count * size}e${power}`);
  const nearest = Math.round(value / multiple(1));
  if (!Number.isSafeInteger(nearest * size)) return value;
  return multiple(multiple(nearest) > value ? nearest - 1 : nearest);
}
