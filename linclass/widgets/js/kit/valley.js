// The logistic objective over two words' weights, w = the second label's minus the first's.

import { linspace, logisticLoss } from "./maths.js";

/** `rows` are the distinct examples: [±x₁, ±x₂, how many], with the sign of the label. */
export function totalLoss(rows, w) {
  let total = 0;
  for (const row of rows) total += row[2] * logisticLoss(w[0] * row[0] + w[1] * row[1]);
  return total;
}

/** The closed curve on which the convex function f equals `level`, around its lowest point. */
export function contour(f, lowest, level) {
  return linspace(0, 2 * Math.PI, 121).map((angle) => {
    const at = (r) => [lowest[0] + r * Math.cos(angle), lowest[1] + r * Math.sin(angle)];
    let [inside, outside] = [0, Math.hypot(...lowest) / 100 || 0.01];
    while (f(at(outside)) < level && outside < 1e6) [inside, outside] = [outside, 4 * outside];
    for (let halvings = 0; halvings < 11; halvings++) {
      const middle = (inside + outside) / 2;
      if (f(at(middle)) < level) inside = middle;
      else outside = middle;
    }
    return at((inside + outside) / 2);
  });
}
